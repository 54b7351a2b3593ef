package eval

import (
	"errors"
	"fmt"
	"slices"

	"slotd/speech"
)

// A Corpus is labelled calls. It never changes.
type Corpus struct {
	utterances []speech.Utterance
	labels     []label // one for each utterance
	calls      int
}

// A label is what the corpus's authors say of one turn.
type label struct {
	call     int    // counted from 0, in order of first appearance
	text     string // as in the file: labels are compared with what their authors saw
	slots    []speech.SlotValue
	requests []string
}

// An Induced is what a model made of a corpus's utterances.
type Induced struct {
	Ranking  []string             // the slots' names, best first
	Mentions [][]speech.SlotValue // of each utterance, in the corpus's order
}

// Utterances is all that a model may see. The caller must not change it.
func (c *Corpus) Utterances() []speech.Utterance { return c.utterances }

// newCorpus numbers the calls. A turn without one is a call of its own.
func newCorpus(utterances []speech.Utterance, labels []label) *Corpus {
	c, numbers := &Corpus{utterances: utterances, labels: labels}, map[string]int{}
	for i, u := range utterances {
		number, seen := numbers[u.Call]
		if !seen || u.Call == "" {
			number, numbers[u.Call] = c.calls, c.calls
			c.calls++
		}
		labels[i].call = number
	}
	return c
}

// Split parts the calls that begin within the first so many turns from the rest.
func (c *Corpus) Split(turns int) (first, rest *Corpus, err error) {
	last := -1
	for _, l := range c.labels[:max(0, min(turns, len(c.labels)))] {
		last = max(last, l.call)
	}
	if last < 0 || last == c.calls-1 {
		return nil, nil, fmt.Errorf("splitting %d turns after %d leaves one part without a call", len(c.labels), turns)
	}
	part := func(isFirst bool) *Corpus {
		var utterances []speech.Utterance
		var labels []label
		for i, l := range c.labels {
			if l.call <= last == isFirst {
				utterances, labels = append(utterances, c.utterances[i]), append(labels, l)
			}
		}
		return newCorpus(utterances, labels)
	}
	return part(true), part(false), nil
}

// checkApart refuses a development part that has some of the test part in it.
func checkApart(development, test *Corpus) error {
	tested := test.namedCalls()
	for call, said := range development.namedCalls() {
		// An id alone proves nothing, since each file may number its calls from 1.
		if other, has := tested[call]; has && slices.Equal(said, other) {
			return errOverlap
		}
	}
	same := func(a, b speech.Utterance) bool { return a.Call == b.Call && a.Text == b.Text }
	if slices.EqualFunc(development.utterances, test.utterances, same) { // one file, with or without ids, given twice
		return errOverlap
	}
	return nil
}

var errOverlap = errors.New("the development part has calls of the test part; keep the two apart")

// namedCalls gives what was said in each call that has an id.
func (c *Corpus) namedCalls() map[string][]string {
	said := map[string][]string{}
	for _, u := range c.utterances {
		if u.Call != "" {
			said[u.Call] = append(said[u.Call], u.Text)
		}
	}
	return said
}
