package discover

import (
	"math"
	"slices"

	"slotd/speech"
)

// appendRivals adds the values that the best hypothesis lacks and enough of the others have.
func (t *Tagger) appendRivals(dst []Mention, start int, u *speech.Utterance) []Mention {
	const most = 5
	type rival struct {
		Mention
		belief float64
	}
	var rivals []rival
	total := 0.0
	for rank, h := range u.NBest[:min(len(u.NBest), most)] {
		belief := 1 / float64(rank+1)
		if h.Scored {
			belief = math.Exp((h.Score - u.NBest[0].Score) * t.model.p.Temper)
		}
		total += belief
		if h.Text == u.Text {
			continue
		}
		s := &t.rival
		t.reader.read(s, h.Text)
		t.model.lexicon.segment(s)
		for _, sp := range t.findValues(s, false) {
			class := &t.model.classes[sp.class]
			if !class.informs || class.roles != nil || class.slots[0] == noSlot || slices.ContainsFunc(dst[start:], func(m Mention) bool { return m.Slot == class.slots[0] }) {
				continue
			}
			i := slices.IndexFunc(rivals, func(r rival) bool { return r.Slot == class.slots[0] && r.Value == sp.value })
			if i < 0 {
				i, rivals = len(rivals), append(rivals, rival{Mention: Mention{Slot: class.slots[0], Value: sp.value, Said: s.written(s.units[sp.from].from, s.units[sp.to-1].to)}})
			}
			rivals[i].belief += belief
		}
	}
	for _, r := range rivals {
		if r.belief >= t.model.p.Rival*total && !slices.ContainsFunc(dst[start:], func(m Mention) bool { return m.Slot == r.Slot }) {
			dst = append(dst, r.Mention)
		}
	}
	return dst
}
