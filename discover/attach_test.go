package discover

import "testing"

func TestANameThatOnlyTrailsAnotherIsPartOfIt(t *testing.T) {
	m := mustLearn(script{[]string{"> (fly|take) me to {city} (please|now|)"}, map[string]string{
		"city": "Tacoma|Tacoma, WA|Spokane|Spokane, WA|Tucson|Tucson, AZ|Tempe|Tempe, AZ|Macon|Macon, GA|Atlanta|Atlanta, GA",
	}}.calls(200))
	whole, plain := mentionOf(t, m, "take me to Macon, AZ", "Macon, AZ"), mentionOf(t, m, "take me to Tempe", "Tempe")
	if whole.Value != "macon az" || whole.Slot != plain.Slot {
		t.Errorf("got %+v beside %+v", whole, plain)
	}
}

func TestANounBeforeAValueIsPartOfIt(t *testing.T) {
	m := mustLearn(script{[]string{"> (cancel|move|schedule) (my|the) (||||||staff|budget|client|team) (meeting|appointment|conference|interview) (tomorrow|at noon|)"}, nil}.calls(300))
	if got := mentionOf(t, m, "cancel my budget meeting", "budget meeting"); !m.Slots()[got.Slot].Real {
		t.Errorf("%+v is in no real slot", got)
	}
}
