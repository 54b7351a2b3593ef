package eval

import (
	"math"
	"strings"
	"testing"

	"slotd/speech"
)

// An example is a turn written short: labels and mentions are "slot=value" or
// "?request", with commas between them.
type example struct{ text, labels, mentions string }

func pairs(list string) (slots []speech.SlotValue, requests []string) {
	for item := range strings.SplitSeq(list, ",") {
		if slot, value, ok := strings.Cut(item, "="); ok {
			slots = append(slots, speech.SlotValue{Slot: slot, Value: value})
		} else if item != "" {
			requests = append(requests, item[1:])
		}
	}
	return slots, requests
}

// corpusOf makes each example a call of its own, so many times over.
func corpusOf(times int, ranking string, examples ...example) (*Corpus, Induced) {
	c, induced := &Corpus{}, Induced{Ranking: strings.Fields(ranking)}
	for range times {
		for _, e := range examples {
			slots, requests := pairs(e.labels)
			mentions, _ := pairs(e.mentions)
			c.labels = append(c.labels, label{c.calls, e.text, slots, requests})
			c.calls++
			induced.Mentions = append(induced.Mentions, mentions)
		}
	}
	return c, induced
}

func expect(t *testing.T, got, want Scores) {
	t.Helper()
	for measure, x := range want {
		if y, present := got[measure]; !present || math.Abs(x-y) > 1e-9 {
			t.Errorf("%s is %v, want %v", measure, y, x)
		}
	}
	if len(got) != len(want) {
		t.Errorf("got the measures %v, want %v", got, want)
	}
}

// Every turn is said 30 times, which cancels out.
//
// dish has two labels and A two values. "green curry" against "curry" earns
// 2·1/(2+1) = 2/3 and "soup" earns 1, so F1 is 2·(5/3)/(2+2) = 5/6, and 2·1/4 = 1/2
// for whole values. size has one label, which nothing finds. So
//
//	fill  = (2·5/6 + 1·0)/3 = 5/9
//	whole = (2·1/2 + 1·0)/3 = 1/3
//
// ?hours is asked in one turn and B is in two, so request = 2·1/(1+2) = 2/3.
// The hits stand 2nd and 3rd, of three reference slots: AP = (1/2 + 2/3)/3 = 7/18.
// mood is no reference slot, because its value is not spoken.
func TestMeasuresWithoutMapping(t *testing.T) {
	c, induced := corpusOf(30, "Noise A B",
		example{"a large green curry", "dish=green curry,size=large,mood=glad", "A=curry"},
		example{"the soup well", "dish=The Soup", "A=soup,Noise=well"},
		example{"when do you open", "?hours", "B=open"},
		example{"open it", "", "B=open"})
	scores, matches := c.Score(induced)
	expect(t, scores, Scores{Fill: 5.0 / 9, Whole: 1.0 / 3, Request: 2.0 / 3, AP: 7.0 / 18})
	if len(matches) != 3 || matches[1].Slot != "A" || matches[1].Mentions != 60 || matches[2].Slot != "" {
		t.Errorf("matches: %+v", matches)
	}
}

func TestMatchingRules(t *testing.T) {
	for name, test := range map[string]struct {
		ranking string
		turn    example
		want    Scores
	}{
		"stems and digits": {"A", example{"two moderately", "x=2 moderate", "A=two moderately"}, Scores{Fill: 1, Whole: 1, AP: 1}},
		// A has both values: F1 is 2·1/(1+2) for one slot, and nothing for the other.
		"lumping":   {"A", example{"p q", "x=p,y=q", "A=p,A=q"}, Scores{Fill: 1.0 / 3, Whole: 1.0 / 3, AP: 0.5}},
		"a copy":    {"A B", example{"p", "x=p,y=p", "B=p,A=p"}, Scores{Fill: 0.5, Whole: 0.5, AP: 0.5}},
		"said anew": {"A B", example{"p p", "x=p,y=p", "B=p,A=p"}, Scores{Fill: 1, Whole: 1, AP: 1}},
		"11th":      {"a b c d e f g h i j A", example{"p", "x=p", "A=p"}, Scores{Fill: 0, Whole: 0, AP: 0}},
		"no labels": {"A", example{"p", "", "A=p"}, Scores{}},
	} {
		t.Run(name, func(t *testing.T) {
			c, induced := corpusOf(30, test.ranking, test.turn)
			scores, _ := c.Score(induced)
			expect(t, scores, test.want)
		})
	}
}

func TestRareSlotIsNoReference(t *testing.T) {
	c, induced := corpusOf(29, "A", example{"p", "x=p", "A=p"})
	if _, matches := c.Score(induced); len(matches) != 0 {
		t.Errorf("matches: %+v", matches)
	}
}
