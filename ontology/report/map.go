package report

import (
	"math"

	"slotd/model"
	"slotd/ontology"
)

// sizes is how many sizes of type the style sheet has for values.
const sizes = 4

// A territory is a slot on the map of values.
type territory struct {
	ontology.SlotOverview
	Plots []plot
	More  int // values that are too rare to show, or withheld
}

// A plot is a value, and its stretch of the slot's mentions.
type plot struct {
	model.Value
	From, Width float64
	Size        int // from 1
}

func territories(slots []ontology.SlotOverview) (all []territory) {
	for _, slot := range slots {
		t := territory{SlotOverview: slot, More: slot.Distinct - len(slot.Values)}
		var from float64
		for _, v := range slot.Values {
			width := float64(v.Count) / float64(slot.Count)
			size := math.Ceil(sizes * math.Sqrt(float64(v.Calls)/float64(slot.Values[0].Calls)))
			t.Plots = append(t.Plots, plot{v, from, width, int(size)})
			from += width
		}
		all = append(all, t)
	}
	return all
}
