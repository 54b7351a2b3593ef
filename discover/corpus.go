package discover

import (
	"slices"

	"slotd/english"
	"slotd/speech"
)

// A corpus is the sample, read. Turns with the same text share one sentence.
type corpus struct {
	words vocabulary
	slips slips
	turns []turn
	calls int

	said      []*sentence // each distinct text of the callers
	system    []*sentence // each distinct prompt
	sentences []*sentence // both
}

// A turn is one utterance between the system's turns.
type turn struct {
	*speech.Utterance
	call          int
	said          *sentence
	prompt, reply *sentence // nil where the log has none
	asking        []key     // the prompt's cues
	spans         []span    // as far as they are known yet
}

func readCorpus(sample []speech.Call) *corpus {
	c := &corpus{words: vocabulary{}, calls: len(sample)}
	r := reader{met: c.words}
	var scratch sentence
	read := func(text string, seen map[string]*sentence, list *[]*sentence) *sentence {
		s := seen[text]
		if s == nil {
			r.read(&scratch, text)
			s = &sentence{text: text, tokens: slices.Clone(scratch.tokens)}
			seen[text], *list = s, append(*list, s)
		}
		return s
	}
	said, system := map[string]*sentence{}, map[string]*sentence{}
	for n, call := range sample {
		for i := range call {
			t := turn{Utterance: &call[i], call: n, said: read(call[i].Text, said, &c.said)}
			if t.Prompt != "" {
				t.prompt = read(t.Prompt, system, &c.system)
			}
			if i > 0 {
				c.turns[len(c.turns)-1].reply = t.prompt
			}
			c.turns = append(c.turns, t)
		}
	}
	c.sentences = slices.Concat(c.said, c.system)
	c.describeWords()
	c.markCarriers()
	c.slips = learnSlips(c.words)
	inParallel(len(c.sentences), func(i int) { c.sentences[i].parse() })
	inParallel(len(c.turns), func(i int) { c.turns[i].asking = appendPromptCues(nil, c.turns[i].prompt) })
	return c
}

// describeWords counts the words, and takes a word for a name if it mostly has a capital.
func (c *corpus) describeWords() {
	for _, t := range c.turns {
		t.said.times++
		for i, tok := range t.said.tokens {
			before, after := wordAt(t.said.tokens, i-1), wordAt(t.said.tokens, i+1)
			tok.alone += count(before.is(english.Determiner) && (!after.content() || after.sign != 0 || after.mostly(english.Verb)))
			tok.said++
		}
	}
	for _, w := range c.words {
		if one := c.words[w.singular()]; w.plural && one != nil && one.said > w.said {
			w.alone = max(w.alone, one.alone)
		}
	}
	lean := map[*word]int{}
	for _, s := range c.sentences {
		// Where nothing has a capital, the lack of one says nothing.
		cased := slices.ContainsFunc(s.tokens, func(t token) bool { return t.capital || t.opening })
		for _, t := range s.tokens {
			switch {
			case !t.content() || t.opening:
			case t.capital:
				lean[t.word]++
			case cased:
				lean[t.word]--
			}
		}
	}
	for w, n := range lean {
		if n > 0 {
			w.name, w.capitalised = true, true
		}
	}
}

// findSpans sets the spans of every turn to what find gives for it.
func (m *Model) findSpans(c *corpus, find func(*Tagger, *sentence) []span) {
	withWorkers(len(c.turns), func() func(int) {
		t := m.NewTagger()
		return func(i int) {
			turn := &c.turns[i]
			t.resume(turn)
			turn.spans = append(turn.spans[:0], find(t, turn.said)...)
		}
	})
}
