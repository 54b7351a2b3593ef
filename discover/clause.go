package discover

import (
	"strings"

	"slotd/english"
)

// A clause is a stretch of units, and how it asks for something, if it does.
type clause struct {
	from, to int
	focus
}

// A focus bounds the units among which is what a clause asks for.
type focus struct {
	mood               mood
	focusFrom, focusTo int
}

type mood uint8

const (
	statement     mood = iota
	askingWord         // "where is it": the question word stands for the thing
	askingNoun         // "what is the address", "tell me the price"
	askingWhether      // "is it refundable"
)

// appendClauses cuts s at punctuation, at conjunctions and where a question begins.
func appendClauses(clauses []clause, s *sentence) []clause {
	start, previous := 0, statement
	for i := 0; i <= len(s.units); i++ {
		parts := s.first(i).has(partsClauses)
		if i > start && (parts || s.opensQuestion(start, i)) {
			c := s.parseClause(start, i, previous)
			clauses, previous, start = append(clauses, c), c.mood, i
		}
		if parts {
			start = i + 1
		}
	}
	return clauses
}

// opensQuestion finds a question that no punctuation sets off: "good is it far", "tell me what it costs".
func (s *sentence) opensQuestion(start, i int) bool {
	switch w := s.first(i); {
	case w.is(english.Preposition): // "from which airport does"
		return s.first(i+1).is(english.Question) && s.first(i+2).content() && s.first(i+3).is(english.Auxiliary)
	case w.is(english.Question):
		before, next := s.first(i-1), s.first(i+1)
		direct := next.is(english.Auxiliary) || w.contracted() || next.text == "much" || next.text == "many" ||
			next.content() && s.first(i+2).is(english.Auxiliary)
		return !before.is(english.Preposition) && (direct || before.has(embeds) || s.onlyFunctionWords(start, i))
	case w.has(inverts):
		return s.opensInversion(start, i)
	}
	return false
}

// opensInversion reports whether the auxiliary at i comes before its subject, with no question word to explain that.
func (s *sentence) opensInversion(start, i int) bool {
	const reach = 4
	before, next := s.first(i-1), s.first(i+1)
	hasSubject := before.has(third|beforeVerb) || !next.is(english.Pronoun) && !s.units[i-1].verb && before.mostly(english.Noun)
	if hasSubject || !next.has(third|beforeVerb) || next.text == "to" || next.text == "not" {
		return false
	}
	for j := max(start, i-reach); j < i; j++ {
		if s.first(j).is(english.Question) { // "what time does it", but "where is it is it far"
			return s.first(j+1).is(english.Auxiliary) && j+2 < i && next.is(english.Pronoun)
		}
	}
	return true
}

// contracted is true of a question word with "is" in it: "what's".
func (w *word) contracted() bool { return strings.HasSuffix(w.text, "s") }

func (s *sentence) onlyFunctionWords(from, to int) bool {
	for _, u := range s.units[from:to] {
		if u.content || u.typ != Untyped {
			return false
		}
	}
	return true
}

// has reports whether any word of the clause has one of the uses.
func (s *sentence) has(c clause, u use) bool {
	for i := c.from; i < c.to; i++ {
		if s.first(i).has(u) {
			return true
		}
	}
	return false
}

func (s *sentence) parseClause(from, to int, previous mood) clause {
	c := clause{from: from, to: to}
	if i := from + count(s.first(from).is(english.Preposition) && from+1 < to); s.first(i).is(english.Question) {
		c.focus = s.parseQuestion(i, to)
	} else if c.focus = s.parseRequest(from, to); c.mood == statement && previous >= askingNoun && !s.first(from-1).has(fullStop) {
		c.focus = s.nounPhrase(from, to) // "the address and the postcode"
		c.mood = previous
	}
	if c.focusFrom >= c.focusTo || s.has(c, another) {
		c.focus = focus{}
	}
	return c
}

// nounPhrase gives the first run of content words from i, past determiners and auxiliaries.
func (s *sentence) nounPhrase(i, end int) focus {
	for i < end && !s.units[i].content && (s.first(i).is(english.Determiner|english.Auxiliary) || s.first(i).has(definite)) {
		i++
	}
	to := i
	for to < end && s.units[to].content {
		to++
	}
	return focus{askingNoun, i, to}
}

// parseQuestion reads a clause whose question word is at i.
func (s *sentence) parseQuestion(i, end int) focus {
	w, next := s.first(i), s.first(i+1)
	switch how := strings.HasPrefix(w.text, "how"); {
	case next.text == "about":
		return focus{}
	case how && next.text == "many":
		f := s.nounPhrase(i+2, end)
		f.focusTo = min(f.focusTo, f.focusFrom+1)
		return f
	case how && i+1 < end && (next.text == "much" || next.content()):
		return focus{askingWord, i + 1, i + 2}
	case how:
		return focus{askingWhether, i + 1, end}
	case strings.HasPrefix(w.text, "whe") || strings.HasPrefix(w.text, "who"):
		return focus{askingWord, i, i + 1}
	}
	f := s.nounPhrase(i+1, end)
	switch {
	case f.focusFrom == f.focusTo: // "what do they serve"
		return focus{askingWhether, i + 1, end}
	case f.focusFrom == i+1 && !w.contracted(): // "which airport"
		f.focusTo = f.focusFrom + 1
	}
	return f
}

// parseRequest reads a clause without a question word.
func (s *sentence) parseRequest(start, end int) focus {
	for i := start; i+1 < end; i++ {
		w, before, next := s.first(i), s.first(i-1), s.first(i+1)
		if next.has(third) {
			inverted := w.is(english.Auxiliary) && (i == start || !before.has(third|beforeVerb) && s.onlyFunctionWords(start, i))
			if inverted || (w.text == "if" || w.text == "whether") && before.has(embeds) {
				return focus{askingWhether, i + 1, end}
			}
		}
		if w.has(obtain) && next.has(definite) && (!w.is(english.Preposition) || before.has(embeds)) {
			return s.nounPhrase(i+1, end)
		}
	}
	return focus{}
}
