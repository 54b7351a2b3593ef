package discover

import "slotd/english"

// A clause is a stretch of units, and how it asks for something, if it does.
type clause struct {
	from, to int
	form     form
	// focusFrom and focusTo bound the units among which is what it asks for.
	focusFrom, focusTo int
}

type form uint8

const (
	statement     form = iota
	askingWord         // "where is it": the question word stands for the thing
	askingNoun         // "what is the address", "tell me the price"
	askingWhether      // "is it refundable"
)

// head gives the first token of unit i if that is all of it, and else a word with no use.
func (s *sentence) head(i int) *word {
	if i < 0 || i >= len(s.units) {
		return outside
	}
	return s.tokens[s.units[i].from].word
}

// appendClauses cuts s at punctuation, conjunctions and the starts of questions.
func appendClauses(clauses []clause, s *sentence) []clause {
	start, previous := 0, statement
	for i := 0; i <= len(s.units); i++ {
		w := s.head(i)
		parts := w.mark && (w.use&(fullStop|choice) != 0) || w.text == "and" || w.text == "or" || w.text == "also" || w.text == "but" || w.text == "plus"
		if !parts && !(i > start && s.opensQuestion(start, i)) {
			continue
		}
		if i > start {
			c := s.parseClause(start, i, previous)
			clauses, previous = append(clauses, c), c.form
		}
		if start = i; parts {
			start++
		}
	}
	return clauses
}

func (s *sentence) opensQuestion(start, i int) bool {
	w := s.head(i)
	if !w.is(english.Question) || s.head(i-1).is(english.Preposition) {
		return false
	}
	return s.head(i-1).use&embeds != 0 || s.head(i+1).is(english.Auxiliary) || w.text[len(w.text)-1] == 's' || s.onlyFunctionWords(start, i)
}

func (s *sentence) onlyFunctionWords(from, to int) bool {
	for _, u := range s.units[from:to] {
		if u.content || u.typ != Untyped {
			return false
		}
	}
	return true
}

// nounPhrase gives the first run of content words from i, past determiners and auxiliaries.
func (s *sentence) nounPhrase(i, end int) (from, to int) {
	for i < end && !s.units[i].content && (s.head(i).is(english.Determiner|english.Auxiliary) || s.head(i).use&definite != 0) {
		i++
	}
	to = i
	for to < end && s.units[to].content {
		to++
	}
	return i, to
}

func (s *sentence) parseClause(from, to int, previous form) clause {
	c := clause{from: from, to: to}
	i := from
	if s.head(i).is(english.Preposition) && i+1 < to {
		i++
	}
	if s.head(i).is(english.Question) {
		c.form, c.focusFrom, c.focusTo = s.parseQuestion(i, to)
	} else {
		c.form, c.focusFrom, c.focusTo = s.parseRequest(from, to)
	}
	if c.form == statement && previous >= askingNoun && s.head(from-1).use&fullStop == 0 && !s.head(i).is(english.Question) {
		c.focusFrom, c.focusTo = s.nounPhrase(from, to) // "the address and the postcode"
		c.form = previous
	}
	if c.focusFrom >= c.focusTo {
		c.form = statement
	}
	return c
}

// parseQuestion reads a clause whose question word is at i.
func (s *sentence) parseQuestion(i, end int) (f form, from, to int) {
	next := s.head(i + 1)
	switch w := s.head(i).text; {
	case next.text == "about":
		return statement, 0, 0
	case w[:3] == "how" && next.text == "many":
		from, to = s.nounPhrase(i+2, end)
		return askingNoun, from, min(to, from+1)
	case w[:3] == "how" && i+1 < end && (next.text == "much" || next.content()):
		return askingWord, i + 1, i + 2
	case w[:3] == "how":
		return statement, 0, 0
	case w[:3] == "whe" || w[:3] == "who":
		return askingWord, i, i + 1
	}
	from, to = s.nounPhrase(i+1, end)
	if from == to {
		return askingWhether, i + 1, end
	}
	if from == i+1 && !s.head(i).plainS() {
		to = from + 1 // "what time does", "which airport"
	}
	return askingNoun, from, to
}

func (w *word) plainS() bool { return w.text[len(w.text)-1] == 's' }

// parseRequest reads a clause without a question word.
func (s *sentence) parseRequest(start, end int) (f form, from, to int) {
	for i := start; i+1 < end; i++ {
		w, before, next := s.head(i), s.head(i-1), s.head(i+1)
		inverted := w.is(english.Auxiliary) && s.onlyFunctionWords(start, i) && (i == start || before.use&(third|beforeVerb) == 0)
		embedded := (w.text == "if" || w.text == "whether") && before.use&embeds != 0
		if (inverted || embedded) && next.use&third != 0 {
			for j := i; j < end; j++ {
				if s.head(j).use&another != 0 {
					return statement, 0, 0
				}
			}
			return askingWhether, i + 1, end
		}
		if w.use&obtain != 0 && next.use&definite != 0 && (!w.is(english.Preposition) || before.use&embeds != 0) {
			from, to = s.nounPhrase(i+1, end)
			return askingNoun, from, to
		}
	}
	return statement, 0, 0
}
