package ontology

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"slotd/discover"
	"slotd/model"
	"slotd/speech"
)

// A finding is a discovered slot, with what the sample shows of it.
type finding struct {
	*discover.Slot
	mentions int
	values   map[string]int
	marks    map[uint32]struct{} // a hash of each different mention: its utterance and its place there
}

func survey(structure *model.Structure) []*finding {
	var findings []*finding
	slots := structure.Model.Slots()
	for i := range slots {
		findings = append(findings, &finding{Slot: &slots[i], values: make(map[string]int), marks: make(map[uint32]struct{})})
	}
	structure.Each(func(u *speech.Utterance, mentions []discover.Mention) {
		for _, m := range mentions {
			f := findings[m.Slot]
			f.mentions++
			f.values[m.Value]++
			f.marks[uint32(xxhash.Sum64String(u.Text)+3*xxhash.Sum64String(u.Prompt))+uint32(m.Start)] = struct{}{}
		}
	})
	return findings
}

func (f *finding) requested() bool { return f.Kind == discover.Requested }

// top gives the n commonest values.
func (f *finding) top(n int) []string {
	values := slices.SortedFunc(maps.Keys(f.values), func(a, b string) int {
		return cmp.Or(f.values[b]-f.values[a], strings.Compare(a, b))
	})
	return values[:min(n, len(values))]
}
