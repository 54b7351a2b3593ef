package model

import (
	"slotd/speech"
	"slotd/tally"
)

// A Result is what a model made of some calls. It never changes.
type Result struct {
	Model string

	slots     []Slot // best first, without their counts
	counts    tally.Table
	newTagger func() Tagger
	explain   func(place int) Explanation
}

// A Tagger appends the slots and values that an utterance mentions.
type Tagger func(dst []speech.SlotValue, u *speech.Utterance) []speech.SlotValue

// NewTagger gives a Tagger of the result's slots, for one goroutine.
func (r *Result) NewTagger() Tagger { return r.newTagger() }

// Mentions tags an utterance under an id.
func (tag Tagger) Mentions(id string, u *speech.Utterance) Mentions {
	return Mentions{ID: id, Call: u.Call, Slots: tag([]speech.SlotValue{}, u)}
}

// Ranking gives every slot, with up to so many of its values. Zero means all.
func (r *Result) Ranking(values int) Ranking {
	ranking := Ranking{Model: r.Model, Slots: make([]Slot, len(r.slots))}
	for place := range r.slots {
		ranking.Slots[place] = r.slot(place, values)
	}
	return ranking
}

func (r *Result) slot(place, values int) Slot {
	slot := r.slots[place]
	counts := r.counts.Slot(slot.Name)
	slot.Count, slot.Distinct, slot.Values = counts.Count, counts.Distinct(), []Value{}
	for _, v := range counts.Top(values) {
		slot.Values = append(slot.Values, Value{Value: v.Value, Count: v.Count})
	}
	return slot
}

// Show explains a slot, with up to so many of its values. Zero means all.
func (r *Result) Show(name string, values int) (Detail, error) {
	names := make([]string, len(r.slots))
	for i := range r.slots {
		names[i] = r.slots[i].Name
	}
	place, err := Find(r.Model, name, names)
	if err != nil {
		return Detail{}, err
	}
	return Detail{r.Model, place + 1, len(r.slots), r.slot(place, values), r.explain(place)}, nil
}
