package discover

import (
	"slices"

	"slotd/english"
)

// habits is what the sample says of how names stand, for joining those that it does not have.
type habits struct {
	named   map[key]int // how often each name was said
	alone   map[key]int // and how often with nothing beside it to join
	between map[key]int // how often linking words stood between two capitals

	rare    int // a word said fewer times is rare
	minor   int // a noun said fewer times is no carrier word
	carrier int // linking words that stood between capitals this often part two values: "X to Y"
}

func (l *lexicon) learnHabits(c *corpus, p *Params) {
	const carrierShare = 0.005
	l.habits = habits{
		named: map[key]int{}, alone: map[key]int{}, between: map[key]int{},
		rare:    int(p.RareWord),
		minor:   int(p.MinorWord * float64(len(c.turns))),
		carrier: fewestMentions + int(carrierShare*float64(len(c.said))),
	}
	for _, s := range c.sentences {
		r := runs{l, s}
		for i, u := range s.units {
			if r.capital(i) {
				if words, next := r.bridge(i); words != nil && r.capital(next) {
					l.between[phraseKey(words)]++
				}
			}
			if u.name {
				l.named[u.key]++
				l.alone[u.key] += count(!r.open(i-1) && !r.open(i+1))
			}
		}
	}
}

// joinRuns makes one unit of neighbours that are too rare to be known as a
// phrase, but look like one: "Hotel of the Winds", "green bean casserole".
func (l *lexicon) joinRuns(s *sentence) {
	r, joined := runs{l, s}, s.units[:0]
	for i := 0; i < len(s.units); {
		u, last := s.units[i], i
		for next := r.continues(i, last); next > 0; next = r.continues(i, last) {
			last = next
		}
		if last > i {
			tokens := s.tokens[u.from:s.units[last].to]
			u = unit{key: phraseKey(tokens), from: u.from, to: s.units[last].to, content: true, name: isName(tokens)}
		}
		joined, i = append(joined, u), last+1
	}
	s.units = joined
}

// runs judges the units of one sentence, which its methods take by number.
type runs struct {
	*lexicon
	*sentence
}

// continues gives the unit with which the run from first to last goes on, or 0.
func (r runs) continues(first, last int) int {
	next := last + 1
	if next == len(r.units) {
		return 0
	}
	var joins bool
	switch a, b := r.units[last], r.units[next]; {
	case r.tokens[b.from].hyphened && a.typ == Untyped && b.typ == Untyped:
		joins = true
	case a.form != plainForm || b.form != plainForm:
	case a.typ != Untyped && first == last && !r.capital(last):
		joins = r.numbersName(last)
	case r.last(last).has(versus) && b.content || r.first(next).has(versus) && a.content:
		joins = true
	case !r.capital(next) && r.first(next).ordinary() && (a.name && r.last(last).possessive || first == last && r.familiar(last)):
		// The name is whole: "mary's office", "boston weekends".
	case r.addsNoun(first, last):
		joins = true
	case first == last && !r.open(last):
	case r.open(next):
		// A name that stands by itself elsewhere is not the end of another: "Raytown Arizona".
		unfinished := r.capital(last) && (!a.content || r.last(last).ordinary() && r.last(last).mostly(english.Adjective))
		ends := r.familiar(next) && !unfinished && (r.familiar(last) || !r.open(next+1))
		joins = r.sameCase(last, next) && !ends
	default:
		return r.acrossBridge(first, last)
	}
	return next * count(joins)
}

// numbersName is true of figures before an unfamiliar name of several words: "80s Dance Party".
func (r runs) numbersName(i int) bool {
	name := r.units[i+1]
	return r.first(i).sign&(figures|decade) != 0 && r.units[i].to == r.units[i].from+1 && r.capital(i+1) && !r.familiar(i+1) && (name.to-name.from > 1 || r.capital(i+2))
}

// addsNoun stands in for capitals: a rare word and a lesser noun are one name, as in "ecola park".
func (r runs) addsNoun(first, last int) bool {
	next := last + 1
	if !r.units[next].content || !r.units[last].content || r.tokens[r.units[next].from].capital {
		return false
	}
	return r.minorNoun(last) && r.strange(next) && (!r.last(last).isA(human) || !r.units[next].name) ||
		r.minorNoun(next) && !r.tokens[r.units[last].from].capital && (r.strange(first) || r.strange(last))
}

// acrossBridge gives the unit beyond the linking words after last, if the run goes on there, or 0.
func (r runs) acrossBridge(first, last int) int {
	words, next := r.bridge(last)
	// A capital on "The" or "How" shows a title, which may have any words in it.
	if opening := r.tokens[r.units[first].from]; words != nil && opening.capital && !opening.content() && r.capital(next) && r.first(next).ordinary() {
		return next
	}
	if words == nil || !r.open(next) || r.familiar(next) || first == last && r.familiar(last) {
		return 0
	}
	if r.capital(next) != (r.capital(last) || r.tokens[r.units[last].from].opening) {
		return 0
	}
	if len(words) == 1 && words[0].has(choice) && first == last && r.isOneName(last) && r.isOneName(next) && !r.open(next+1) {
		return 0 // "Sara and Jamie"
	}
	sure := !slices.ContainsFunc(words, func(t token) bool { return !t.has(sureLink) })
	title := r.capital(next) && r.between[phraseKey(words)] < r.carrier && (len(words) > 1 || r.last(last).ordinary() && r.first(next).ordinary())
	return next * count(sure || title)
}

// bridge gives the one or two linking words after unit i, and the unit after them. It gives nil if there are none.
func (r runs) bridge(i int) (words []token, next int) {
	next = i + 1
	for next-i <= 2 && r.first(next).has(link) && !r.units[next].content && r.units[next].typ == Untyped && !r.capital(next) {
		next++
	}
	if next == i+1 || next == len(r.units) {
		return nil, 0
	}
	return r.tokens[r.units[i].to:r.units[next].from], next
}

func (r runs) sameCase(a, b int) bool {
	return r.capital(a) == r.capital(b) || r.tokens[r.units[a].from].opening
}

// capital reports whether a unit has a capital that marks a name, as a date's does not.
func (r runs) capital(i int) bool {
	if i < 0 || i >= len(r.units) {
		return false
	}
	u := r.units[i]
	return r.tokens[u.from].capital && (u.typ == Untyped || u.to-u.from == 1 && u.typ != Date)
}

// open reports whether a unit may be part of something longer.
func (r runs) open(i int) bool {
	if i < 0 || i >= len(r.units) {
		return false
	}
	return r.capital(i) || r.units[i].name || r.isRare(i)
}

func (r runs) isRare(i int) bool {
	return r.units[i].content && !r.units[i].verb && r.first(i).said < r.rare && !r.first(i).mostly(english.Adverb)
}

// familiar reports whether a unit is a name in its own right. An ordinary word needs more proof.
func (r runs) familiar(i int) bool {
	const proof = 10
	u := r.units[i]
	if !u.name {
		return false
	}
	if u.to-u.from == 1 && r.first(i).region != noRegion || r.regions[u.key] {
		return true
	}
	alone, named := r.alone[u.key], r.named[u.key]
	if w := r.first(i); u.to-u.from == 1 && w.ordinary() && len(w.text) > 2 {
		return 2*alone >= named+proof
	}
	return alone >= 2 && 4*alone >= named
}

// isOneName reports whether a unit is a single word that can only be a name.
func (r runs) isOneName(i int) bool {
	u := r.units[i]
	return u.name && u.to-u.from == 1 && !r.last(i).ordinary()
}

func (r runs) strange(i int) bool { return r.isRare(i) && !r.familiar(i) && !r.last(i).possessive }

func (r runs) minorNoun(i int) bool {
	u, head := r.units[i], r.last(i)
	return !u.verb && !u.name && head.said < r.minor && !head.carrier && head.share(english.Noun) > 0.4 && head.sign == 0
}
