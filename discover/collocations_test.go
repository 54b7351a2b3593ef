package discover

import "testing"

func TestANounThatOnlyFollowsAnotherJoinsIt(t *testing.T) {
	m := mustLearn(script{[]string{
		"> (start the coffee gadget|make some coffee|i want coffee|brew my coffee|pour the coffee)",
		"> (stop|start) the (fan|heater)", "> is it on", "> what time is it", "> is it off", "> thanks", "> goodbye",
	}, nil}.calls(100))
	checkUnits(t, m, "stop|the|coffee gadget", "brew|some|coffee")
}

func TestAValueIsNotJoinedToItsCarrier(t *testing.T) {
	checkUnits(t, dinerModel(), "thai|food", "north african|food", "modern european|food", "a|moderately priced|place")
}
