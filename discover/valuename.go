package discover

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"slotd/english"
)

// votes says how much speaks for each noun as the name of a class.
type votes map[string]float64

// A naming is what a class of words might be called.
type naming struct {
	nouns    votes  // each as far as it is near the values in meaning
	suffix   string // for a noun that the values are names of: "restaurant name"
	fallback string
}

// nameValues lets nouns compete to name a class of words: those beside its values, those
// of the prompts that they answer, and the kinds that the dictionary gives them.
func (m *Model) nameValues(mentions []instance, usual map[string]float64) naming {
	const (
		enough          = 300
		few, convincing = 0.15, 0.015 // a noun's votes, and those as far as it fits
		fewer, fitting  = 0.04, 0.25  // if none has those: its votes, and how well it must fit
	)
	all := nounVotes(mentions, usual)
	look := lookAt(mentions[:min(len(mentions), enough)])
	if name := look.plainName(); name != "" {
		return naming{fallback: name}
	}
	var centre vector
	for _, v := range look.values.ranked() {
		centre = centre.plus(math.Sqrt(float64(look.values[v])), m.meanings.of(v))
	}
	centre = centre.unit()
	// Without vectors, the votes decide alone.
	fit := func(noun string) float64 {
		return math.Pow(max(0, centre.dot(m.meanings.of(noun))), 1.5) + 0.1*float64(count(centre == nil))
	}
	kinds, wider := kindVotes(look.heads)
	all.add(kinds)
	wider.add(frameVotes(mentions[:look.mentions]))
	n := naming{nouns: votes{}, fallback: look.values.top()}
	for noun, vote := range all {
		if vote >= few && vote*fit(noun) >= convincing {
			n.nouns[noun] = vote * fit(noun)
		}
	}
	if look.mostly(look.names) {
		n.fallback = m.sortOfName(look, centre)
	} else if len(n.nouns) == 0 {
		all.add(wider)
		for noun, share := range usual {
			all[noun] += min(share, 2*fewer)
		}
		for noun, vote := range all {
			if vote >= fewer && fit(noun) >= fitting {
				n.nouns[noun] = math.Sqrt(vote) * fit(noun) * fit(noun)
			}
		}
	}
	if 4*look.unlisted > 3*look.mentions && len(look.values) > 10 && len(kinds) == 0 && 2*look.located < look.mentions {
		n.suffix = " name"
	}
	return n
}

func (v votes) add(more votes) {
	for noun, vote := range more {
		v[noun] += vote
	}
}

// choices lists the names, best first. It leaves out a noun on which another class has a far stronger claim.
func (n naming) choices(strongest votes) []string {
	const far = 5
	var names []string
	for _, noun := range slices.SortedFunc(maps.Keys(n.nouns), func(a, b string) int { return cmp.Or(cmp.Compare(n.nouns[b], n.nouns[a]), cmp.Compare(a, b)) }) {
		if far*n.nouns[noun] > strongest[noun] {
			names = append(names, strings.TrimSuffix(noun, n.suffix)+n.suffix)
		}
	}
	return append(names, n.fallback)
}

// looks counts how the mentions of a class look.
type looks struct {
	values, heads tally[string]
	mentions      int

	// Those that are:
	names, unlisted  int // names, and names that the dictionary lacks
	titles           int // names made of ordinary words
	located          int // after "in" or "near"
	parties, streets int
}

func lookAt(mentions []instance) *looks {
	l := &looks{values: tally[string]{}, heads: tally[string]{}, mentions: len(mentions)}
	for _, at := range mentions {
		s := at.turn.said
		u := s.units[at.from]
		head := spell(s.of(u))
		l.values[at.value]++
		l.heads[head]++
		l.parties += count(u.form == partyForm)
		l.streets += count(u.form == addressForm)
		if _, listed := english.Lookup(head); u.name && (!listed || s.first(at.from).share(english.Adjective) < 0.4) {
			l.names++
			l.unlisted += count(!listed)
			l.titles += count(!slices.ContainsFunc(s.of(u), func(t token) bool { return t.content() && !t.ordinary() }))
			l.located += count(s.first(at.from-1).text == "in" || s.first(at.from-1).text == "near")
		}
	}
	return l
}

func (l *looks) mostly(n int) bool { return 2*n > l.mentions }

// plainName gives the name of a class whose looks leave no doubt, or nothing.
func (l *looks) plainName() string {
	switch top := l.values.top(); {
	case 4*l.values[top] > 3*l.mentions:
		return top
	case l.mostly(l.parties):
		return "party"
	case l.mostly(l.streets):
		return "street address"
	}
	return ""
}

// sortOfName tells titles, places and people apart by their looks and by examples of each, and calls the rest "name".
func (m *Model) sortOfName(look *looks, centre vector) string {
	const like, clearly = 0.35, 0.1
	person, place := centre.dot(m.meanings.of("john mary david sarah")), centre.dot(m.meanings.of("springfield bristol richmond township"))
	switch {
	case look.mostly(look.titles):
		return "title"
	case 4*look.located > look.mentions || place > max(like, person):
		return "place"
	case person > max(like, place+clearly):
		return "person"
	}
	return "name"
}

// nounVotes weighs the nouns that follow or end the values, and those that their prompts have more often than usual.
func nounVotes(mentions []instance, usual map[string]float64) votes {
	each, adjectives := ratio(1, len(mentions)), 0
	near, prompted, said := votes{}, votes{}, map[string]int{}
	for _, at := range mentions {
		s := at.turn.said
		adjectives += count(s.first(at.from).ordinary() && s.first(at.from).mostly(english.Adjective) || isParticiplePhrase(s.of(s.units[at.from])))
		if noun := s.nounAt(at.to); noun != "" && !s.last(at.to-1).possessive {
			near[noun] += each
			said[noun] = s.first(at.to).said
		}
		if noun := s.nounBefore(at.from); noun != "" && s.units[at.from].name {
			near[noun] += each
		}
		if head := s.last(at.to - 1); strings.Contains(at.value, " ") && head.ordinary() && head.mostly(english.Noun) {
			near[head.singular()] += each
		}
		for _, noun := range askedNouns(at.turn.prompt) {
			prompted[noun] += each
		}
	}
	// A noun that follows much else, as "restaurant" follows cuisines and prices, says less.
	for noun, n := range said {
		near[noun] *= min(1, 2*near[noun]*ratio(len(mentions), n))
	}
	// The noun after an adjective is what it describes, as in "cheap hotel", unless a prompt asks with it.
	all := votes{}
	for noun, share := range near {
		all[noun] = share * (1 - 0.8*ratio(adjectives, len(mentions)))
	}
	for noun, share := range prompted {
		all[noun] += 2*max(0, share-usual[noun]) + math.Sqrt(near[noun]*max(0, share-usual[noun]))
	}
	if 2*adjectives > len(mentions) { // they are values of a quality, which no object is
		maps.DeleteFunc(all, func(noun string, _ float64) bool { return isObject(noun) })
	}
	return all
}

// kindVotes weighs the kinds that most of the values fall under. Narrow kinds with everyday names count most.
// The wider votes are for any kind that some fall under.
func kindVotes(values tally[string]) (kinds, wider votes) {
	const (
		most, some = 0.35, 0.15
		vague      = 5 // a kind with no more above it is "object" or "abstraction"
		narrow     = 10
		everyday   = 16 // uses, as english.Entry has them
	)
	covered, members, total := map[english.Kind]float64{}, tally[english.Kind]{}, 0.0
	for _, v := range values.ranked() {
		weight := math.Sqrt(float64(values[v]))
		entry, listed := english.Lookup(v)
		total += weight * (1 + 2*float64(count(listed))) / 3 // a word that the dictionary lacks speaks little against a kind
		if entry.Share[english.Noun] >= 0.2 {
			for _, kind := range kindsOf(entry) {
				covered[kind] += weight
				members[kind]++
			}
		}
	}
	kinds, wider = votes{}, votes{}
	for kind, weight := range covered {
		if members[kind] < min(2, len(values)) { // one common value does not speak for all
			continue
		}
		name := kind.Name()
		name = name[strings.LastIndexByte(name, ' ')+1:]
		if weight >= some*total {
			wider[name] = max(wider[name], weight/total)
		}
		if depth := len(slices.Collect(kind.Lineage())); weight >= most*total && (depth > vague || name == "person") {
			entry, _ := english.Lookup(name)
			narrowness := min(1, ratio(depth, narrow))
			kinds[name] = max(kinds[name], weight/total*narrowness*narrowness*min(1, float64(entry.Uses)/everyday))
		}
	}
	return kinds, wider
}

// frameVotes weighs the frame that most mentions evoke, if there is one.
func frameVotes(mentions []instance) votes {
	const weight = 0.5 // FrameNet's names are seldom those that a maintainer would choose
	frames := tally[string]{}
	for _, at := range mentions {
		for _, name := range framesOf(at.value, at.turn.Utterance) {
			frames[name]++
		}
	}
	top := frames.top()
	if 2*frames[top] < len(mentions) || strings.ContainsAny(top, "_.") {
		return nil
	}
	return votes{strings.ToLower(top): weight * ratio(frames[top], len(mentions))}
}

// kindsOf lists all that a noun falls under in any of its senses, each once.
func kindsOf(entry english.Entry) []english.Kind {
	var kinds []english.Kind
	for _, sense := range entry.Kinds {
		kinds = slices.AppendSeq(kinds, sense.Lineage())
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

// nounAt gives unit i in the singular if it is a common noun, and else nothing.
func (s *sentence) nounAt(i int) string {
	if i < 0 || i >= len(s.units) {
		return ""
	}
	u, head := s.units[i], s.last(i)
	if !u.content || u.verb || u.name || head.share(english.Noun) < 0.3 || head.has(sortOf) {
		return ""
	}
	return strings.TrimSuffix(spell(s.of(u)), head.bare()) + head.singular()
}

// nounBefore gives the noun that introduces unit i, as in "the song Jolene" and "a song called Jolene", or nothing.
func (s *sentence) nounBefore(i int) string {
	if w := s.first(i - 1).text; w == "called" || w == "named" || w == "titled" {
		i--
	}
	return s.nounAt(i - 1)
}

// askedNouns lists the nouns of the question of a prompt, which may be nil.
func askedNouns(prompt *sentence) []string {
	if prompt == nil {
		return nil
	}
	var nouns []string
	from, to := prompt.question()
	for i, u := range prompt.units {
		if u.from < from || u.from >= to {
			continue
		}
		if noun := prompt.nounAt(i); noun != "" && !slices.Contains(nouns, noun) {
			nouns = append(nouns, noun)
		}
	}
	return nouns
}

// promptNouns gives the share of turns whose prompt asks with each noun.
func promptNouns(c *corpus) map[string]float64 {
	const enough = 4000
	shares := map[string]float64{}
	turns := c.turns[:min(len(c.turns), enough)]
	for _, t := range turns {
		for _, noun := range askedNouns(t.prompt) {
			shares[noun] += ratio(1, len(turns))
		}
	}
	return shares
}
