package ontology

import (
	"cmp"
	"slices"

	"slotd/discover"
	"slotd/model"
	"slotd/ontology/bot"
	"slotd/tally"
)

// A slot is one slot of a Layout: any number of findings, perhaps with one of the bot's slots.
type slot struct {
	id        string
	requested bool
	typ       string
	lead      *discover.Slot // the best ranked of its findings, or nil
	bot       *bot.Slot      // or nil
	given     string         // the name that a decision knew it by
	personal  bool           // by its values
	merged    *slot          // the slot that it has become part of, while the layout is made
}

// real reports whether a slot matters: it is above the cut, or somebody has said that it does.
func (s *slot) real() bool { return s.bot != nil || s.given != "" || s.lead.Real }

// open reports whether a built-in type, and not a list, is what recognises its values.
func (s *slot) open() bool {
	if s.bot != nil {
		return s.requested || s.bot.Type != ""
	}
	return s.requested || s.typ != ""
}

// score puts a slot that discovery did not find at the cut.
func (s *slot) score() float64 {
	if s.lead == nil {
		return 0
	}
	return s.lead.Score
}

// botID is the id of one of the bot's slots, which stays valid when a finding gives it another.
func botID(name string, requested bool) string {
	if requested {
		return "bot?" + name
	}
	return "bot:" + name
}

// A Layout is the slots after one regrouping, and how to tag utterances with them. It never changes.
type Layout struct {
	model     *discover.Model
	sieve     tally.Sieve
	roster    Roster
	decisions int              // how many the book had
	slots     []*slot          // best first
	homes     []*slot          // by the model's slots
	byID      map[string]*slot // every id that is, or is part of, a slot
	into      map[string]string

	lexicon lexicon
	seeds   seeds
}

// NewLayout lays a Book over a Structure. roster is that of the last Layout, and
// kept holds the names by which slots have been shown.
func NewLayout(structure *model.Structure, vectors discover.Vectors, roster Roster, kept Names, book Book) *Layout {
	findings, standing := survey(structure), book.Standing()
	decided := make(map[string]bool)
	for _, d := range standing {
		decided[d.Slot.ID], decided[d.To.ID] = true, true
	}
	l := newLayout(roster.follow(findings, func(id string) bool { return decided[id] || kept[id] != "" }), len(book))
	l.model, l.sieve = structure.Model, structure.Sieve
	l.placeFindings(findings, vectors, book.Baseline())
	for _, d := range standing {
		l.apply(d)
	}
	l.slots = slices.DeleteFunc(l.slots, func(s *slot) bool { return s.merged != nil })
	slices.SortStableFunc(l.slots, func(a, b *slot) int { return cmp.Compare(b.score(), a.score()) })
	for i, s := range l.homes {
		l.homes[i] = s.whole()
	}
	for id, s := range l.byID {
		l.byID[id] = s.whole()
	}
	l.lexicon = newLexicon(l.rule(standing).terms)
	l.seeds = learnSeeds(structure, l.lexicon)
	return l
}

func newLayout(roster Roster, decisions int) *Layout {
	l := &Layout{roster: roster, decisions: decisions, byID: make(map[string]*slot), into: make(map[string]string)}
	for _, id := range roster.Identities {
		l.into[id.ID] = id.Into
	}
	return l
}

// Roster gives the roster to keep for the next Layout.
func (l *Layout) Roster() Roster { return l.roster }

func (l *Layout) add(s *slot) *slot {
	l.slots, l.byID[s.id] = append(l.slots, s), s
	return s
}

// placeFindings makes a slot of each finding and each of the bot's, and joins those that are the same.
func (l *Layout) placeFindings(findings []*finding, vectors discover.Vectors, baseline *bot.Ontology) {
	for i, f := range findings {
		s := &slot{id: l.roster.Identities[i].ID, requested: f.requested(), typ: f.Type.String(), lead: f.Slot}
		s.personal = !s.requested && f.Type == discover.Untyped && personalType(sortOf(f, vectors))
		l.homes = append(l.homes, l.add(s))
	}
	var theirs []*slot
	for i := range baseline.Slots {
		b := &baseline.Slots[i]
		if b.Informable || !b.Requestable {
			theirs = append(theirs, l.add(&slot{id: botID(b.Name, false), bot: b, personal: personalType(b.Type)}))
		}
		if b.Requestable {
			theirs = append(theirs, l.add(&slot{id: botID(b.Name, true), bot: b, requested: true}))
		}
	}
	for i, s := range (aligner{vectors, findings}).align(theirs) {
		switch {
		case s == nil:
		case s.merged == nil:
			l.homes[i].absorb(s) // so that the slot keeps the id that it had before the import
		default:
			s.whole().absorb(l.homes[i])
		}
	}
}

func (s *slot) whole() *slot {
	for s != nil && s.merged != nil {
		s = s.merged
	}
	return s
}

// absorb makes other a part of s.
func (s *slot) absorb(other *slot) {
	if s.lead == nil || other.lead != nil && other.lead.Score > s.lead.Score {
		s.lead = other.lead
	}
	s.bot, s.personal, other.merged = cmp.Or(s.bot, other.bot), s.personal || other.personal, s
}

// apply makes the slots that a decision needs, whatever the regrouping has done.
func (l *Layout) apply(d *Decision) {
	switch d.Action {
	case Accept, Add, AddSynonym:
		l.ensure(d.Slot, d.Whole)
	case Split, Move:
		l.ensure(d.To, d.Action == Split)
	case Merge:
		from, to := l.byID[d.Slot.ID].whole(), l.ensure(d.To, false)
		if from != nil && to != nil && from != to && (from.bot == nil || to.bot == nil) {
			to.absorb(from)
		}
	}
}

// ensure gives a subject's slot, and makes it if discovery has lost it. Unless
// it must stand alone, it may be the slot that a regrouping merged it into.
func (l *Layout) ensure(subject Subject, alone bool) *slot {
	s := l.byID[subject.ID]
	if s == nil && !alone {
		s = l.byID[l.into[subject.ID]]
	}
	s = cmp.Or(s, l.byID[botID(subject.Name, subject.Requested)]) // it has been exported, and has come back
	if s == nil && subject.ID == botID(subject.Name, subject.Requested) {
		return nil // the maintainer has since taken it out of the bot
	}
	if s == nil {
		s = l.add(&slot{id: subject.ID, requested: subject.Requested, typ: subject.Type})
	}
	if s = s.whole(); s.given == "" {
		s.given = subject.Name
	}
	if l.byID[subject.ID] == nil && alone {
		l.byID[subject.ID] = s
	}
	return s
}

// find gives the slot that has an id or has taken it over, or nil.
func (l *Layout) find(id string) *slot { return cmp.Or(l.byID[id], l.byID[l.into[id]]) }
