package discover

import (
	"testing"

	"slotd/speech"
)

func TestVariantsFoldAndOppositesDoNot(t *testing.T) {
	checkFills(t, dinerModel(), map[string]string{
		"in the center":             "area=centre",
		"a moderately priced place": "price=moderate",
		"a cheap place":             "price=cheap",
		"an expensive place":        "price=expensive",
	})
}

func TestAnOptionalLastWordIsTrimmed(t *testing.T) {
	m := mustLearn(script{[]string{
		"which account? > (use|from) my (savings account|checking account|savings|checking)",
		"your savings and checking are fine. > (start|stop) the (vacuum cleaner|vacuum|heater)",
	}, nil}.calls(100))
	if got := mentionOf(t, m, "start the vacuum cleaner", "vacuum cleaner").Value; got != "vacuum cleaner" {
		t.Errorf("a last word that only one value has was trimmed: %q", got)
	}
	if got := mentionOf(t, m, "use my savings account", "savings account").Value; got != "savings" {
		t.Errorf("got %q, want savings", got)
	}
}

func TestAMisrecognitionFoldsIntoWhatTheSystemTookItFor(t *testing.T) {
	calls := script{[]string{"what food? > {food} food", "looking for {food} food. > thanks"}, diners.fillers}.calls(150)
	for i, call := range calls {
		if u := &call[0]; u.Text == "korean food" && i%2 == 0 {
			u.Text = "dutch food"
		}
		call[0].NBest = []speech.Hypothesis{{Text: call[0].Text}}
	}
	checkFills(t, mustLearn(calls), map[string]string{"dutch food": "food=korean", "greek food": "food=greek"})
}

func TestAValueIsKeptWithoutItsPossessiveAndInOneSpelling(t *testing.T) {
	m := mustLearn(script{[]string{"> (call {who}|call {who}'s office|call {who}'s home)", "> change the (color|color|color|colour|size|shape)"},
		map[string]string{"who": "Susan|Kevin|Linda|Brian"}}.calls(120))
	if got := mentionOf(t, m, "call Kevin's office", "Kevin's").Value; got != "kevin" {
		t.Errorf("got %q, want kevin", got)
	}
	if got := mentionOf(t, m, "change the colour", "colour").Value; got != "color" {
		t.Errorf("got %q, want color", got)
	}
}
