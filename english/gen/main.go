// Command gen writes the dictionary that package english embeds, from the
// database files of WordNet 3.1.
//
//	go run ./english/gen WORDNET_FOLDER english
package main

import (
	"fmt"
	"log"
	"maps"
	"math/bits"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const mostSenses = 3

var plainSpelling = regexp.MustCompile(`^[a-z]+( [a-z]+){0,3}$`)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: gen WORDNET_FOLDER OUTPUT_FOLDER")
	}
	net, err := readWordNet(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	kinds := kindTable{net: net, places: map[string]int{}}
	kinds.text.WriteString("\n") // so that place 0 means no kind
	var words strings.Builder
	for _, spelling := range slices.Sorted(maps.Keys(net.lemmas)) {
		if lemma := net.lemmas[spelling]; wanted(spelling, lemma) {
			words.WriteString(line(spelling, lemma, &kinds))
		}
	}
	for name, text := range map[string]string{"words.txt": words.String(), "kinds.txt": kinds.text.String()} {
		if err := os.WriteFile(filepath.Join(os.Args[2], name), []byte(text), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// wanted leaves out phrasal verbs, idioms and the long names of species.
func wanted(spelling string, l *lemma) bool {
	if !plainSpelling.MatchString(spelling) {
		return false
	}
	return !strings.Contains(spelling, " ") || l.capitalised > 0 && len(l.nouns) == 0 || len(l.nouns) > 0 && !l.nouns[0].species
}

// line gives a word's record, which english.Lookup describes.
func line(spelling string, l *lemma, kinds *kindTable) string {
	weights := make([]byte, len(l.uses))
	for part, uses := range l.uses {
		weights[part] = '0' + byte(min(bits.Len(uint(uses)), 9))
	}
	fields := []string{spelling, string(weights)}
	if 2*l.capitalised > l.uses[0]+l.uses[1]+l.uses[2]+l.uses[3] {
		fields[1] += "^"
	}
	var senses []string
	for _, noun := range l.nouns {
		// Only a sense that others fall under is worth a record of its own.
		if !noun.general && noun.parent != "" {
			noun = kinds.net.nouns[noun.parent]
		}
		if place := strconv.FormatInt(int64(kinds.place(noun)), 36); !slices.Contains(senses, place) {
			senses = append(senses, place)
		}
	}
	fields = append(fields, strings.Join(senses[:min(len(senses), mostSenses)], " "), l.base)
	return strings.TrimRight(strings.Join(fields, "\t"), "\t") + "\n"
}

// A kindTable lists noun senses, each as its name and the place of its parent.
type kindTable struct {
	net    *wordNet
	text   strings.Builder
	places map[string]int
}

func (t *kindTable) place(s *synset) int {
	if s == nil {
		return 0
	}
	if _, ok := t.places[s.id]; !ok {
		parent := t.place(t.net.nouns[s.parent])
		t.places[s.id] = t.text.Len()
		fmt.Fprintf(&t.text, "%s\t%s\n", spell(s.words[0]), strconv.FormatInt(int64(parent), 36))
	}
	return t.places[s.id]
}
