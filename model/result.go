package model

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/xrash/smetrics"

	"slotd/speech"
	"slotd/tally"
)

// A Result is what a model made of some calls. It never changes.
type Result struct {
	Model string
	// NewTagger gives a Tagger of the result's slots, for one goroutine.
	NewTagger func() Tagger

	slots   []Slot // best first, without their counts
	counts  tally.Table
	explain func(place int) Explanation
}

// A Tagger appends the slots and values that an utterance mentions.
type Tagger func(dst []speech.SlotValue, u *speech.Utterance) []speech.SlotValue

// A Ranking is the answer of `slots` and `induce`.
type Ranking struct {
	Model string `json:"model"`
	Slots []Slot `json:"slots"` // best first
}

// A Slot is one entry of a Ranking.
type Slot struct {
	Name     string        `json:"name"`
	Score    float64       `json:"score"`
	Count    int64         `json:"count"`
	Distinct int           `json:"distinct"` // values, whether listed or not
	Values   []tally.Value `json:"values"`   // commonest first
}

// A Detail is the answer of `show`.
type Detail struct {
	Model string `json:"model"`
	Rank  int    `json:"rank"` // from 1
	Of    int    `json:"of"`
	Slot
	Explanation
}

// An Explanation says why a slot has its score.
type Explanation struct {
	Formula string `json:"formula"`
	Terms   []Term `json:"terms"`
}

// A Term is one part of a score.
type Term struct {
	Name  string  `json:"name"`
	Value float64 `json:"value"`
	Adds  float64 `json:"adds"` // the terms' add up to the score
	Note  string  `json:"note"`
}

// Mentions is a line of `fill` or of `induce --mentions`.
type Mentions struct {
	ID    string             `json:"id"`
	Call  string             `json:"call,omitempty"`
	Text  string             `json:"text,omitempty"`
	Slots []speech.SlotValue `json:"slots"`
}

// Mentions tags an utterance under an id.
func (tag Tagger) Mentions(id string, u *speech.Utterance) Mentions {
	return Mentions{ID: id, Call: u.Call, Slots: tag([]speech.SlotValue{}, u)}
}

// Ranking gives every slot, with up to so many of its values. Zero means all.
func (r *Result) Ranking(values int) Ranking {
	ranking := Ranking{r.Model, make([]Slot, len(r.slots))}
	for place := range r.slots {
		ranking.Slots[place] = r.slot(place, values)
	}
	return ranking
}

func (r *Result) slot(place, values int) Slot {
	slot := r.slots[place]
	counts := r.counts.Slot(slot.Name)
	slot.Count, slot.Distinct, slot.Values = counts.Count, counts.Distinct(), counts.Top(values)
	return slot
}

// A NoSlotError says that a result has no slot of that name.
type NoSlotError struct{ Model, Name, Nearest string }

func (e *NoSlotError) Error() string {
	advice := "`slotd slots` lists them"
	if e.Nearest != "" {
		advice = "did you mean " + e.Nearest + "?"
	}
	return fmt.Sprintf("%s has no slot %q; %s", e.Model, e.Name, advice)
}

// Show explains a slot, with up to so many of its values. Zero means all. Letter
// case matters only if two slots differ by nothing else, and a space is an underscore.
func (r *Result) Show(name string, values int) (Detail, error) {
	fold := func(name string) string { return strings.ReplaceAll(strings.ToLower(name), " ", "_") }
	place := slices.IndexFunc(r.slots, func(s Slot) bool { return s.Name == name })
	if place < 0 {
		place = slices.IndexFunc(r.slots, func(s Slot) bool { return fold(s.Name) == fold(name) })
	}
	if place >= 0 {
		return Detail{r.Model, place + 1, len(r.slots), r.slot(place, values), r.explain(place)}, nil
	}
	err := &NoSlotError{Model: r.Model, Name: name}
	if len(r.slots) > 0 {
		const alike, boostAbove, boostedPrefix = 0.85, 0.7, 4
		likeness := func(s Slot) float64 { return smetrics.JaroWinkler(fold(s.Name), fold(name), boostAbove, boostedPrefix) }
		if best := slices.MaxFunc(r.slots, func(a, b Slot) int { return cmp.Compare(likeness(a), likeness(b)) }); likeness(best) >= alike {
			err.Nearest = best.Name
		}
	}
	return Detail{}, err
}
