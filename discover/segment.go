package discover

import (
	"strings"

	"slotd/english"
)

// A unit is a stretch of tokens that acts as one word: a typed value, a
// phrase, a name or a single word.
type unit struct {
	key      key
	from, to int
	typ      Type
	content  bool // it could be an untyped value
	name     bool
	verb     bool
	settled  bool // a phrase or word that is known to stand alone
}

// A lexicon has what is needed to cut tokens into units.
type lexicon struct {
	phrases map[key]bool // of two or more tokens
	alone   map[key]int  // how often a name stood with no other beside it
	named   map[key]int
	units   map[key]bool // stems of the nouns that callers count
	rare    int
}

// segment cuts a sentence into units.
func (l *lexicon) segment(s *sentence) {
	l.cut(s)
	l.joinRuns(s)
}

// cut finds typed values and known phrases, longest first, and leaves the rest as single words.
func (l *lexicon) cut(s *sentence) {
	s.units = s.units[:0]
	for i := 0; i < len(s.tokens); {
		t := s.tokens[i]
		u := unit{key: t.key, from: i, to: i + 1, content: t.content()}
		typ, length := typedAt(s.tokens, i)
		if k, n := l.phraseAt(s.tokens[i:]); n > length {
			u.key, u.to, u.content, u.settled = k, i+n, true, true
		} else if length > 0 {
			u = unit{key: ofType.then(key(typ)), from: i, to: i + length, typ: typ}
		} else if isParticiplePhrase(s.tokens[i:]) {
			u.key, u.to, u.settled = phraseKey(s.tokens[i:i+2]), i+2, true
		} else if isAcronym(s, t) {
			u.key, u.content = ofShape.then(t.key), true
		} else {
			u.verb = u.content && isVerb(s.tokens, i)
		}
		if u.content && !u.verb {
			u.name = isName(s.tokens[u.from:u.to])
		}
		s.units = append(s.units, u)
		i = u.to
	}
}

func (l *lexicon) phraseAt(tokens []token) (found key, length int) {
	k := tokens[0].key
	for n := 2; n <= min(tokens[0].longest, len(tokens)); n++ {
		if k = k.then(tokens[n-1].key); l.phrases[k] {
			found, length = k, n
		}
	}
	return found, length
}

// isAcronym is true of a function word in capitals: "IN" for Indiana, "US".
func isAcronym(s *sentence, t token) bool {
	return t.capital && !t.content() && t.end-t.start == 2 && s.text[t.start+1] < 'a' && !t.is(english.Interjection) && t.text != "am"
}

func isName(tokens []token) bool {
	for _, t := range tokens {
		if t.content() && !t.name && !t.capital {
			return false
		}
	}
	return tokens[0].content() || tokens[0].capital || len(tokens) > 1
}

func phraseKey(tokens []token) key {
	k := tokens[0].key
	for _, t := range tokens[1:] {
		k = k.then(t.key)
	}
	return k
}

// joinRuns makes one unit of neighbours that are too rare to be known as a
// phrase, but look like one: "Thomas Hynes House", "green bean casserole".
func (l *lexicon) joinRuns(s *sentence) {
	joined := s.units[:0]
	for i := 0; i < len(s.units); {
		u, last := s.units[i], i
		for next := l.continues(s, i, last); next > 0; next = l.continues(s, i, last) {
			last = next
		}
		if last > i {
			u = unit{from: u.from, to: s.units[last].to, content: true}
			u.key, u.name = phraseKey(s.tokens[u.from:u.to]), isName(s.tokens[u.from:u.to])
		}
		joined, i = append(joined, u), last+1
	}
	s.units = joined
}

// continues gives the unit with which the run from first to last goes on, or 0.
func (l *lexicon) continues(s *sentence, first, last int) int {
	next := last + 1
	if next == len(s.units) {
		return 0
	}
	a, b := s.units[last], s.units[next]
	if s.tokens[b.from].hyphened && a.typ == Untyped && b.typ == Untyped {
		return next
	}
	if a.typ == Count && first == last { // the number of a house
		if s.tokens[a.from].sign&figures != 0 && l.capitalised(s, b) && !l.familiar(s, b) && (b.to-b.from > 1 || next+1 < len(s.units) && l.capitalised(s, s.units[next+1])) {
			return next
		}
		return 0
	}
	if !l.open(s, a) && !(s.tokens[a.from].opening && a.content && !a.verb && l.capitalised(s, b) && a.name) {
		return 0
	}
	if l.open(s, b) {
		if l.capitalised(s, a) != l.capitalised(s, b) && !s.tokens[a.from].opening {
			return 0
		}
		if l.familiar(s, b) && (l.familiar(s, a) || next+1 == len(s.units) || !l.open(s, s.units[next+1])) {
			return 0
		}
		return next
	}
	for next < len(s.units) && next-last <= 2 && bridges(s.tokens[s.units[next].from].word) && !s.units[next].content && s.units[next].typ == Untyped {
		next++
	}
	if next > last+1 && next < len(s.units) && l.open(s, s.units[next]) && !l.familiar(s, s.units[next]) && !(first == last && l.familiar(s, a)) &&
		(l.capitalised(s, a) || s.tokens[a.from].opening) == l.capitalised(s, s.units[next]) {
		return next
	}
	return 0
}

func bridges(w *word) bool {
	return w.text == "of" || w.text == "the" || w.text == "&" || w.text == "and" || w.text == "'"
}

func (l *lexicon) capitalised(s *sentence, u unit) bool {
	return s.tokens[u.from].capital && (u.typ == Untyped || u.to-u.from == 1 && u.typ != Date)
}

// open reports whether a unit may be part of something longer.
func (l *lexicon) open(s *sentence, u unit) bool {
	t := s.tokens[u.from]
	switch {
	case l.capitalised(s, u):
		return true
	case !u.content || u.verb:
		return false
	}
	return u.name || t.said < l.rare && t.share(english.Adverb) < 0.5
}

// familiar reports whether a unit is a name in its own right.
func (l *lexicon) familiar(s *sentence, u unit) bool {
	return u.name && l.alone[u.key] >= 2 && 4*l.alone[u.key] >= l.named[u.key] && (s.tokens[u.to-1].name || !s.tokens[u.to-1].content())
}

// isParticiplePhrase is true of two words that act as one adjective: "highly rated".
func isParticiplePhrase(tokens []token) bool {
	return len(tokens) > 1 && tokens[0].content() && tokens[1].content() && strings.HasSuffix(tokens[1].text, "ed") &&
		tokens[1].share(english.Verb) > 0 && strings.HasSuffix(tokens[0].text, "ly") && tokens[0].share(english.Adverb) > 0
}
