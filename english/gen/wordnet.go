package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// parts are WordNet's parts of speech, in the order of english.Part.
var parts = [...]string{"noun", "verb", "adj", "adv"}

type wordNet struct {
	lemmas map[string]*lemma
	nouns  map[string]*synset
}

type lemma struct {
	uses        [len(parts)]int // in WordNet's tagged texts, and one for each part that it can be
	capitalised int             // of those uses
	nouns       []*synset       // commonest first
	base        string          // of an irregular form
}

type synset struct {
	id, parent string
	words      []string
	general    bool // it has hyponyms or instances
	species    bool
}

// A sense is one line of index.sense.
type sense struct {
	word, synset     string
	part, rank, uses int
}

func readWordNet(folder string) (*wordNet, error) {
	files := map[string][][]string{}
	names := []string{"index.sense"}
	for _, part := range parts {
		names = append(names, "data."+part, part+".exc")
	}
	for _, name := range names {
		text, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			return nil, fmt.Errorf("read WordNet: %w", err)
		}
		for line := range strings.Lines(string(text)) {
			if line[0] != ' ' { // the licence is indented
				files[name] = append(files[name], strings.Fields(line))
			}
		}
	}
	var synsets [len(parts)]map[string]*synset
	for i, part := range parts {
		synsets[i] = parseSynsets(files["data."+part])
	}
	net := &wordNet{lemmas: map[string]*lemma{}, nouns: synsets[0]}
	for _, s := range parseSenses(files["index.sense"]) {
		net.addSense(s, synsets[s.part][s.synset])
	}
	for i, part := range parts {
		for _, fields := range files[part+".exc"] {
			net.addIrregular(spell(fields[0]), spell(fields[1]), i)
		}
	}
	return net, nil
}

func parseSynsets(lines [][]string) map[string]*synset {
	const animals, plants = "05", "20" // lexicographer files
	synsets := map[string]*synset{}
	for _, fields := range lines {
		s := &synset{id: fields[0], species: fields[1] == animals || fields[1] == plants}
		words, _ := strconv.ParseInt(fields[3], 16, 0)
		for i := range int(words) {
			word, _, _ := strings.Cut(fields[4+2*i], "(")
			s.words = append(s.words, word)
		}
		for pointers := fields[5+2*words:]; len(pointers) > 4 && pointers[0] != "|"; pointers = pointers[4:] {
			switch pointers[0] {
			case "@", "@i":
				s.parent = cmp.Or(s.parent, pointers[1])
			case "~", "~i":
				s.general = true
			}
		}
		synsets[s.id] = s
	}
	return synsets
}

func parseSenses(lines [][]string) []sense {
	var senses []sense
	for _, fields := range lines {
		word, key, _ := strings.Cut(fields[0], "%")
		s := sense{word: word, synset: fields[1], part: int(key[0] - '1')}
		if s.part == len(parts) { // a satellite adjective
			s.part = 2
		}
		s.rank, _ = strconv.Atoi(fields[2])
		s.uses, _ = strconv.Atoi(fields[3])
		senses = append(senses, s)
	}
	slices.SortStableFunc(senses, func(a, b sense) int { return a.rank - b.rank })
	return senses
}

func (n *wordNet) addSense(s sense, set *synset) {
	l := n.lemma(spell(s.word))
	if l.uses[s.part] == 0 {
		s.uses++
	}
	l.uses[s.part] += s.uses
	if !slices.Contains(set.words, s.word) {
		l.capitalised += s.uses
	}
	if s.part == 0 {
		l.nouns = append(l.nouns, set)
	}
}

func (n *wordNet) addIrregular(form, base string, part int) {
	from := n.lemmas[base]
	if from == nil || form == base {
		return
	}
	l := n.lemma(form)
	if from.uses[part] > slices.Max(l.uses[:]) {
		l.base = base
	}
	l.uses[part] += (from.uses[part] + 3) / 4 // a form has a share of its word's uses
	if part == 0 && len(l.nouns) == 0 {
		l.nouns = from.nouns
	}
}

func (n *wordNet) lemma(spelling string) *lemma {
	if n.lemmas[spelling] == nil {
		n.lemmas[spelling] = &lemma{}
	}
	return n.lemmas[spelling]
}

var separators = strings.NewReplacer("_", " ", "-", " ", ".", "", "'s", "")

// spell gives a word as its tokens: "St._John's" is "st john".
func spell(word string) string { return separators.Replace(strings.ToLower(word)) }
