package discover

import "testing"

func TestUnlikeThingsThatAnswerOnePromptAreOneSlot(t *testing.T) {
	m := mustLearn(script{[]string{
		"what is broken? > (my|the) {thing} (is broken|stopped working|)",
		"so the {thing} is broken. where are you? > (in|near) {town}",
	}, map[string]string{"thing": "boiler|radiator|thermostat|window|door|gate|laptop|printer|router", "town": towns}}.calls(200))
	slotOf := func(thing string) int { return mentionOf(t, m, "my "+thing+" is broken", thing).Slot }
	if slotOf("boiler") != slotOf("window") || slotOf("boiler") != slotOf("printer") {
		t.Errorf("the things are in several of %v", realNames(m))
	}
}

func TestLikeThingsThatOneCallGivesBothOfAreTwoSlots(t *testing.T) {
	m := mustLearn(script{[]string{
		"which fruit? > ({fruit}|{fruit}|i want {fruit})",
		"and which vegetable with the {fruit}? > ({vegetable}|{vegetable}|add {vegetable} too)",
		"so some {vegetable} on the side. > thanks",
	}, map[string]string{"fruit": "apples|pears|plums|peaches|cherries", "vegetable": "carrots|leeks|onions|turnips|peas"}}.calls(200))
	slotOf := func(thing string) int { return mentionOf(t, m, thing, thing).Slot }
	if slotOf("apples") != slotOf("plums") || slotOf("leeks") != slotOf("peas") || slotOf("apples") == slotOf("leeks") {
		t.Errorf("the slots are %v", realNames(m))
	}
}

func TestMeetingsAreCountedInTurnsAndInCalls(t *testing.T) {
	calls := script{[]string{"> a red box", "> thanks", "> a box or a crate", "> blue please"}, nil}.calls(5)
	m, c := &Model{p: Defaults(), meanings: newMeanings(builtin(), 0)}, readCorpus(calls)
	m.learnLexicon(c)
	var groups []*group
	for _, text := range []string{"red", "box", "crate", "blue"} {
		groups = append(groups, &group{members: []*lexeme{{key: keyOf(text)}}})
	}
	const red, box, crate, blue = 0, 1, 2, 3
	n := len(groups)
	met := meetings{newMatrix(n), newMatrix(n), newMatrix(n), newMatrix(n)}
	met.count(c, groups)
	got := [...]float64{met.order.at(red, box), met.adjacent.at(box, red), met.inTurn.at(box, crate), met.inCall.at(blue, box), met.inTurn.at(blue, red)}
	if want := [...]float64{5, -5, 0, 10, 0}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
