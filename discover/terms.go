package discover

import (
	"math"
	"slices"
	"strings"

	"slotd/english"
)

// A term is a word or phrase that callers say, with all that tells which class it is in.
type term struct {
	key      key
	tokens   []token // of its first mention
	text     string  // its tokens, for looking up
	written  string  // its usual spelling, in lower case
	lead     int     // of that spelling over the others
	echoed   int     // mentions that the system repeated
	count    int
	names    int // mentions that looked like a name
	capitals int
	verbs    int // mentions as a verb
	cue      key // the word before its first mention
	meaning  vector
	shape    key
	listed   bool
	kin      bool // a more frequent term is of its family
	kind     english.Kind
	region   region
	views    [views]bag
	seen     [views]int // the mentions that each view rests on
	class    int
}

// The sparse views of a term.
const (
	callerView = iota // the words around it
	systemView        // the words around it when the system says it
	promptView        // the prompts that it answers
	formView          // its shape, its words and what the dictionary says that it is
	views
)

// enoughMentions of a term show its contexts; more only cost time.
const enoughMentions = 400

const noClass = -1

// collectTerms lists the terms of the corpus, commonest first.
func collectTerms(c *corpus, m *meanings) []*term {
	var terms []*term
	byKey := map[key]*term{}
	var cues []key
	for _, t := range c.turns {
		s := t.said
		cues = appendPromptCues(cues[:0], t.prompt)
		for i, u := range s.units {
			if !u.content {
				continue
			}
			tm := byKey[u.key]
			if tm == nil {
				tm = newTerm(s, i, m)
				byKey[u.key], terms = tm, append(terms, tm)
			}
			tm.observe(s, i, cues)
			if t.reply.repeats(s.tokens[u.from:u.to]) {
				tm.echoed++
			}
		}
	}
	for _, s := range c.system {
		for i, u := range s.units {
			if tm := byKey[u.key]; tm != nil && tm.seen[systemView] < enoughMentions {
				tm.seen[systemView]++
				for _, f := range s.context(i, i+1) {
					tm.views[systemView].add(1, systemSaid.then(f))
				}
			}
		}
	}
	for _, tm := range terms {
		tm.finish()
	}
	slices.SortStableFunc(terms, func(a, b *term) int { return b.count - a.count })
	return terms
}

func newTerm(s *sentence, i int, m *meanings) *term {
	u := s.units[i]
	t := &term{key: u.key, tokens: s.tokens[u.from:u.to], cue: s.neighbour(i - 1), class: noClass}
	t.text = spell(t.tokens)
	t.meaning = m.of(t.text)
	return t
}

func (t *term) observe(s *sentence, i int, promptCues []key) {
	t.count++
	if s.units[i].name {
		t.names++
	}
	if s.tokens[s.units[i].to-1].capital {
		t.capitals++
	}
	if s.units[i].verb {
		t.verbs++
	}
	if t.count > enoughMentions {
		return
	}
	t.vote(s.written(s.units[i].from, s.units[i].to))
	context := s.context(i, i+1)
	t.seen[callerView]++
	t.views[callerView].add(1, context[:]...)
	if len(promptCues) > 0 {
		t.seen[promptView]++
		t.views[promptView].add(float32(1/math.Sqrt(float64(len(promptCues)))), promptCues...)
	}
}

func (t *term) isName() bool { return 2*t.names > t.count }
func (t *term) isVerb() bool { return 2*t.verbs > t.count }

// entry looks the term up, or else its last word.
func (t *term) entry() (entry english.Entry, whole bool) {
	last := t.tokens[len(t.tokens)-1]
	if len(t.tokens) == 1 && last.content() {
		return last.entry, last.listed
	}
	if entry, ok := english.Lookup(t.text); ok {
		return entry, true
	}
	return last.entry, false
}

// finish adds the view of the term's form, and packs the rest.
func (t *term) finish() {
	form := &t.views[formView]
	t.seen[formView] = 1
	entry, whole := t.entry()
	t.shape, t.listed = t.shapeOf(entry, whole), whole
	form.add(1, ofShape.then(t.shape))
	if whole && !t.isVerb() {
		t.kind = entry.Kinds[0]
		if entry.Proper || t.capitals > 0 {
			t.region = regionOf(entry)
		}
		if t.region != noRegion {
			form.add(4, ofShape.then(key(t.region)))
		}
	}
	if 2*t.capitals > t.count {
		form.add(1, ofShape.then(someName))
	}
	if len(t.tokens) > 1 {
		form.add(1, firstWord.then(t.tokens[0].stem))
	}
	form.add(1, lastWord.then(t.tokens[len(t.tokens)-1].stem))
	if !t.isVerb() && (whole || !t.isName()) {
		var kinds []english.Kind
		for rank, sense := range entry.Kinds {
			for kind := range sense.Lineage() {
				if !slices.Contains(kinds, kind) {
					kinds = append(kinds, kind)
					form.add(1/float32(1+rank), ofKind.then(key(kind)))
				}
			}
		}
	}
	for v := range t.views {
		t.views[v] = t.views[v].packed()
	}
}

// shape sorts terms coarsely: verbs, adjectives, listed names, other names and so on.
func (t *term) shapeOf(entry english.Entry, whole bool) key {
	switch {
	case t.isVerb():
		return keyOf("verb")
	case strings.ContainsAny(t.text, "0123456789") && len(t.tokens) == 1:
		return keyOf("code")
	case entry.Share[english.Adverb] > 0.5:
		return keyOf("adverb")
	case whole && entry.Share[english.Adjective] >= 0.4:
		return keyOf("adjective")
	case !t.isName():
		return keyOf("noun")
	case whole && entry.Proper:
		return keyOf("listed name")
	}
	return keyOf("name").then(key(min(len(t.tokens), 3)))
}

// vote keeps the spelling that most mentions have, by Boyer and Moore's majority vote.
func (t *term) vote(spelling string) {
	switch {
	case t.lead == 0:
		t.written, t.lead = strings.Clone(strings.ToLower(spelling)), 1
	case strings.EqualFold(spelling, t.written):
		t.lead++
	default:
		t.lead--
	}
}

// A region is a rank of place. Callers use all ranks alike, so only the dictionary tells them apart.
type region int

const (
	noRegion region = iota
	country
	state
	regions
)

func regionOf(entry english.Entry) region {
	for _, sense := range entry.Kinds {
		for kind := range sense.Lineage() {
			switch kind.Name() {
			case "country":
				return country
			case "american state", "canadian province", "australian state":
				return state
			case "municipality":
				return noRegion
			}
		}
	}
	return noRegion
}
