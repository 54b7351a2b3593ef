package format

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"slotd/ingest/format/dialogue"
	"slotd/ingest/format/when"
	"slotd/speech"
)

// turn gives what a row says, whoever said it.
func (r *row) turn(order when.Order) (turn dialogue.Turn) {
	turn.Text, turn.Prompt, turn.Call, turn.ID = r[textField], r[promptField], plainID(r[callField]), plainID(r[idField])
	if r[intentField] != "" {
		turn.Understood = &speech.Reading{Intent: r[intentField]}
	}
	turn.Time, turn.Fault = r.time(order)
	if isRounded(turn.Call) || isRounded(turn.ID) {
		turn.Fault = errors.New("a spreadsheet has rounded the id to a number such as 1.23E+15: export it again with that column as text")
	}
	return turn
}

var (
	roundedNumber = pattern(`^\d(?:[.,]\d+)?E\+\d+$|^\d[.,]\d+e\+\d+$`)
	timeOfDay     = pattern(`(?i)^\d\d?:\d\d(:\d\d)?([.,]\d+)? ?([ap]m|z|utc|[-+][\d:]+)?$`)
	smallNumber   = pattern(`^\d{1,8}([.,]\d+)?s?$`)
	compactDate   = pattern(`^20\d\d[01]\d[0-3]\d$`)
	// serialDate is the count of days that a spreadsheet writes for a date from 2015 to 2036.
	serialDate = pattern(`^4[2-9]\d{3}([.,]\d+)?$`)
)

func isRounded(id string) bool { return strings.Contains(id, "+") && roundedNumber([]byte(id)) }

func isSerial(cell string) bool { return strings.HasPrefix(cell, "4") && serialDate([]byte(cell)) }

// isOffset knows a place in a recording. A whole 45366 is one in milliseconds, not a date with no time.
func isOffset(cell string) bool {
	return smallNumber([]byte(cell)) && !compactDate([]byte(cell)) && (!isSerial(cell) || !strings.ContainsAny(cell, ".,"))
}

// plainID undoes what a data frame or a spreadsheet does to a whole number.
func plainID(id string) string {
	if whole, fraction, ok := strings.Cut(strings.Replace(id, ",", ".", 1), "."); ok && (fraction == "0" || fraction == "00") && strings.Trim(whole, "0123456789") == "" {
		return whole
	}
	return id
}

// written gives a row's date and time as one text. A place in a recording, or a
// time of day with no date, says nothing about when the call was.
func (r *row) written() string {
	date, clock := r[dateField], r[timeField]
	switch {
	case clock == "" || isAbsent(clock):
		return date
	case len(clock) > 4 && clock[4] == '-': // most begin with the year
		return clock
	case timeOfDay([]byte(clock)) && date != "" && !strings.Contains(date, ":"):
		return date + " " + clock
	case timeOfDay([]byte(clock)), isOffset(clock):
		return date
	}
	return clock
}

func (r *row) time(order when.Order) (time.Time, error) {
	switch written := r.written(); {
	case isAbsent(written):
		return time.Time{}, nil
	case isSerial(written):
		days, _ := strconv.ParseFloat(strings.Replace(written, ",", ".", 1), 64) // isSerial has seen the digits
		return time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC).Add(time.Duration(days * 24 * float64(time.Hour))).Round(time.Second), nil
	default:
		return when.Parse(written, order)
	}
}

// isAbsent knows how exports write a missing time.
func isAbsent(cell string) bool {
	switch strings.ToLower(cell) {
	case "null", "none", "nan", "nat", "na", "n/a", "#n/a", `\n`, "-":
		return true
	}
	return false
}

// speak gives a turn to its side. A speaker of no known side is an agent if the caller is known.
func speak(log *dialogue.Log, turn dialogue.Turn, speaker string, callerKnown bool) {
	switch role := log.Cast.Role(speaker); {
	case role == dialogue.Caller:
		log.Caller(turn)
	case speaker == "" && turn.Text == "":
	case speaker == "":
		log.Reject(errors.New("the row does not say who spoke"))
	case role == dialogue.Agent || callerKnown:
		log.Agent(turn.Call, turn.Text)
	default:
		log.Refuse(log.Cast.Unclear([]string{speaker}))
	}
}
