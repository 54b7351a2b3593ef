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

// valueNames lists names for a class of words. The nouns that follow its values, those of the prompts
// that they answer and the kinds that the dictionary gives them compete, each as far as it is near in meaning.
func (m *Model) valueNames(mentions []instance, usual map[string]float64) []string {
	const enough, few, convincing = 300, 0.15, 0.015
	all := nounVotes(mentions, usual)
	mentions = mentions[:min(len(mentions), enough)]
	values, heads, names := tally[string]{}, tally[string]{}, 0
	for _, at := range mentions {
		s := at.turn.said
		values[at.value]++
		heads[spell(s.of(s.units[at.from]))]++
		names += count(s.units[at.from].name && s.first(at.from).share(english.Adjective) < 0.4)
	}
	if top := values.top(); 4*values[top] > 3*len(mentions) {
		return []string{top}
	}
	var centre vector
	for _, v := range values.ranked() {
		centre = centre.plus(math.Sqrt(float64(values[v])), m.meanings.of(v))
	}
	centre = centre.unit()
	kinds := kindVotes(heads)
	for kind, share := range kinds {
		all[kind] += share
	}
	for name, share := range frameVotes(mentions) {
		all[name] += share
	}
	for noun, vote := range all {
		// Without vectors, the votes decide alone.
		fit := math.Pow(max(0, centre.dot(m.meanings.of(noun))), 1.5) + 0.1*float64(count(centre == nil))
		if all[noun] *= fit; vote < few || all[noun] < convincing {
			delete(all, noun)
		}
	}
	choices := slices.SortedFunc(maps.Keys(all), func(a, b string) int { return cmp.Or(cmp.Compare(all[b], all[a]), cmp.Compare(a, b)) })
	if 2*names <= len(mentions) {
		return append(choices, values.top())
	}
	for i, noun := range choices {
		if kinds[noun] == 0 && noun != "name" && len(values) > 10 {
			choices[i] += " name"
		}
	}
	return append(choices, m.sortOfName(centre))
}

// sortOfName tells names of people from those of places by examples of each, and calls the rest "name".
func (m *Model) sortOfName(centre vector) string {
	const like = 0.35
	person, place := centre.dot(m.meanings.of("john mary david sarah")), centre.dot(m.meanings.of("springfield bristol richmond township"))
	switch {
	case max(person, place) < like:
		return "name"
	case person > place:
		return "person"
	}
	return "place"
}

// nounVotes weighs the nouns that follow or end the values, and those that their prompts have more often than usual.
func nounVotes(mentions []instance, usual map[string]float64) votes {
	each, adjectives := ratio(1, len(mentions)), 0
	near, prompted, said := votes{}, votes{}, map[string]int{}
	for _, at := range mentions {
		s := at.turn.said
		adjectives += count(s.first(at.from).ordinary() && s.first(at.from).mostly(english.Adjective))
		if noun := s.nounAt(at.to); noun != "" {
			near[noun] += each
			said[noun] = s.first(at.to).said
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
	return all
}

// kindVotes weighs the kinds that most of the values fall under. Narrow kinds with everyday names count most.
func kindVotes(values tally[string]) votes {
	const (
		most     = 0.35
		vague    = 5 // a kind with no more above it is "object" or "abstraction"
		narrow   = 10
		everyday = 16 // uses, as english.Entry has them
	)
	covered, total := map[english.Kind]float64{}, 0.0
	for _, v := range values.ranked() {
		weight := math.Sqrt(float64(values[v]))
		entry, listed := english.Lookup(v)
		total += weight * (1 + 2*float64(count(listed))) / 3 // a word that the dictionary lacks speaks little against a kind
		if entry.Share[english.Noun] >= 0.2 {
			for _, kind := range kindsOf(entry) {
				covered[kind] += weight
			}
		}
	}
	kinds := votes{}
	for kind, weight := range covered {
		name := kind.Name()
		name = name[strings.LastIndexByte(name, ' ')+1:]
		if depth := len(slices.Collect(kind.Lineage())); weight >= most*total && (depth > vague || name == "person") {
			entry, _ := english.Lookup(name)
			narrowness := min(1, ratio(depth, narrow))
			kinds[name] = max(kinds[name], weight/total*narrowness*narrowness*min(1, float64(entry.Uses)/everyday))
		}
	}
	return kinds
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
	if i >= len(s.units) {
		return ""
	}
	u, head := s.units[i], s.last(i)
	if !u.content || u.verb || u.name || head.share(english.Noun) < 0.3 || head.has(sortOf) {
		return ""
	}
	return strings.TrimSuffix(spell(s.of(u)), head.bare()) + head.singular()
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
