package discover

import (
	"slices"
	"testing"

	"slotd/speech"
)

func has(list []Evidence, text string) bool {
	return slices.ContainsFunc(list, func(e Evidence) bool { return e.Text == text && e.Count > 0 })
}

func TestEvidence(t *testing.T) {
	food, area := slotNamed(t, dinerModel(), "food"), slotNamed(t, dinerModel(), "area")
	if !has(food.Contexts, "how about _ food") || !has(food.Prompts, "what kind of food would you like?") {
		t.Errorf("food has contexts %v and prompts %v", food.Contexts, food.Prompts)
	}
	if len(area.Variants) != 1 || area.Variants[0].Value != "centre" || !slices.Equal(area.Variants[0].Forms, []string{"center"}) {
		t.Errorf("area has variants %v", area.Variants)
	}
	if price := slotNamed(t, dinerModel(), "price"); !has(price.Frames, "Expensiveness") {
		t.Errorf("price has frames %v", price.Frames)
	}
}

func TestAParsersFramesReplaceTheTaggers(t *testing.T) {
	calls := script{[]string{"> i want to go to {town}"}, map[string]string{"town": towns}}.calls(60)
	for _, call := range calls {
		u := &call[0]
		u.Parsed, u.Frames = true, []speech.Frame{{Name: "Motion", Filler: "go", Elements: []speech.Element{{Name: "Goal", Text: u.Text[len("i want to go "):]}}}}
	}
	if got := mustLearn(calls).Slots()[0].Frames; len(got) != 1 || got[0] != (Evidence{"Motion.Goal", 60}) {
		t.Errorf("got frames %v", got)
	}
}
