package english

import (
	_ "embed" // for the dictionary
	"iter"
	"strconv"
	"strings"
)

// The dictionary is searched where it lies, so it costs nothing at start-up.
// A line of words.txt has, between tabs: the spelling; a digit for each Part,
// the binary logarithm of its uses, then "^" for a proper name; the places of
// its kinds in kinds.txt; and, for an irregular form, the base form.
var (
	//go:embed words.txt
	dictionary string
	//go:embed kinds.txt
	taxonomy string
)

// A Part is an open part of speech.
type Part int

// The open parts of speech.
const (
	Noun Part = iota
	Verb
	Adjective
	Adverb
)

// An Entry is what the dictionary knows of a word or a compound noun.
type Entry struct {
	Lemma  string     // the uninflected form
	Share  [4]float32 // of its uses, by Part
	Uses   float32    // roughly how often it occurs in 200,000 words of prose
	Proper bool       // usually written with a capital
	Kinds  [3]Kind    // what it is as a noun, commonest sense first; zero where there are fewer
}

// inflections are the regular endings, and what each replaces.
var inflections = [...]struct {
	ending, base string
	part         Part
}{
	{"s", "", Noun}, {"es", "", Noun}, {"ies", "y", Noun},
	{"s", "", Verb}, {"es", "", Verb}, {"ies", "y", Verb},
	{"ed", "e", Verb}, {"ed", "", Verb}, {"ing", "e", Verb}, {"ing", "", Verb},
	{"er", "e", Adjective}, {"er", "", Adjective}, {"est", "e", Adjective}, {"est", "", Adjective},
}

// Lookup finds a word, in any inflection, or a compound noun whose words are
// joined by spaces. The Lemma of an unknown word is the word itself.
func Lookup(word string) (Entry, bool) {
	const (
		formShare    = 0.25 // of a word's uses that one inflection has
		shortestBase = 2
	)
	entry := record(word)
	likeliest := entry.Uses
	for _, form := range inflections {
		stem, ok := strings.CutSuffix(word, form.ending)
		if !ok || len(stem) < shortestBase || strings.HasSuffix(word, "ss") {
			continue
		}
		base := record(stem + form.base)
		uses := base.Share[form.part]
		if uses == 0 || base.Proper && entry.Uses > 0 {
			continue
		}
		if uses > likeliest {
			likeliest, entry.Lemma, entry.Proper = uses, base.Lemma, base.Proper
			if form.part == Noun {
				entry.Kinds = base.Kinds
			}
		}
		entry.Share[form.part] += formShare * uses
		entry.Uses += formShare * uses
	}
	if entry.Uses == 0 {
		return entry, false
	}
	for part := range entry.Share {
		entry.Share[part] /= entry.Uses
	}
	return entry, true
}

// record reads the line of exactly this spelling. Its shares are still counts.
func record(word string) Entry {
	entry := Entry{Lemma: word}
	spelling, rest, _ := strings.Cut(lineFrom(word), "\t")
	if spelling != word || word == "" {
		return entry
	}
	weights, rest, _ := strings.Cut(rest, "\t")
	kinds, base, _ := strings.Cut(rest, "\t")
	for part := range entry.Share {
		entry.Share[part] = float32(int(1) << (weights[part] - '0') >> 1)
		entry.Uses += entry.Share[part]
	}
	entry.Proper = strings.HasSuffix(weights, "^")
	for i := 0; kinds != ""; i++ {
		var place string
		place, kinds, _ = strings.Cut(kinds, " ")
		entry.Kinds[i] = kindAt(place)
	}
	if base != "" {
		entry.Lemma = base
	}
	return entry
}

// BeginsCompound reports whether a compound noun goes on from these words.
func BeginsCompound(words string) bool {
	return strings.HasPrefix(lineFrom(words+" "), words+" ")
}

// lineFrom gives the first line of the dictionary that does not sort before prefix.
func lineFrom(prefix string) string {
	low, high := 0, len(dictionary)
	for low < high {
		start := strings.LastIndexByte(dictionary[:(low+high)/2], '\n') + 1
		if dictionary[start:] < prefix {
			low = start + strings.IndexByte(dictionary[start:], '\n') + 1
		} else {
			high = start
		}
	}
	line, _, _ := strings.Cut(dictionary[low:], "\n")
	return line
}

// CommonWords yields a few hundred everyday words from all over the dictionary.
func CommonWords() iter.Seq[string] {
	const stride, everyday = 512, 8
	return func(yield func(string) bool) {
		for at := 0; at+stride < len(dictionary); at += stride {
			_, line, _ := strings.Cut(dictionary[at:], "\n")
			word, _, _ := strings.Cut(line, "\t")
			if record(word).Uses >= everyday && !yield(word) {
				return
			}
		}
	}
}

// A Kind is a class of things, such as city or dish. The zero Kind is none.
type Kind int32

func kindAt(place string) Kind {
	n, _ := strconv.ParseInt(place, 36, 32) // the generator wrote it
	return Kind(n)
}

// Name gives the usual word for the kind.
func (k Kind) Name() string {
	line, _, _ := strings.Cut(taxonomy[k:], "\n")
	name, _, _ := strings.Cut(line, "\t")
	return name
}

// Lineage yields the kind and then each wider kind that it falls under.
func (k Kind) Lineage() iter.Seq[Kind] {
	return func(yield func(Kind) bool) {
		for kind := k; kind != 0 && yield(kind); {
			line, _, _ := strings.Cut(taxonomy[kind:], "\n")
			_, parent, _ := strings.Cut(line, "\t")
			kind = kindAt(parent)
		}
	}
}
