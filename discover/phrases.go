package discover

import (
	"slices"

	"slotd/english"
)

const longestPhrase = 7 // tokens

// learnLexicon finds the phrases of the corpus, and leaves it cut into units.
func (m *Model) learnLexicon(c *corpus) {
	const rounds = 3 // each can double a phrase's length
	l := &lexicon{phrases: map[key]bool{}, regions: map[key]bool{}, counted: countedNouns(c)}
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
		tokens                           []token
		compound, proper, goesOn, region bool
		count                            int
	}
	findings, words := map[key]*finding{}, map[key]int{}
	lookUp := func(tokens []token) *finding {
		k := phraseKey(tokens)
		if findings[k] == nil {
			text, last := spell(tokens), tokens[len(tokens)-1]
			entry, listed := english.Lookup(text)
			compound := listed && len(tokens) > 1 && last.content() && last.sign&^clockUnit == 0
			findings[k] = &finding{tokens: tokens, compound: compound, proper: entry.Proper, region: compound && regionOf(entry) != noRegion, goesOn: english.BeginsCompound(text)}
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
		if f.compound && f.count > 0 && (f.proper || !free && !twoThings(f.tokens)) {
			l.add(f.tokens)
			if f.region {
				l.regions[phraseKey(f.tokens)] = true
			}
		}
	}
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

// twoThings is true of two common nouns that callers often say each by itself: "train ticket".
func twoThings(tokens []token) bool {
	const fewest, often = 10, 0.1
	return len(tokens) == 2 && !slices.ContainsFunc(tokens, func(t token) bool {
		return t.name || t.alone < fewest || ratio(t.alone, t.said) < often || t.share(english.Noun) < 0.1
	})
}
