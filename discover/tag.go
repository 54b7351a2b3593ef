package discover

import (
	"cmp"
	"iter"
	"slices"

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

// A Tagger finds mentions. It belongs to one goroutine.
type Tagger struct {
	model  *Model
	reader reader
	unseen map[key][]float64 // how well lexemes that the sample lacks fit each open class

	utterance *speech.Utterance
	asker     *sentence // its prompt
	asking    []key     // and the cues of that
	unread    bool      // the prompt is read only if something needs it

	// Space that is reused from one utterance to the next.
	said, system, other sentence
	spans               []span
	clauses             []clause
	sightings           []sighting
	given               []bool
	cues                []key
	features            bag
	scores              [mostOpen]float64
	rivals              []rival
}

// mostRemembered bounds the words, and the lexemes, that a Tagger keeps beyond the model's.
const mostRemembered = 1 << 14

// NewTagger makes a Tagger for one goroutine.
func (m *Model) NewTagger() *Tagger {
	return &Tagger{model: m, reader: reader{known: m.words, slips: m.slips, met: vocabulary{}}, unseen: map[key][]float64{}}
}

// Tag appends the mentions in u to dst, in the order of the text. They depend only on the model and on u.
func (t *Tagger) Tag(dst []Mention, u *speech.Utterance) []Mention {
	start := len(dst)
	dst, _ = t.TagText(dst, u)
	return t.AppendRivals(dst, start, u)
}

// TagText is Tag without the n-best list. If u's prompt and frames did not matter, it reports that the text alone decided.
func (t *Tagger) TagText(dst []Mention, u *speech.Utterance) (mentions []Mention, alone bool) {
	t.utterance, t.unread = u, true
	t.read(&t.said, u.Text)
	for _, sp := range t.interpret(&t.said) {
		if slot := t.model.classes[sp.class].slots[sp.role]; slot != noSlot {
			from, to := sp.bytes(&t.said)
			dst = append(dst, Mention{Slot: slot, Value: sp.value, Said: u.Text[from:to], Start: from, End: to})
		}
	}
	return dst, t.unread // the frames are asked only where the prompt is
}

func (t *Tagger) read(s *sentence, text string) {
	if len(t.reader.met) > mostRemembered || len(t.unseen) > mostRemembered {
		clear(t.reader.met)
		clear(t.unseen)
	}
	t.reader.read(s, text)
	s.parse()
	t.model.lexicon.segment(s)
}

// resume takes up a turn of the sample, which has been read already.
func (t *Tagger) resume(turn *turn) {
	t.utterance, t.asker, t.asking, t.unread = turn.Utterance, turn.prompt, turn.asking, false
}

// prompt gives the utterance's prompt as tokens, or nil.
func (t *Tagger) prompt() *sentence {
	if t.unread {
		t.reader.read(&t.system, t.utterance.Prompt)
		t.asker, t.asking, t.unread = &t.system, appendPromptCues(t.asking[:0], &t.system), false
	}
	return t.asker
}

func (t *Tagger) promptCues() []key {
	t.prompt()
	return t.asking
}

func (t *Tagger) valuesAndRequests(s *sentence) []span {
	return t.addRequests(s, t.findValues(s, true))
}

// interpret finds the values and requests of s, with their roles. The result is valid until the next call.
func (t *Tagger) interpret(s *sentence) []span {
	spans := t.valuesAndRequests(s)
	if slices.ContainsFunc(spans, func(sp span) bool { return t.model.classes[sp.class].roles != nil }) {
		for peers := range byClass(spans) {
			if r := t.model.classes[peers[0].class].roles; r != nil {
				t.cues = r.assign(t.cues, s, peers, t.promptCues)
			}
		}
	}
	spans = t.splitNames(s, spans)
	slices.SortFunc(spans, func(a, b span) int { return cmp.Or(a.from-b.from, a.role-b.role) })
	return spans
}

// byClass sorts spans by class, and yields those of each in the order of the text.
func byClass(spans []span) iter.Seq[[]span] {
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
