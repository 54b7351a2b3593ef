package ontology

import (
	"maps"
	"slices"
	"strings"

	"slotd/english"
	"slotd/speech"
)

// A lexicon finds listed values in text, however they are spelt, whether or not discovery has.
type lexicon struct {
	terms     map[spelling][]term
	spellings []spelling // sorted, to tell when no longer one can match
}

func newLexicon(terms map[spelling][]term) lexicon {
	return lexicon{terms, slices.Sorted(maps.Keys(terms))}
}

// A listed is a stretch of text that is a term of one slot or more.
type listed struct {
	start, end int
	terms      []term
}

// mostSpelt bounds the words whose spellings a scanner remembers.
const mostSpelt = 1 << 15

// A scanner is one goroutine's use of a lexicon.
type scanner struct {
	lexicon
	spelt  map[string]spelling
	tokens []speech.Token
	found  []listed
}

func (s *scanner) spell(text string) spelling {
	key, ok := s.spelt[text]
	if !ok {
		if s.spelt == nil || len(s.spelt) == mostSpelt {
			s.spelt = make(map[string]spelling)
		}
		text = strings.Clone(text)
		key = spell(text)
		s.spelt[text] = key
	}
	return key
}

// scan gives the longest matches, from left to right. They and s.tokens last until the next call.
func (s *scanner) scan(text string) []listed {
	s.tokens, s.found = speech.AppendTokens(s.tokens[:0], text), s.found[:0]
	for from := 0; from < len(s.tokens); from++ {
		if to, terms := s.longest(from); terms != nil {
			s.found, from = append(s.found, listed{s.tokens[from].Start, s.tokens[to].End, terms}), to
		}
	}
	return s.found
}

func (s *scanner) longest(from int) (to int, terms []term) {
	var key spelling
	content := false // "so up" is not soup, and a bot that lists "it" does not mean every one
	for i, token := range s.tokens[from:] {
		part := s.spell(token.Text)
		if part == "" {
			if i == 0 || token.Text != "-" && token.Text != "." {
				break
			}
			continue
		}
		key += part
		at, exact := slices.BinarySearch(s.spellings, key)
		if at == len(s.spellings) || !strings.HasPrefix(string(s.spellings[at]), string(key)) {
			break
		}
		if content = content || !english.IsFunctionWord(token.Text); exact && content {
			to, terms = from+i, s.terms[key]
		}
	}
	return to, terms
}
