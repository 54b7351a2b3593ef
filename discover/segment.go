package discover

import "slotd/english"

// A lexicon has what is needed to cut tokens into units.
type lexicon struct {
	phrases map[key]bool // of two or more tokens
	counted map[key]bool // stems of the nouns that are counted
	regions map[key]bool // phrases that are countries or states
	habits
}

// parse marks the typed values and the verbs, which no lexicon changes.
func (s *sentence) parse() {
	and, speaker := false, false
	for i := range s.tokens {
		t := &s.tokens[i]
		if t.sign != 0 {
			typ, length := typedAt(s.tokens, i)
			t.typ, t.typed = typ, uint8(length)
		}
		t.verb = isVerb(s.tokens, i)
		and, speaker = and || t.text == "and", speaker || t.has(self)
	}
	s.listsPeople = and && speaker
}

// segment cuts a parsed sentence into units.
func (l *lexicon) segment(s *sentence) {
	l.cut(s)
	l.joinRuns(s)
}

// cut finds typed values and known phrases, longest first, and leaves the rest as single words.
func (l *lexicon) cut(s *sentence) {
	if cap(s.units) < len(s.tokens) {
		s.units = make([]unit, len(s.tokens))
	}
	s.units = s.units[:0]
	for i := 0; i < len(s.tokens); {
		t := s.tokens[i]
		u := unit{key: t.key, from: i, to: i + 1, content: t.content()}
		switch k, n := l.phraseAt(s.tokens[i:]); {
		case s.listsPeople && partyAt(s.tokens[i:]) > 0:
			u.to, u.content, u.form = i+partyAt(s.tokens[i:]), true, partyForm
			u.key = phraseKey(s.of(u))
		case n > int(t.typed):
			u.key, u.to, u.content = k, i+n, true
		case t.typ == Count && addressAt(s.tokens[i:]) > 0:
			u.to, u.content, u.form = i+addressAt(s.tokens[i:]), true, addressForm
			u.key = phraseKey(s.of(u))
		case t.typed > 0:
			u = unit{key: ofType.then(key(t.typ)), from: i, to: i + int(t.typed), typ: t.typ}
		case isParticiplePhrase(s.tokens[i:]):
			u.key, u.to = phraseKey(s.tokens[i:i+2]), i+2
		case s.isAcronym(t):
			u.key, u.content = inCapitals.then(t.key), true
		default:
			u.verb = t.verb
		}
		u.name = u.content && !u.verb && u.form != partyForm && (u.form == addressForm || isName(s.of(u)))
		s.units = append(s.units, u)
		i = u.to
	}
}

// phraseAt finds the longest known phrase that tokens begin with.
func (l *lexicon) phraseAt(tokens []token) (found key, length int) {
	k := tokens[0].key
	for n := 2; n <= min(tokens[0].longest, len(tokens)); n++ {
		if k = k.then(tokens[n-1].key); l.phrases[k] {
			found, length = k, n
		}
	}
	return found, length
}

// isAcronym is true of a short function word in capitals: "IN" for Indiana.
func (s *sentence) isAcronym(t token) bool {
	return t.capital && !t.content() && t.end-t.start == 2 && s.text[t.start+1] < 'a' &&
		!t.is(english.Interjection) && t.text != "am"
}

// isName reports whether each content word has a capital, or is a name without one.
func isName(tokens []token) bool {
	for _, t := range tokens {
		if t.content() && !t.name && !t.capital {
			return false
		}
	}
	return true
}
