package discover

import (
	"math"

	"slotd/english"
)

const longestPhrase = 7 // tokens

// learnLexicon finds the phrases of the corpus, and leaves it cut into units.
func (m *Model) learnLexicon(c *corpus) {
	const rounds = 3 // each can double a phrase's length
	l := &lexicon{phrases: map[key]bool{}, counted: countedNouns(c)}
	each := func(do func(*sentence)) { inParallel(len(c.sentences), func(i int) { do(c.sentences[i]) }) }
	l.addCompounds(c.sentences)
	for range rounds {
		each(l.cut)
		l.addCollocations(c, &m.p)
	}
	each(l.cut)
	l.learnHabits(c, &m.p)
	each(l.joinRuns)
	l.addCapitalised(c.sentences)
	each(l.segment)
	m.lexicon = l
}

func (l *lexicon) add(tokens []token) {
	if len(tokens) <= longestPhrase {
		l.phrases[phraseKey(tokens)] = true
		tokens[0].longest = max(tokens[0].longest, len(tokens))
	}
}

// addCompounds adds the dictionary's compounds that occur: "living room", "new york".
func (l *lexicon) addCompounds(sentences []*sentence) {
	type finding struct {
		tokens                   []token
		compound, proper, goesOn bool
		count                    int
	}
	findings, words := map[key]*finding{}, map[key]int{}
	lookUp := func(tokens []token) *finding {
		k := phraseKey(tokens)
		if findings[k] == nil {
			text, last := spell(tokens), tokens[len(tokens)-1]
			entry, listed := english.Lookup(text)
			compound := listed && len(tokens) > 1 && last.content() && last.sign&^clockUnit == 0
			findings[k] = &finding{tokens: tokens, compound: compound, proper: entry.Proper, goesOn: english.BeginsCompound(text)}
		}
		return findings[k]
	}
	for _, s := range sentences {
		for i, first := range s.tokens {
			if !first.content() {
				continue
			}
			words[first.stem]++
			for end, goesOn := i+1, !first.verb && first.sign&^ordinal == 0; goesOn && end <= len(s.tokens); end++ {
				f := lookUp(s.tokens[i:end])
				f.count++
				goesOn = f.goesOn
			}
		}
	}
	for _, f := range findings {
		// A free modifier of a much commoner noun is a value, and what that is of: "nonstop flight".
		modifier, noun := words[f.tokens[0].stem], words[f.tokens[len(f.tokens)-1].stem]
		free := modifier >= 20 && 4*f.count < 3*modifier && noun > 5*modifier
		if f.compound && f.count > 0 && (f.proper || !free) {
			l.add(f.tokens)
		}
	}
}

// A pairing is two neighbouring units, which may be a phrase.
type pairing struct {
	tokens      []token
	left, right key
	count       int
	linked      bool // by linking words, or as verb and object
	adjective   bool // a common one before a common noun, which may be one of several free choices
	modifier    bool // an ordinary word before a name: "premium economy"
}

// addCollocations joins neighbouring units that are seldom found apart.
func (l *lexicon) addCollocations(c *corpus, p *Params) {
	const (
		doubt    = 1.2 // sightings put down to chance
		repeated = 10
		bound    = 0.8 // the share of a modifier's uses that one name must have
	)
	counts, pairings := map[key]int{}, map[key]*pairing{}
	for _, s := range c.sentences {
		// A text that many callers repeat is one way of speaking, but no accident.
		weight := 1 + 2*count(s.times >= repeated)
		for i, u := range s.units {
			left := u.key
			if u.typ == Count { // "one way"
				left = s.first(i).key
			} else if !u.content {
				continue
			}
			counts[left] += weight
			j := l.partner(s, i)
			if j == 0 {
				continue
			}
			tokens := s.tokens[u.from:s.units[j].to]
			k := phraseKey(tokens)
			if pairings[k] == nil {
				linked := j > i+1 || u.verb
				modifier := !linked && u.content && s.last(i).ordinary() && s.units[j].name
				adjective := !u.name && !s.units[j].name && s.last(i).mostly(english.Adjective)
				pairings[k] = &pairing{tokens: tokens, left: left, right: s.units[j].key, linked: linked, adjective: adjective, modifier: modifier}
			}
			pairings[k].count += weight
		}
	}
	for _, pair := range pairings {
		together, left, right := float64(pair.count)-doubt, float64(counts[pair.left]), float64(counts[pair.right])
		glue := p.Glue
		if pair.linked {
			glue = p.LinkedGlue
		}
		if pair.count >= fewestMentions && c.writtenAsOne(pair.tokens) {
			l.add(pair.tokens)
		}
		if pair.adjective && together < bound*min(left, right) {
			continue
		}
		if together >= glue*math.Sqrt(left*right) || pair.modifier && together >= bound*left {
			l.add(pair.tokens)
		}
	}
}

// writtenAsOne is true of two words that callers also write as one: "guest house".
func (c *corpus) writtenAsOne(tokens []token) bool {
	if len(tokens) != 2 {
		return false
	}
	w := c.words[tokens[0].text+tokens[1].text]
	return w != nil && w.said >= fewestMentions
}

// partner gives the unit with which unit i could make a phrase, or 0.
func (l *lexicon) partner(s *sentence, i int) int {
	j := i + 1
	if words, next := (runs{l, s}).bridge(i); words != nil && s.units[i].content {
		j = next
	}
	switch {
	case j == len(s.units) || !s.units[j].content || s.units[j].verb:
	case isParticiplePhrase(s.of(s.units[i])): // an adjective already
	case s.units[i].typ == Count && l.counted[s.first(j).stem]: // "four stars"
	case s.tokens[s.units[i].from].capital && !s.last(j).capital && !s.units[j].name: // "Spanish subtitles"
	default:
		return j
	}
	return 0
}

// addCapitalised adds the runs that have capitals as a rule, so that they are known without them too.
func (l *lexicon) addCapitalised(sentences []*sentence) {
	const usually = 0.25 // low, since many callers never type a capital
	type run struct {
		tokens               []token
		capitalised, written int
	}
	found, firstPairs := map[key]*run{}, map[key]bool{}
	for _, s := range sentences {
		for i, u := range s.units {
			if tokens := s.of(u); u.content && len(tokens) > 1 && s.last(i).capital && s.first(i).content() {
				if found[u.key] == nil {
					found[u.key], firstPairs[phraseKey(tokens[:2])] = &run{tokens: tokens}, true
				}
				found[u.key].capitalised++
			}
		}
	}
	for _, s := range sentences {
		for i := 0; i+2 <= len(s.tokens); i++ {
			if !s.tokens[i].content() || !firstPairs[phraseKey(s.tokens[i:i+2])] {
				continue
			}
			for end := i + 2; end <= min(len(s.tokens), i+longestPhrase); end++ {
				if r := found[phraseKey(s.tokens[i:end])]; r != nil {
					r.written++
				}
			}
		}
	}
	for _, r := range found {
		if ratio(r.capitalised, r.written) >= usually {
			l.add(r.tokens)
		}
	}
}

// countedNouns finds the stems of the nouns that follow a number in the plural.
func countedNouns(c *corpus) map[key]bool {
	nouns := map[key]bool{}
	for _, s := range c.sentences {
		for i, t := range s.tokens {
			if before := wordAt(s.tokens, i-1); t.plural && !t.capital && before.sign&(figures|ones) != 0 && before.number != 1 {
				nouns[t.stem] = true
			}
		}
	}
	return nouns
}
