package frame

import (
	_ "embed"
	"strconv"
	"strings"
	"sync"
)

// lexiconText has a line for each form; its header describes the columns.
//
//go:embed lexicon.tsv
var lexiconText string

// A node is a form of the lexicon, or the first words of longer ones. Its
// strings point into lexiconText.
type node struct {
	filler    string // the target: the form, less a preposition that only selects the frame
	frame     string // empty: only the beginning of longer forms
	details   string // the remaining columns, parsed by Lookup alone
	selected  bool   // the last word is such a preposition
	generic   bool   // a function word or a formula, which need not have a frame
	continues bool   // a longer form begins with these words
}

// lexicon is built on first use, so that a query that tags nothing pays nothing.
var lexicon = sync.OnceValue(func() map[string]*node {
	lines := strings.Count(lexiconText, "\n")
	nodes := make(map[string]*node, lines+lines/8)
	spare := make([]node, 0, lines+lines/8) // one allocation for nearly all nodes
	at := func(words string) *node {
		n := nodes[words]
		if n == nil {
			spare = append(spare, node{})
			n = &spare[len(spare)-1]
			nodes[words] = n
		}
		return n
	}
	for line := range strings.Lines(lexiconText) {
		if line[0] == '#' {
			continue
		}
		line, generic := strings.CutPrefix(line, "~")
		form, rest, _ := strings.Cut(line, "\t")
		filler, preposition, selected := strings.Cut(form, " +")
		if selected {
			form = filler + " " + preposition
		}
		n := at(form)
		n.filler, n.selected, n.generic = filler, selected, generic
		n.frame, n.details, _ = strings.Cut(rest, "\t")
		for i := range len(form) {
			if form[i] == ' ' {
				at(form[:i]).continues = true
			}
		}
	}
	return nodes
})

// An Entry is what FrameNet knows of a word or phrase.
type Entry struct {
	Frame string // the one that it evokes most often
	Lemma string // in that frame: "go" for "went"

	// Its shares of each part of speech in FrameNet's running text, where each
	// that FrameNet lists for it counts once more. They add up to 1, or to 0 for
	// a number or an idiom.
	Noun, Verb, Adjective, Adverb float64
}

// Lookup finds a word or phrase, inflected or not, given in lower case with a
// space between its words. Function words and formulae are not found.
func Lookup(phrase string) (Entry, bool) {
	n := lexicon()[phrase]
	if n == nil || n.frame == "" || n.selected || n.generic {
		return Entry{}, false
	}
	lemma, weights, _ := strings.Cut(n.details, "\t")
	if lemma == "" {
		lemma = n.filler
	}
	var shares [4]float64
	var total float64
	for i, field := range strings.Fields(weights) {
		weight, _ := strconv.Atoi(field) // a test checks every line
		shares[i] = float64(weight)
		total += shares[i]
	}
	total = max(total, 1)
	return Entry{n.frame, lemma, shares[0] / total, shares[1] / total, shares[2] / total, shares[3] / total}, true
}
