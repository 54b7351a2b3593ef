package discover

import "testing"

func TestCountsGoByTheirUnit(t *testing.T) {
	checkFills(t, coachModel(), map[string]string{
		"3 passengers and four bags": "people=3, bags=four",
		"for two people on May 5th":  "people=two, date=may 5th",
	})
	if got := slotNamed(t, coachModel(), "bags").Type; got != Count {
		t.Errorf("bags has type %q", got)
	}
}

func TestABareNumberGoesByItsPrompt(t *testing.T) {
	checkFills(t, coachModel(), map[string]string{
		"How many passengers? > 3":    "people=3",
		"And how many bags? > 3":      "bags=3",
		"How many passengers? > 4711": "", // no count has been of that size
	})
}

func TestTypesThatTakeEachOthersPlaceAreOneSlot(t *testing.T) {
	fillers := map[string]string{"day": days, "time": "at noon|at 5 pm|at 9:30|in ten minutes"}
	either := mustLearn(script{[]string{"> will it be dry ({day}|{time})"}, fillers}.calls(100))
	checkFills(t, either, map[string]string{"tomorrow": "date_time=tomorrow", "at 6 pm": "date_time=6 pm"})
	both := mustLearn(script{[]string{"> wake me {day} {time}"}, fillers}.calls(100))
	checkFills(t, both, map[string]string{"tomorrow at 6 pm": "date=tomorrow, time=6 pm"})
}
