package ontology

import (
	"cmp"
	"slices"
	"strings"

	"slotd/model"
	"slotd/ontology/bot"
)

// A term is a way to say a value that the bot or the maintainer has listed.
type term struct {
	slot    *slot
	written string // as it was listed
	text    string // as plain gives it
	value   string // in lower case
	status  model.Status
}

// rulings is what the standing decisions come to, for the slots of a Layout.
type rulings struct {
	names     map[*slot]string
	statuses  map[*slot]model.Status
	sensitive map[*slot]bool
	terms     map[spelling][]term
	// rejected gives, by a value's hash, the slots that may keep it all the same.
	rejected         map[uint32][]*slot
	rejectedSynonyms map[string]bool
}

func (l *Layout) rule(standing []*Decision) *rulings {
	r := &rulings{
		names: make(map[*slot]string), statuses: make(map[*slot]model.Status), sensitive: make(map[*slot]bool),
		terms: make(map[spelling][]term), rejected: make(map[uint32][]*slot), rejectedSynonyms: make(map[string]bool),
	}
	baseline := &bot.Ontology{}
	for _, d := range standing {
		if d.Action == Import {
			r.replace(baseline, d.Baseline)
			baseline = d.Baseline
		} else {
			r.enter(l, d)
		}
	}
	for _, s := range l.slots {
		if s.bot == nil {
			continue
		}
		if r.statuses[s] = model.Known; !s.requested {
			for _, v := range s.bot.Values {
				for _, text := range append([]string{v.Text}, v.Synonyms...) {
					r.list(s, text, v.Text, model.Known)
				}
			}
		}
	}
	return r
}

// replace takes what the maintainer deleted from the bot as rejected. What the bot has needs no decision.
func (r *rulings) replace(old, next *bot.Ontology) {
	eachText := func(o *bot.Ontology, visit func(text string)) {
		for _, s := range o.Slots {
			for _, v := range s.Values {
				for _, text := range append([]string{v.Text}, v.Synonyms...) {
					visit(text)
				}
			}
		}
	}
	eachText(old, func(text string) {
		r.rejected[spell(text).hash()], r.rejectedSynonyms[plain(text)] = nil, true
		r.unlist(spell(text), func(t term) bool { return t.text == plain(text) })
	})
	eachText(next, func(text string) {
		delete(r.rejected, spell(text).hash())
		delete(r.rejectedSynonyms, plain(text))
	})
	for s, status := range r.statuses {
		named := func(b bot.Slot) bool { return s != nil && b.Name == cmp.Or(r.names[s], s.given) }
		if status == model.Accepted && slices.ContainsFunc(old.Slots, named) && !slices.ContainsFunc(next.Slots, named) {
			r.statuses[s] = model.Rejected
		}
	}
}

func (r *rulings) enter(l *Layout, d *Decision) {
	// A verdict on a slot does not pass to one that it is merged into. A verdict on its values does.
	itself, heir := l.byID[d.Slot.ID], l.find(d.Slot.ID)
	switch d.Action {
	case Rename:
		r.names[itself] = d.Name
	case Mark:
		if d.Sensitive {
			itself = heir
		}
		r.sensitive[itself] = d.Sensitive
	case Split, Move:
		for _, value := range d.Values {
			status := model.New
			if t, ok := r.term(heir, spell(value)); ok {
				status = t.status
			}
			r.unlist(spell(value), func(t term) bool { return t.slot == heir })
			r.list(l.find(d.To.ID), value, value, status)
		}
	case Accept, Add, AddSynonym:
		if d.Whole {
			r.statuses[itself] = model.Accepted
		}
		for _, value := range d.Values {
			r.list(heir, value, value, model.Accepted)
		}
		for _, s := range d.Synonyms {
			r.unlist(spell(s.Text), func(t term) bool { return t.slot == heir && t.text == plain(s.Text) })
			r.list(heir, s.Text, s.Value, model.Accepted)
		}
	case Reject:
		r.reject(l, d)
	}
}

func (r *rulings) reject(l *Layout, d *Decision) {
	heir, hashes := l.find(d.Slot.ID), slices.Clone(d.Hashes)
	if d.Whole {
		r.statuses[l.byID[d.Slot.ID]] = model.Rejected
	}
	for _, value := range d.Values {
		hashes = append(hashes, spell(value).hash())
		r.unlist(spell(value), func(t term) bool { return t.slot == heir })
	}
	var spared []*slot
	for _, id := range d.Spared {
		spared = append(spared, l.find(id))
	}
	for _, hash := range hashes {
		if earlier, again := r.rejected[hash]; again {
			r.rejected[hash] = slices.DeleteFunc(slices.Clone(earlier), func(s *slot) bool { return !slices.Contains(spared, s) })
		} else {
			r.rejected[hash] = spared
		}
	}
	for _, s := range d.Synonyms {
		r.rejectedSynonyms[plain(s.Text)] = true
		r.unlist(spell(s.Text), func(t term) bool { return t.slot == heir && t.text == plain(s.Text) })
	}
}

// list enters a term ahead of any earlier one.
func (r *rulings) list(s *slot, text, value string, status model.Status) {
	if key := spell(text); s != nil && key != "" {
		r.terms[key] = slices.Insert(r.terms[key], 0, term{s, text, plain(text), strings.ToLower(value), status})
	}
}

func (r *rulings) unlist(key spelling, drop func(term) bool) {
	if r.terms[key] = slices.DeleteFunc(r.terms[key], drop); len(r.terms[key]) == 0 {
		delete(r.terms, key)
	}
}

func (r *rulings) term(s *slot, key spelling) (term, bool) {
	at := slices.IndexFunc(r.terms[key], func(t term) bool { return t.slot == s })
	if at < 0 {
		return term{}, false
	}
	return r.terms[key][at], true
}

func (r *rulings) status(s *slot) model.Status {
	if status, ok := r.statuses[s]; ok {
		return status
	}
	return model.New
}

func (r *rulings) valueStatus(s *slot, value string) model.Status {
	status := r.status(s)
	if status == model.Rejected || s.open() && status != model.New {
		return status
	}
	if len(r.terms)+len(r.rejected) == 0 {
		return model.New
	}
	key := spell(value)
	if t, ok := r.term(s, key); ok {
		return t.status
	}
	if spared, ok := r.rejected[key.hash()]; ok && !s.open() && !slices.Contains(spared, s) {
		return model.Rejected
	}
	return model.New
}

func (r *rulings) synonymStatus(s *slot, text string) model.Status {
	for _, t := range r.terms[spell(text)] {
		if t.slot == s && t.text == text {
			return t.status
		}
	}
	if r.rejectedSynonyms[text] {
		return model.Rejected
	}
	return model.New
}
