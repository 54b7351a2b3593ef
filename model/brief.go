package model

import "slices"

// briefFrames is how many frames a brief ranking has. `discover` says where its
// real slots end, but the papers' rankings only trail off.
const briefFrames = 20

// Brief gives what a table shows of a ranking: no times or trends, and no slot
// after the last that stands out.
func (r Ranking) Brief() Ranking {
	end := len(r.Slots)
	for end > 0 && (r.Slots[end-1].Minor || r.Slots[end-1].Kind == "" && end > briefFrames) {
		end--
	}
	r.Slots, r.Unlisted = slices.Clone(r.Slots[:end]), r.Unlisted+len(r.Slots)-end
	for i := range r.Slots {
		slot := &r.Slots[i]
		slot.Activity, slot.Values = nil, slices.Clone(slot.Values)
		for j := range slot.Values {
			slot.Values[j].Activity = nil
		}
	}
	return r
}
