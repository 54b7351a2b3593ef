package discover

import (
	"testing"

	"slotd/speech"
)

func TestOtherHypothesesFillWhatTheBestLacks(t *testing.T) {
	scored := func(text string, score float64) speech.Hypothesis {
		return speech.Hypothesis{Text: text, Score: score, Scored: true}
	}
	for name, c := range map[string]struct {
		list []speech.Hypothesis
		want string
	}{
		"a close rival":      {[]speech.Hypothesis{scored("the food", -1), scored("thai food", -1.2)}, "food=thai"},
		"a distant rival":    {[]speech.Hypothesis{scored("the food", -1), scored("thai food", -9)}, ""},
		"a filled slot":      {[]speech.Hypothesis{scored("greek food", -1), scored("thai food", -1.1)}, "food=greek"},
		"rivals that add up": {[]speech.Hypothesis{{Text: "um"}, {Text: "uh"}, {Text: "west"}, {Text: "the west"}}, "area=west"},
		"one unscored rival": {[]speech.Hypothesis{{Text: "um"}, {Text: "uh"}, {Text: "er"}, {Text: "the west"}}, ""},
	} {
		if got := filled(dinerModel(), speech.Utterance{Text: c.list[0].Text, NBest: c.list}); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
