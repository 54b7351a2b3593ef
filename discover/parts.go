package discover

import (
	"slices"
	"strings"

	"slotd/english"
)

// nameParts is how a class of people's names is split, where a bot takes first and last names apart.
type nameParts struct {
	lastness vector // points from the first names' centre to the last names'
}

// The roles of such a class.
const (
	firstName = iota
	lastName
)

var partNames = [...]string{firstName: "first name", lastName: "last name"}

// learnNameParts splits a class whose values callers give as a "first name" or a "surname".
func (m *Model) learnNameParts(c *corpus) {
	labelled := tally[int]{}
	for _, t := range c.turns {
		for _, sp := range t.spans {
			if _, said := partCalled(t.said, sp, t.prompt); said && t.said.units[sp.from].name {
				labelled[sp.class]++
			}
		}
	}
	class := labelled.top()
	if labelled[class] < 2*fewestMentions {
		return
	}
	var centres [2]vector
	for _, t := range c.turns {
		for _, sp := range t.spans {
			if u := t.said.units[sp.from]; u.content && !u.name {
				if _, said := partIn(t.said.of(u)); said { // "last name" is no value itself
					m.values[u.key] = value{class: noClass}
				}
			}
			if first, last, ok := strings.Cut(sp.value, " "); ok && sp.class == class {
				centres[firstName] = centres[firstName].plus(1, m.meanings.of(first))
				centres[lastName] = centres[lastName].plus(1, m.meanings.of(last))
			}
		}
	}
	first, last := centres[firstName].unit(), centres[lastName].unit()
	m.classes[class].parts = &nameParts{lastness: slices.Clone(last).plus(-1, first)}
}

// partCalled finds the words that say which part of a name a value is: before it, or else in the prompt, which may be nil.
func partCalled(s *sentence, sp span, prompt *sentence) (part int, said bool) {
	const reach = 4 // tokens
	start := s.units[sp.from].from
	if part, said = partIn(s.tokens[max(0, start-reach):start]); said || prompt == nil {
		return part, said
	}
	from, to := prompt.question()
	return partIn(prompt.tokens[from:to])
}

func partIn(tokens []token) (part int, said bool) {
	for i, t := range slices.Backward(tokens) {
		switch before := wordAt(tokens, i-1).text; t.text {
		case "surname", "lastname":
			return lastName, true
		case "forename", "firstname":
			return firstName, true
		case "name":
			if before == "last" || before == "second" || before == "family" {
				return lastName, true
			}
			if before == "first" || before == "given" {
				return firstName, true
			}
		}
	}
	return 0, false
}

// splitNames makes two spans of each whole name whose class has parts, and gives a single word its part.
func (t *Tagger) splitNames(s *sentence, spans []span) []span {
	for i, sp := range spans {
		parts := t.model.classes[sp.class].parts
		if parts == nil {
			continue
		}
		tokens := s.tokens[s.units[sp.from].from:s.units[sp.to-1].to]
		titled := english.IsTitle(tokens[0].text) && len(tokens) > 1
		tokens = tokens[count(titled):]
		if len(tokens) == 1 {
			spans[i] = sp.part(tokens, t.partOf(s, sp, tokens[0], titled))
			continue
		}
		spans[i] = sp.part(tokens[:1], firstName)
		spans = append(spans, sp.part(tokens[1+count(tokens[1].has(choice) && len(tokens) > 2):], lastName))
	}
	t.spans = spans
	return spans
}

func (t *Tagger) partOf(s *sentence, sp span, name token, titled bool) int {
	if part, said := partCalled(s, sp, t.prompt()); said {
		return part
	}
	// The vectors lack more last names than first names.
	meaning := t.model.meanings.of(name.bare())
	return count(titled || meaning == nil || meaning.dot(t.model.classes[sp.class].parts.lastness) > 0)
}

func (sp span) part(tokens []token, role int) span {
	sp.role, sp.value, sp.start, sp.end = role, spell(tokens), tokens[0].start, tokens[len(tokens)-1].end
	return sp
}
