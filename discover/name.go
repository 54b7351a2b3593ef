package discover

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"slotd/english"
)

// nameSlots gives each slot a name of its own. Informed slots choose first, and then the best.
func (m *Model) nameSlots(c *corpus, dossiers []dossier) {
	usual := promptNouns(c)
	taken := map[string]bool{}
	name := func(i int) {
		d, slot := &dossiers[i], &m.slots[i]
		choices := m.namesFor(d.class, dossiers, usual)
		for j := range choices {
			if d.class.roles != nil {
				other := dossiers[d.class.slots[0]+d.class.slots[1]-i]
				choices[j] += " " + roleName(d.mentions, other.mentions)
			}
			choices[j] = identifier(choices[j])
		}
		if slot.Kind == Requested {
			choices = []string{choices[0], choices[0] + "_asked"}
		}
		free := slices.IndexFunc(choices, func(name string) bool { return !taken[name] })
		if free >= 0 {
			slot.Name = choices[free]
		}
		for n := 2; slot.Name == "" || taken[slot.Name]; n++ {
			slot.Name = choices[0] + "_" + strconv.Itoa(n)
		}
		taken[slot.Name] = true
	}
	for _, first := range []bool{true, false} {
		for i, slot := range m.slots {
			if (slot.Real && slot.Kind == Informed) == first {
				name(i)
			}
		}
	}
}

// identifier joins the words of text with underscores.
func identifier(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return cmp.Or(strings.Join(words, "_"), "slot")
}

// namesFor lists what a class might be called, best first. There is always one.
func (m *Model) namesFor(c *class, dossiers []dossier, usual map[string]float64) []string {
	mentions := dossiers[c.slots[0]].mentions
	if c.roles != nil {
		mentions = slices.Concat(mentions, dossiers[c.slots[1]].mentions)
	}
	switch {
	case c.topic != nil:
		return []string{requestName(mentions)}
	case c.noun != nil:
		return []string{countName(c.noun)}
	case c.typ != Untyped:
		return []string{c.typ.String()}
	}
	return m.valueNames(mentions, usual)
}

func countName(noun *word) string {
	if noun.person() {
		return "people"
	}
	if noun.plural() {
		return noun.text
	}
	return noun.text + "s"
}

// requestName is the commonest way of asking, and a noun if there is one.
func requestName(mentions []sighted) string {
	const nounBonus = 4
	names := tally[string]{}
	for _, at := range mentions {
		s := at.turn.said
		switch last := s.tokens[s.units[at.from].to-1]; {
		case last.use&sortOf != 0 && s.head(at.to).text == "of" && s.head(at.to+1).content():
			names[s.head(at.to+1).text+" type"] += nounBonus
		case strings.HasPrefix(last.text, "when"):
			names["time"]++
		case strings.HasPrefix(last.text, "where"):
			names["location"]++
		case last.text == "much":
			names["how much"]++
		case last.share(english.Noun) > 0.5:
			names[at.value] += nounBonus
		default:
			names[at.value]++
		}
	}
	return names.top()
}

// roleName is the word before a role's values that most sets it apart from the other role.
func roleName(own, other []sighted) string {
	here, there := cueWords(own), cueWords(other)
	best, highest := "other", 0.0
	for _, text := range here.ranked() {
		if lead := ratio(here[text], len(own)) - 2*ratio(there[text], len(other)); lead > highest {
			best, highest = text, lead
		}
	}
	return best
}

func cueWords(mentions []sighted) tally[string] {
	const reach = 4
	words := tally[string]{}
	for _, at := range mentions {
		s := at.turn.said
		from, to := max(0, at.from-reach), at.from
		if at.asked {
			from, to = at.to, at.clause.to
		}
		for i := to - 1; i >= from; i-- {
			w := s.head(i)
			switch u := s.units[i]; {
			case u.content && !u.name:
				words[w.entry.Lemma] += 2 // "return" says more than "on"
			case i >= to-2 && !u.content && w.use&article == 0 && w.is(english.Preposition|english.Determiner):
				words[w.text] += 2
			}
		}
	}
	return words
}

// nounsOf lists the noun phrases among some units.
func nounsOf(s *sentence, from, to int) []string {
	var nouns []string
	for _, u := range s.units[from:to] {
		if last := s.tokens[u.to-1]; u.content && !u.verb && !u.name && last.share(english.Noun) > 0.3 && last.use&sortOf == 0 {
			text := spell(s.tokens[u.from:u.to])
			if last.plural() {
				text = strings.TrimSuffix(text, last.text) + last.entry.Lemma
			}
			if !slices.Contains(nouns, text) {
				nouns = append(nouns, text)
			}
		}
	}
	return nouns
}

// askedNouns lists the nouns of a prompt's question.
func askedNouns(prompt *sentence) []string {
	question := prompt.question()
	if len(question) == 0 {
		return nil
	}
	at := func(t token) int {
		i, _ := slices.BinarySearchFunc(prompt.units, t.start, func(u unit, start int32) int { return int(prompt.tokens[u.from].start - start) })
		return i
	}
	return nounsOf(prompt, at(question[0]), min(len(prompt.units), at(question[len(question)-1])+1))
}

// promptNouns gives the share of turns whose prompt asks with each noun.
func promptNouns(c *corpus) map[string]float64 {
	const enough = 4000
	shares := map[string]float64{}
	turns := c.turns[:min(len(c.turns), enough)]
	for _, t := range turns {
		if t.prompt != nil {
			for _, noun := range askedNouns(t.prompt) {
				shares[noun] += 1 / float64(len(turns))
			}
		}
	}
	return shares
}

// valueNames weighs the nouns that follow the values, those of the prompts that
// they answer, and what the dictionary says that they are.
func (m *Model) valueNames(mentions []sighted, usual map[string]float64) []string {
	const enough, convincing = 300, 0.06
	mentions = mentions[:min(len(mentions), enough)]
	each := 1 / float64(len(mentions))
	votes, prompted := map[string]float64{}, map[string]float64{}
	values, names := tally[string]{}, 0
	for _, at := range mentions {
		s := at.turn.said
		values[at.value]++
		if s.units[at.from].name {
			names++
		}
		for _, noun := range nounsOf(s, at.to, min(at.to+1, len(s.units))) {
			votes[noun] += each
		}
		if u := s.units[at.to-1]; u.to-s.units[at.from].from > 1 && s.tokens[u.to-1].share(english.Noun) > 0.5 && !s.tokens[u.to-1].entry.Proper {
			votes[s.tokens[u.to-1].entry.Lemma] += each
		}
		if at.turn.prompt != nil {
			for _, noun := range askedNouns(at.turn.prompt) {
				prompted[noun] += each
			}
		}
	}
	for noun, share := range prompted {
		votes[noun] = math.Sqrt(votes[noun]*share) + votes[noun]/2 + 2*max(0, share-usual[noun])
	}
	var centre vector
	for _, v := range values.ranked() {
		centre = centre.plus(math.Sqrt(float64(values[v])), m.meanings.of(v))
	}
	centre = centre.unit()
	if kind, share := commonKind(values); kind != "" {
		votes[kind] += share
	}
	for noun := range votes {
		if votes[noun] *= 0.2 + max(0, centre.dot(m.meanings.of(noun))); votes[noun] < convincing {
			delete(votes, noun)
		}
	}
	choices := slices.SortedFunc(maps.Keys(votes), func(a, b string) int { return cmp.Or(cmp.Compare(votes[b], votes[a]), cmp.Compare(a, b)) })
	if top := values.top(); 2*names > len(mentions) {
		choices = append(choices, "name")
	} else if 2*values[top] > len(mentions) && len(choices) == 0 || 10*values[top] > 9*len(mentions) {
		choices = slices.Insert(choices, 0, top)
	}
	return append(choices, values.top())
}

// commonKind finds the narrowest kind of thing that most values are, and the share that are.
func commonKind(values tally[string]) (name string, share float64) {
	const most, vague = 0.4, 4 // a kind with fewer above it than this is "object" or "abstraction"
	covered := map[english.Kind]float64{}
	total := 0.0
	for _, v := range values.ranked() {
		weight := math.Sqrt(float64(values[v]))
		entry, _ := english.Lookup(v)
		if total += weight; entry.Share[english.Noun] < 0.2 {
			continue
		}
		var kinds []english.Kind
		for _, sense := range entry.Kinds {
			kinds = slices.AppendSeq(kinds, sense.Lineage())
		}
		slices.Sort(kinds)
		for _, kind := range slices.Compact(kinds) {
			covered[kind] += weight
		}
	}
	highest := 0.0
	for _, kind := range slices.Sorted(maps.Keys(covered)) {
		depth := len(slices.Collect(kind.Lineage()))
		if score := math.Sqrt(covered[kind]/total) * float64(depth); covered[kind] >= most*total && depth > vague && score > highest {
			highest, name, share = score, kind.Name(), covered[kind]/total
		}
	}
	return name[strings.LastIndexByte(name, ' ')+1:], share
}
