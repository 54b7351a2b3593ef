package main

import (
	"cmp"
	"slices"
	"strings"

	"slotd/english"
)

// A sense is a lexical unit that a form may stand for.
type sense struct {
	frame     string
	lemma     string
	part      int // an index of partsOfSpeech, or -1
	unit      int
	annotated int // sentences in all of FrameNet, examples included
}

// partsOfSpeech are the open classes in the lexicon's order, by FrameNet's name
// and by how their Penn tags begin.
var partsOfSpeech = [...]struct{ name, tag string }{{"N", "n"}, {"V", "v"}, {"A", "jj"}, {"ADV", "rb"}}

// senses gives every form that may be a target, with the senses that it has.
func (r release) senses() map[string][]sense {
	all := map[string][]sense{}
	for _, frame := range r.frames {
		for _, unit := range frame.Units {
			if slices.Contains(closedClasses, unit.POS) {
				continue
			}
			lemma, forms := r.inflect(unit)
			s := sense{frame.Name, lemma, -1, unit.ID, unit.Sentences.Annotated}
			for i, part := range partsOfSpeech {
				if part.name == unit.POS {
					s.part = i
				}
			}
			for _, form := range forms {
				if isWords(form) {
					all[form] = append(all[form], s)
				}
			}
		}
	}
	return all
}

// inflect gives a unit's lemma and all its forms. Only the head of a phrase
// inflects: "gave up", "wine cellars".
func (r release) inflect(unit lexicalUnit) (lemma string, forms []string) {
	lexemes := slices.SortedFunc(slices.Values(unit.Lexemes), func(a, b lexeme) int { return a.Order - b.Order })
	words := make([]string, len(lexemes))
	for i, l := range lexemes {
		words[i], _, _ = strings.Cut(l.Name, "(") // "construction(entity)"
	}
	lemma = spell(strings.Join(words, " "))
	head := slices.IndexFunc(lexemes, func(l lexeme) bool { return l.Head })
	switch {
	case head >= 0:
	case unit.POS == "N":
		head = len(lexemes) - 1
	default:
		head = 0
	}
	forms = []string{lemma}
	for _, form := range r.forms[lexemeKey{words[head], lexemes[head].POS}] {
		words[head] = form
		forms = append(forms, spell(strings.Join(words, " ")))
	}
	slices.Sort(forms)
	return lemma, slices.Compact(forms)
}

// A tally counts the annotations of running text.
type tally struct {
	byForm map[formUnit]int
	byUnit map[int]int
	before map[string]map[int]int // preposition, then the unit that it follows
	tags   map[string][len(partsOfSpeech)]int
}

type formUnit struct {
	form string
	unit int
}

func count(documents []document) tally {
	t := tally{map[formUnit]int{}, map[int]int{}, map[string]map[int]int{}, map[string][len(partsOfSpeech)]int{}}
	for _, d := range documents {
		for _, s := range d.Sentences {
			uses, tagged := s.annotations()
			for _, u := range uses {
				t.addUse(u)
			}
			for _, word := range tagged {
				t.addTag(word)
			}
		}
	}
	return t
}

func (t tally) addUse(u use) {
	t.byForm[formUnit{u.form, u.unit}]++
	t.byUnit[u.unit]++
	if english.Is(u.next, english.Preposition) {
		if t.before[u.next] == nil {
			t.before[u.next] = map[int]int{}
		}
		t.before[u.next][u.unit]++
	}
}

func (t tally) addTag(word taggedWord) {
	counts := t.tags[word.form]
	for i, part := range partsOfSpeech {
		if strings.HasPrefix(word.tag, part.tag) {
			counts[i]++
		}
	}
	t.tags[word.form] = counts
}

// commonest chooses the frame that a form most often evokes in running text,
// and then the one with the most annotated sentences.
func (t tally) commonest(form string, senses []sense) sense {
	asForm := byFrame(senses, func(s sense) int { return t.byForm[formUnit{form, s.unit}] })
	asLemma := byFrame(senses, func(s sense) int { return t.byUnit[s.unit] })
	annotated := byFrame(senses, func(s sense) int { return s.annotated })
	return slices.MaxFunc(senses, func(a, b sense) int {
		inText := cmp.Compare(asForm[a.frame], asForm[b.frame])
		if asForm[a.frame]+asForm[b.frame] == 0 { // the form is unseen, so its other forms speak for it
			inText = cmp.Compare(asLemma[a.frame], asLemma[b.frame])
		}
		return cmp.Or(inText,
			cmp.Compare(annotated[a.frame], annotated[b.frame]),
			cmp.Compare(a.annotated, b.annotated),
			cmp.Compare(b.unit, a.unit))
	})
}

// leastLead is by how many uses a frame must lead a word's usual one before a
// preposition, to replace it there. One use may be an accident.
const leastLead = 2

// beforePreposition chooses the frame that a word evokes before a preposition,
// where that differs from its usual one: "look for" is Seeking.
func (t tally) beforePreposition(preposition string, senses []sense, usual sense) (sense, bool) {
	uses := byFrame(senses, func(s sense) int { return t.before[preposition][s.unit] })
	best := slices.MaxFunc(senses, func(a, b sense) int {
		return cmp.Or(cmp.Compare(uses[a.frame], uses[b.frame]), cmp.Compare(b.unit, a.unit))
	})
	return best, uses[best.frame] >= uses[usual.frame]+leastLead
}

func byFrame(senses []sense, count func(sense) int) map[string]int {
	sums := map[string]int{}
	for _, s := range senses {
		sums[s.frame] += count(s)
	}
	return sums
}
