package discover

import (
	"slices"
	"strings"

	"slotd/speech"
)

// A Mention is one value, or one request, in an utterance. Its strings may share memory with the utterance's.
type Mention struct {
	Slot  int    // an index in Model.Slots
	Value string // canonical, in lower case
	Said  string // as the utterance has it

	// Text[Start:End] is Said. Both are 0 if only the n-best list has the value.
	Start, End int
}

// A span is a mention as units of a sentence.
type span struct {
	class, role int
	from, to    int
	value       string
	sure        float64
	asked       bool
	clause      clause // of a request
}

// A Tagger finds mentions. It belongs to one goroutine.
type Tagger struct {
	model  *Model
	reader reader

	// The prompt is read only if something needs it.
	promptText string
	prompt     *sentence
	asking     []key
	haveAsking bool

	// Space that is reused from one utterance to the next.
	said, system, rival sentence
	spans, peers        []span
	clauses             []clause
	sightings           []sighting
	given               []bool
	cues                []key
	features            bag
	scores              []float64
}

// mostMet bounds the words that a Tagger remembers beyond the model's.
const mostMet = 1 << 15

// NewTagger makes a Tagger for one goroutine.
func (m *Model) NewTagger() *Tagger {
	return &Tagger{model: m, reader: reader{known: m.words, met: vocabulary{}}, scores: make([]float64, mostOpen+len(m.quantities.choices))}
}

// Tag appends the mentions in u to dst. They depend only on the model and on u.
func (t *Tagger) Tag(dst []Mention, u *speech.Utterance) []Mention {
	if len(t.reader.met) > mostMet {
		clear(t.reader.met)
	}
	t.promptText, t.prompt, t.haveAsking = u.Prompt, nil, false
	t.reader.read(&t.said, u.Text)
	t.model.lexicon.segment(&t.said)
	start := len(dst)
	for _, sp := range t.interpret(&t.said) {
		if slot := t.model.classes[sp.class].slots[sp.role]; slot != noSlot {
			from, to := t.said.bytes(sp)
			dst = append(dst, Mention{Slot: slot, Value: sp.value, Said: u.Text[from:to], Start: from, End: to})
		}
	}
	return t.appendRivals(dst, start, u)
}

// answering sets the prompt to one that has been read already.
func (t *Tagger) answering(prompt *sentence) {
	t.promptText, t.prompt, t.haveAsking = "", prompt, false
}

func (t *Tagger) promptCues() []key {
	if !t.haveAsking {
		if t.promptText != "" {
			t.prompt = &t.system
			t.reader.read(t.prompt, t.promptText)
		}
		t.asking, t.haveAsking = appendPromptCues(t.asking[:0], t.prompt), true
	}
	return t.asking
}

// interpret finds the values and requests of s, with their roles. The result is valid until the next call.
func (t *Tagger) interpret(s *sentence) []span {
	spans := t.addRequests(s, t.findValues(s, true))
	for peers := range byClass(spans) {
		if r := t.model.classes[peers[0].class].roles; r != nil {
			t.assignRoles(r, s, peers)
		}
	}
	slices.SortFunc(spans, func(a, b span) int { return a.from - b.from })
	return spans
}

// byClass sorts spans by class and yields those of each.
func byClass(spans []span) func(yield func([]span) bool) {
	return func(yield func([]span) bool) {
		slices.SortStableFunc(spans, func(a, b span) int { return a.class - b.class })
		for rest := spans; len(rest) > 0; {
			n := 1
			for n < len(rest) && rest[n].class == rest[0].class {
				n++
			}
			if !yield(rest[:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}

// findValues finds the spans of s that are in a class. It guesses at unseen terms only if asked to.
func (t *Tagger) findValues(s *sentence, guess bool) []span {
	t.spans = t.spans[:0]
	for i, u := range s.units {
		v := value{class: noClass}
		switch {
		case u.typ != Untyped:
			v.class = t.classOfQuantity(s, i)
		case u.content:
			known, ok := t.model.values[u.key]
			if ok && (known.verb || !u.verb) {
				v = known
			} else if !ok && guess && !u.verb {
				v.class = t.classOfUnseen(s, i)
			}
		}
		if v.class == noClass {
			continue
		}
		if v.text == "" {
			v.text = strings.ToLower(s.written(u.from, u.to))
		}
		if n := len(t.spans); n > 0 && t.spans[n-1].to == i && t.spans[n-1].class == v.class && t.spans[n-1].value != v.text && (u.typ == Untyped || u.typ.temporal()) {
			t.spans[n-1].to, t.spans[n-1].value = i+1, t.spans[n-1].value+" "+v.text
			continue
		}
		t.spans = append(t.spans, span{class: v.class, from: i, to: i + 1, value: v.text})
	}
	t.spans = t.model.attach(s, t.spans)
	return t.spans
}

func (t *Tagger) classOfUnseen(s *sentence, i int) int {
	m := t.model
	tm := newTerm(s, i, m.meanings)
	tm.observe(s, i, t.promptCues())
	tm.finish()
	return m.sorter.best(t.scores[:len(m.sorter.classes)], tm.profile(&m.p), tm, false, noClass)
}

// bytes gives the place of a span in the text.
func (s *sentence) bytes(sp span) (from, to int) {
	return int(s.tokens[s.units[sp.from].from].start), int(s.tokens[s.units[sp.to-1].to-1].end)
}
