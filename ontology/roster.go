package ontology

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
)

const (
	// keptMarks and keptValues are how many hashes an identity is known again by.
	keptMarks  = 64
	keptValues = 16
	// valueWeight is what a shared value counts for beside a shared mention. Two roles share their values.
	valueWeight = 0.25
	// leastTrace is the share of an identity's evidence that must be found again for it to be anywhere.
	leastTrace = 0.03
	// leastShare is how much of what is found must be in one slot for that to inherit the id.
	leastShare = 0.25
	// mostAbsent bounds the identities that are kept for slots that have merged or gone.
	mostAbsent = 500
)

// A Roster gives slots ids that last from one regrouping to the next. It holds
// hashes, and none of the callers' words.
type Roster struct {
	Issued     int        `json:"issued"`
	Identities []Identity `json:"identities"` // those of the last regrouping first, in its order
}

// An Identity is a slot through time.
type Identity struct {
	ID        string `json:"id"`
	Requested bool   `json:"requested,omitempty"`
	Type      string `json:"type,omitempty"`
	Real      bool   `json:"real,omitempty"`   // it has been above the cut
	Absent    bool   `json:"absent,omitempty"` // the last regrouping did not have it
	Into      string `json:"into,omitempty"`   // the slot that has most of an absent one's mentions

	// As of the last regrouping that had it.
	Mentions int      `json:"mentions"`
	Marks    []uint32 `json:"marks"` // the lowest
	Values   []uint32 `json:"values"`
}

// A flow is the mentions of an old identity that are now in a finding.
type flow struct {
	from     *Identity
	to       int
	mentions float64
}

// follow gives the roster after a regrouping. Where a slot has split, the larger
// part keeps its id. Where slots have merged, the largest one's id stays, and the
// others point to it. A slot that anybody may rely on goes before one that nobody does.
func (r Roster) follow(findings []*finding, relied func(id string) bool) Roster {
	values := make([]map[uint32]bool, len(findings))
	for i, f := range findings {
		values[i] = make(map[uint32]bool, len(f.values))
		for value := range f.values {
			values[i][spelling(value).hash()] = true
		}
	}
	var flows []flow
	for i := range r.Identities {
		flows = append(flows, r.Identities[i].flows(findings, values)...)
	}
	standing := func(id *Identity) int { return 4*count(relied(id.ID)) + 2*count(id.Real) + count(!id.Absent) }
	slices.SortStableFunc(flows, func(a, b flow) int {
		return cmp.Or(standing(b.from)-standing(a.from), cmp.Compare(b.mentions, a.mentions))
	})

	next := Roster{Issued: r.Issued, Identities: make([]Identity, len(findings))}
	heirs, mostly := make(map[string]bool), make(map[string]int)
	for _, f := range flows {
		if _, ok := mostly[f.from.ID]; !ok {
			mostly[f.from.ID] = f.to
		}
		if !heirs[f.from.ID] && next.Identities[f.to].ID == "" {
			heirs[f.from.ID], next.Identities[f.to] = true, Identity{ID: f.from.ID, Real: f.from.Real}
		}
	}
	for i, f := range findings {
		if next.Identities[i].ID == "" {
			next.Issued++
			next.Identities[i].ID = "s" + strconv.Itoa(next.Issued)
		}
		next.Identities[i].remember(f)
	}
	for _, old := range r.Identities {
		if !heirs[old.ID] && (relied(old.ID) || old.Real && len(next.Identities) < len(findings)+mostAbsent) {
			old.Absent, old.Into = true, ""
			if to, ok := mostly[old.ID]; ok {
				old.Into = next.Identities[to].ID
			}
			next.Identities = append(next.Identities, old)
		}
	}
	return next
}

func (id *Identity) flows(findings []*finding, values []map[uint32]bool) (flows []flow) {
	evidence, total := make([]float64, len(findings)), 0.0
	for i, f := range findings {
		if f.requested() != id.Requested {
			continue
		}
		for _, mark := range id.Marks {
			_, found := f.marks[mark]
			evidence[i] += float64(count(found))
		}
		for _, value := range id.Values {
			evidence[i] += valueWeight * float64(count(values[i][value]))
		}
		total += evidence[i]
	}
	if total < leastTrace*float64(len(id.Marks)+len(id.Values)) {
		return nil
	}
	for i, e := range evidence {
		if e > 0 && e >= leastShare*total {
			flows = append(flows, flow{id, i, float64(id.Mentions) * e / total})
		}
	}
	return flows
}

func (id *Identity) remember(f *finding) {
	id.Requested, id.Type, id.Real, id.Mentions = f.requested(), f.Type.String(), id.Real || f.Real, f.mentions
	marks := slices.Sorted(maps.Keys(f.marks))
	id.Marks = slices.Clone(marks[:min(len(marks), keptMarks)])
	for _, value := range f.top(keptValues) {
		id.Values = append(id.Values, spelling(value).hash())
	}
}

func count(is bool) int {
	if is {
		return 1
	}
	return 0
}
