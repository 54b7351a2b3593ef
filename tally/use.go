package tally

import (
	"cmp"
	"slices"
	"time"
)

// keptExamples is how many examples a Use keeps.
const keptExamples = 3

// A Use says who said something, and when. Its counts are of distinct calls,
// and exact. First, Last and Examples cannot be taken back: after a call is
// removed they are out of date until all is counted again.
type Use struct {
	Calls   int64
	Days    []DayCount // ascending, and none of them zero
	Read    int64      // calls in which the log has the bot's reading of it
	Handled int64      // of those, the ones in which the bot got it
	Private int64      // calls in which it was given as personal data

	Heard      int64 // calls in which the recogniser scored it
	Confidence int64 // the sum over those, in thousandths

	First, Last int64     // in Unix seconds; both 0 if there was no call
	Examples    []Example // by Order
}

// A Day is a day in UTC, counted from 1970.
type Day int32

const daySeconds = 24 * 60 * 60

// DayOf gives the day of a time.
func DayOf(t time.Time) Day { return Day(t.Truncate(24*time.Hour).Unix() / daySeconds) }

// Time gives the day's start.
func (d Day) Time() time.Time { return time.Unix(int64(d)*daySeconds, 0).UTC() }

// A DayCount is the calls of one day.
type DayCount struct {
	Day   Day
	Calls int32
}

// An Example is an utterance with all that was found in it.
type Example struct {
	Order  uint64 // a hash of the text, so that the choice does not depend on the order of arrival
	Text   string
	Intent string
	Spans  []Span
}

// A Span is a mention in an Example.
type Span struct {
	Key
	Start, End int
}

// AddCall counts one call at a time, or with a sign of -1 takes it back.
func (u *Use) AddCall(at time.Time, sign int64) {
	u.Calls += sign
	u.addDay(DayCount{DayOf(at), int32(sign)})
}

func (u *Use) addDay(change DayCount) {
	at, found := u.day(change.Day)
	switch {
	case !found:
		u.Days = slices.Insert(u.Days, at, change)
	case u.Days[at].Calls+change.Calls == 0:
		u.Days = slices.Delete(u.Days, at, at+1)
	default:
		u.Days[at].Calls += change.Calls
	}
}

func (u *Use) day(day Day) (at int, found bool) {
	return slices.BinarySearchFunc(u.Days, day, func(c DayCount, day Day) int { return cmp.Compare(c.Day, day) })
}

// Between counts the calls from one day up to, but not on, another.
func (u *Use) Between(from, to Day) (calls int64) {
	for at, _ := u.day(from); at < len(u.Days) && u.Days[at].Day < to; at++ {
		calls += int64(u.Days[at].Calls)
	}
	return calls
}

// See widens First and Last to hold a time in Unix seconds.
func (u *Use) See(at int64) {
	if u.First == 0 && u.Last == 0 {
		u.First, u.Last = at, at
	}
	u.First, u.Last = min(u.First, at), max(u.Last, at)
}

// Wants reports whether Offer would keep an example of that Order.
func (u *Use) Wants(order uint64) bool {
	at, found := u.example(order)
	return !found && at < keptExamples
}

// Offer keeps an example, if it is among the first in Order.
func (u *Use) Offer(e Example) {
	if at, found := u.example(e.Order); !found && at < keptExamples {
		u.Examples = slices.Insert(u.Examples[:min(len(u.Examples), keptExamples-1)], at, e)
	}
}

func (u *Use) example(order uint64) (at int, found bool) {
	return slices.BinarySearchFunc(u.Examples, order, func(e Example, order uint64) int { return cmp.Compare(e.Order, order) })
}

// plus gives a new sum, or nil if both are.
func (u *Use) plus(other *Use) *Use {
	if u == nil && other == nil {
		return nil
	}
	sum := new(Use)
	for _, term := range []*Use{u, other} {
		if term == nil {
			continue
		}
		sum.Calls, sum.Private = sum.Calls+term.Calls, sum.Private+term.Private
		sum.Read, sum.Handled = sum.Read+term.Read, sum.Handled+term.Handled
		sum.Heard, sum.Confidence = sum.Heard+term.Heard, sum.Confidence+term.Confidence
		if term.First != 0 || term.Last != 0 {
			sum.See(term.First)
			sum.See(term.Last)
		}
		if len(sum.Days) == 0 {
			sum.Days = slices.Clone(term.Days)
		} else {
			for _, day := range term.Days {
				sum.addDay(day)
			}
		}
		for _, example := range term.Examples {
			sum.Offer(example)
		}
	}
	return sum
}
