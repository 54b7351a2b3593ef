package tally

import (
	"cmp"
	"slices"
	"time"
)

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

	First, Last int64    // in Unix seconds; both 0 if there was no call
	Examples    []Packed // by Order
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

// add adds another Use, which it leaves as it is.
func (u *Use) add(other *Use) {
	u.Calls, u.Private = u.Calls+other.Calls, u.Private+other.Private
	u.Read, u.Handled = u.Read+other.Read, u.Handled+other.Handled
	u.Heard, u.Confidence = u.Heard+other.Heard, u.Confidence+other.Confidence
	if other.First != 0 || other.Last != 0 {
		u.See(other.First)
		u.See(other.Last)
	}
	u.Days = slices.Grow(u.Days, max(0, len(other.Days)-len(u.Days)))
	for _, day := range other.Days {
		u.addDay(day)
	}
	for _, example := range other.Examples {
		u.Offer(example)
	}
}
