package discover

import (
	"math"
	"strings"

	"slotd/english"
)

const longestPhrase = 7 // tokens

// learnLexicon finds the phrases of the corpus, and leaves it cut into units.
func learnLexicon(c *corpus, p *Params) *lexicon {
	l := &lexicon{phrases: map[key]bool{}, alone: map[key]int{}, named: map[key]int{}, units: countedNouns(c), rare: int(p.RareWord)}
	sentences := c.sentences()
	l.addCompounds(sentences)
	for range 3 {
		for _, s := range sentences {
			l.cut(s)
		}
		l.addCollocations(sentences, p)
	}
	for _, s := range sentences {
		l.cut(s)
		l.countAlone(s)
	}
	for _, s := range sentences {
		l.joinRuns(s)
	}
	l.addCapitalised(sentences)
	for _, s := range sentences {
		l.segment(s)
	}
	return l
}

func (l *lexicon) add(tokens []token) {
	if len(tokens) <= longestPhrase {
		l.phrases[phraseKey(tokens)] = true
		tokens[0].longest = max(tokens[0].longest, len(tokens))
	}
}

// addCompounds adds the dictionary's compound nouns that occur: "living room", "new york".
func (l *lexicon) addCompounds(sentences []*sentence) {
	type verdict struct{ compound, goesOn bool }
	seen := map[key]verdict{}
	for _, s := range sentences {
		for i, first := range s.tokens {
			if !first.content() || first.sign&^ordinal != 0 {
				continue
			}
			for end := i + 1; end <= len(s.tokens); end++ {
				tokens := s.tokens[i:end]
				v, ok := seen[phraseKey(tokens)]
				if !ok {
					text := spell(tokens)
					v.goesOn = english.BeginsCompound(text)
					if len(tokens) > 1 && tokens[len(tokens)-1].content() && tokens[len(tokens)-1].sign == 0 {
						_, v.compound = english.Lookup(text)
					}
					seen[phraseKey(tokens)] = v
				}
				if v.compound && !isVerb(s.tokens, i) {
					l.add(tokens)
				}
				if !v.goesOn {
					break
				}
			}
		}
	}
}

// spell gives tokens in lower case with a space between each two, and no possessive endings.
func spell(tokens []token) string {
	if len(tokens) == 1 {
		return strings.TrimSuffix(tokens[0].text, "'s")
	}
	words := make([]string, len(tokens))
	for i, t := range tokens {
		words[i] = strings.TrimSuffix(t.text, "'s")
	}
	return strings.Join(words, " ")
}

// addCollocations joins neighbouring units that are seldom found apart.
func (l *lexicon) addCollocations(sentences []*sentence, p *Params) {
	type pair struct {
		tokens      []token
		left, right key
		count       int
		named       bool
		linked      bool
	}
	counts, pairs := map[key]int{}, map[key]*pair{}
	for _, s := range sentences {
		for i, a := range s.units {
			left := a.key
			if a.typ == Count { // "one way"
				left = s.tokens[a.from].key
			} else if !a.content {
				continue
			}
			counts[left]++
			j := i + 1
			for j < len(s.units) && j-i <= 2 && a.content && !s.units[j].content && s.units[j].typ == Untyped && s.tokens[s.units[j].from].use&link != 0 {
				j++
			}
			if j == len(s.units) || !s.units[j].content || s.units[j].verb {
				continue
			}
			b := s.units[j]
			if a.typ == Count && l.units[s.tokens[b.from].stem] {
				continue
			}
			tokens := s.tokens[a.from:b.to]
			k := phraseKey(tokens)
			if pairs[k] == nil {
				pairs[k] = &pair{tokens: tokens, left: left, right: b.key, named: b.name && a.content && !a.name, linked: j > i+1 || a.verb}
			}
			pairs[k].count++
		}
	}
	for _, pair := range pairs {
		left, right := float64(counts[pair.left]), float64(counts[pair.right])
		strength := (float64(pair.count) - p.PhraseDoubt) / math.Sqrt(left*right)
		needed := p.PhraseGlue
		if pair.linked {
			needed = p.LinkedGlue
		}
		if strength >= needed || pair.named && !pair.linked && float64(pair.count)-p.PhraseDoubt >= p.Bound*left {
			l.add(pair.tokens)
		}
	}
}

// countAlone notes the names of s that have nothing beside them to join.
func (l *lexicon) countAlone(s *sentence) {
	for i, u := range s.units {
		if u.name {
			l.named[u.key]++
		}
		if u.name && (i == 0 || !l.open(s, s.units[i-1])) && (i+1 == len(s.units) || !l.open(s, s.units[i+1])) {
			l.alone[u.key]++
		}
	}
}

// countedNouns finds the stems of the nouns that follow a number in the plural.
func countedNouns(c *corpus) map[key]bool {
	nouns := map[key]bool{}
	for _, s := range c.sentences() {
		for i, t := range s.tokens {
			if before := wordAt(s.tokens, i-1); before.sign&(figures|ones) != 0 && before.number != 1 && t.plural() && !t.capital {
				nouns[t.stem] = true
			}
		}
	}
	return nouns
}

// addCapitalised adds the runs that have capitals as a rule, so that they are known without them too.
func (l *lexicon) addCapitalised(sentences []*sentence) {
	const usually = 0.25 // low, since many callers never type a capital
	runs, capitalised := map[key][]token{}, map[key]int{}
	firstPairs := map[key]bool{}
	for _, s := range sentences {
		for _, u := range s.units {
			tokens := s.tokens[u.from:u.to]
			if u.content && !u.settled && len(tokens) > 1 && len(tokens) <= longestPhrase && tokens[len(tokens)-1].capital && tokens[0].content() {
				runs[u.key], firstPairs[phraseKey(tokens[:2])] = tokens, true
				capitalised[u.key]++
			}
		}
	}
	written := map[key]int{}
	for _, s := range sentences {
		for i := 0; i+2 <= len(s.tokens); i++ {
			if !s.tokens[i].content() || !firstPairs[phraseKey(s.tokens[i:i+2])] {
				continue
			}
			for end := i + 2; end <= min(len(s.tokens), i+longestPhrase); end++ {
				if k := phraseKey(s.tokens[i:end]); runs[k] != nil {
					written[k]++
				}
			}
		}
	}
	for k, tokens := range runs {
		if ratio(capitalised[k], written[k]) >= usually {
			l.add(tokens)
		}
	}
}
