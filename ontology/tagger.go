package ontology

import (
	"slices"
	"strings"

	"slotd/discover"
	"slotd/model"
	"slotd/speech"
)

// A mention is a value in an utterance. Its start and end are 0 if only the n-best list has it.
type mention struct {
	slot       *slot
	value      string
	said       string
	start, end int
}

func (m mention) overlaps(start, end int) bool { return m.start < end && start < m.end }

// A tagger is one goroutine's use of a Layout. It takes what discovery finds,
// puts that right by the listed values, and adds what the seeds point to.
type tagger struct {
	layout   *Layout
	discover *model.Spotter
	scanner  scanner
	found    []discover.Mention
	mentions []mention
}

func (l *Layout) newTagger() *tagger {
	return &tagger{layout: l, discover: model.NewSpotter(l.model), scanner: scanner{lexicon: l.lexicon}}
}

// tag gives an utterance's mentions, which last until the next call.
func (t *tagger) tag(u *speech.Utterance) []mention {
	t.found, t.mentions = t.discover.Tag(t.found[:0], u), t.mentions[:0]
	for _, m := range t.found {
		t.mentions = append(t.mentions, mention{t.layout.homes[m.Slot], m.Value, m.Said, m.Start, m.End})
	}
	if len(t.scanner.terms) == 0 {
		return t.mentions
	}
	for i := range t.mentions {
		t.mentions[i].resolve(t.scanner.terms[t.scanner.spell(t.mentions[i].value)])
	}
	for _, l := range t.scanner.scan(u.Text) {
		t.addListed(u.Text, l)
	}
	if len(t.layout.seeds.places) > 0 {
		for o := range openings(t.scanner.tokens) {
			if s := t.layout.seeds.slot(o); s != nil {
				t.addSeeded(mention{s, strings.ToLower(u.Text[o.start:o.end]), u.Text[o.start:o.end], o.start, o.end})
			}
		}
	}
	slices.SortStableFunc(t.mentions, func(a, b mention) int { return a.start - b.start })
	return t.mentions
}

// resolve makes a mention one of the terms, and reports whether it could. Its own
// slot's comes first. A request or a typed value stays where discovery put it.
func (m *mention) resolve(terms []term) bool {
	at := slices.IndexFunc(terms, func(t term) bool { return t.slot == m.slot })
	if at < 0 && len(terms) > 0 && (m.slot == nil || !m.slot.requested && m.slot.typ == "") {
		at = 0
	}
	if at >= 0 {
		m.slot, m.value = terms[at].slot, terms[at].value
	}
	return at >= 0
}

// addListed adds a listed value, unless it is only part of a longer one: the "american" of "north american".
func (t *tagger) addListed(text string, l listed) {
	next := mention{said: text[l.start:l.end], start: l.start, end: l.end}
	for _, m := range t.mentions {
		if !m.overlaps(l.start, l.end) || !m.slot.real() {
			continue
		}
		if m.start < l.start || m.end > l.end {
			return
		}
		if m.start == l.start && m.end == l.end || slices.ContainsFunc(l.terms, func(t term) bool { return t.slot == m.slot }) {
			next.slot = m.slot
		}
	}
	if next.resolve(l.terms) {
		t.replace(next)
	}
}

func (t *tagger) addSeeded(next mention) {
	if !slices.ContainsFunc(t.mentions, func(m mention) bool { return m.overlaps(next.start, next.end) && m.slot.real() }) {
		t.replace(next)
	}
}

func (t *tagger) replace(next mention) {
	t.mentions = append(slices.DeleteFunc(t.mentions, func(m mention) bool { return m.overlaps(next.start, next.end) }), next)
}
