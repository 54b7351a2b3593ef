package format

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"slotd/ingest/format/dialogue"
	"slotd/ingest/format/systems"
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

// takeRow reads an object as a native record, or as a row whose keys are a table's
// headings. It gives no format for one that has no words.
func (v *visit) takeRow(value gjson.Result, o systems.Object, call string) (format string) {
	native := o.Has("text") || o.Has("nbest")
	if native && !v.loose && v.depth == 0 && !v.options.makesRow(o) {
		v.noteSpeaker(o)
		v.add(v.own(value, readNative), value)
		return Native
	}
	cells := make([]string, len(o.Values))
	for i, member := range o.Values {
		cells[i] = systems.Scalar(member)
	}
	c := v.options.findColumns(o.Keys, cells)
	r := c.pick(cells)
	if !native && (c.at[textField] < 0 || o.Values[c.at[textField]].Type == gjson.JSON) {
		return ""
	}
	turn, format := r.turn(v.log.Order), JSON
	if native {
		// The row has the fields that a table may, and the native reader the rest.
		own := v.own(value, readNativeWords)
		turn.NBest, turn.Parsed, turn.Frames = own.NBest, own.Parsed, own.Frames
		turn.Understood, turn.Fault, format = cmp.Or(own.Understood, turn.Understood), cmp.Or(own.Fault, turn.Fault), Native
		if c.at[textField] < 0 {
			turn.Text = own.Text
		}
	}
	turn.Call = cmp.Or(turn.Call, call)
	if turn = v.labelled(turn, value); c.at[speakerField] < 0 {
		v.log.Add(turn)
	} else {
		speak(v.log, turn, r[speakerField], len(v.log.Cast) > 0)
	}
	return format
}

// makesRow reports whether the user has said that a native line is a table's row.
// Otherwise its other keys are ignored, whatever they are.
func (o *Options) makesRow(line systems.Object) bool {
	for _, heading := range o.Columns {
		if heading != "" && slices.ContainsFunc(line.Keys, func(key string) bool { return headingKey(key) == headingKey(heading) }) {
			return true
		}
	}
	return o.Format == JSON
}

// noteSpeaker tells the user of a native line that may not be a caller's.
func (v *visit) noteSpeaker(line systems.Object) {
	if _, settled := v.options.Columns[fieldNames[speakerField]]; settled || v.log.Note != "" {
		return
	}
	for i, key := range line.Keys {
		if speaker := line.Values[i].Str; isSpeakerKey(key) && v.options.isSide(speaker) && v.log.Cast.Role(speaker) != dialogue.Caller {
			v.log.Note = fmt.Sprintf(`every line counts as a caller's, since native input ignores %q: if it tells the system's turns, give --column speaker=%[1]s`, key)
			return
		}
	}
}

func isSpeakerKey(key string) bool {
	return key == "speaker" || key == "role" || key == "speaker_label" || key == "channel" || key == "sender"
}
