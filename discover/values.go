package discover

import "strings"

// A value is what a lexeme of the sample stands for.
type value struct {
	class  int
	text   string // canonical
	verb   bool   // it is mostly said as one
	common bool   // it is said too often to be a mere part of a longer value
}

// A span is a mention, as units of a sentence.
type span struct {
	class, role int
	from, to    int
	value       string
	start, end  int32 // bytes, if it is only a part of those units

	asked  bool
	clause clause  // that asks
	sure   float64 // that it does
}

// bytes gives the span's place in the text of s.
func (sp span) bytes(s *sentence) (start, end int) {
	if sp.end > 0 {
		return int(sp.start), int(sp.end)
	}
	return s.bytes(sp.from, sp.to)
}

// learnValues adds a class for each set of lexemes that callers use alike.
func (m *Model) learnValues(c *corpus) {
	const (
		mergeRounds = 2
		largeSample = 2000 // turns, beyond which the mentions of a rare lexeme grow in step
	)
	lexemes := m.collectLexemes(c)
	profiles := make([]bag, len(lexemes))
	inParallel(len(lexemes), func(i int) { profiles[i] = lexemes[i].profile() })
	sorting := m.p.Sorting
	sorting.Rare *= max(1, ratio(len(c.turns), largeSample))

	classes := seedClasses(c, lexemes, &m.p.Seeding)
	classes = sortLexemes(lexemes, profiles, classes, sorting)
	for range mergeRounds {
		classes = sortLexemes(lexemes, profiles, mergeClasses(c, classes, &m.p.Merging), sorting)
	}
	adoptShortForms(lexemes, classes)
	m.sorter = newSorter(lexemes, profiles, &m.p.Sorting)

	m.values = make(map[key]value, len(lexemes))
	for _, x := range lexemes {
		m.values[x.key] = value{class: noClass}
	}
	for _, members := range classes {
		m.addClass(class{})
		settleValues(m.values, members, m.meanings.vectors)
	}
}

// knownValues is findValues without guesses at lexemes that the sample lacks.
func (t *Tagger) knownValues(s *sentence) []span { return t.findValues(s, false) }

// findValues finds the spans of s that are in a class. The result is valid until the next call.
func (t *Tagger) findValues(s *sentence, guess bool) []span {
	t.spans = t.spans[:0]
	var previous value
	for i := range s.units {
		v := t.valueAt(s, i, guess)
		if v.class == noClass {
			continue
		}
		if v.text == "" {
			v.text = strings.ToLower(s.written(i, i+1))
		}
		if n := len(t.spans); n > 0 && t.spans[n-1].to == i && extends(previous, v, s.units[i].typ) {
			t.spans[n-1].to, t.spans[n-1].value = i+1, t.spans[n-1].value+" "+v.text
		} else {
			t.spans = append(t.spans, span{class: v.class, from: i, to: i + 1, value: v.text})
		}
		previous = v
	}
	t.spans = t.model.attach(s, t.spans)
	return t.spans
}

// extends reports whether two values side by side are one: "master bedroom", "friday morning".
func extends(a, b value, typ Type) bool {
	return a.class == b.class && a.text != b.text && (typ.temporal() || typ == Untyped && (!a.common || !b.common))
}

func (t *Tagger) valueAt(s *sentence, i int, guess bool) value {
	switch u := s.units[i]; {
	case u.typ != Untyped:
		return value{class: t.classOfQuantity(s, i)}
	case u.content:
		v, known := t.model.values[u.key]
		if known && (v.verb || !u.verb) {
			return v
		}
		if !known && guess && !u.verb {
			return value{class: t.classOfUnseen(s, i)}
		}
	}
	return value{class: noClass}
}

// classOfUnseen sorts a lexeme that the sample lacks, from this one mention.
func (t *Tagger) classOfUnseen(s *sentence, i int) int {
	m := t.model
	// What the lexeme is by itself costs most to find, and is the same each time.
	looks := s.units[i].key.then(key(count(s.units[i].name))).then(key(count(s.last(i).capital)))
	itself, ok := t.unseen[looks]
	if !ok {
		x := newLexeme(s, i)
		x.countMention(s, i)
		x.finish(m.meanings)
		itself = make([]float64, len(m.sorter.open))
		m.sorter.rate(itself, x, x.profile(), unlearnt)
		t.unseen[looks] = itself
	}
	t.features = t.features[:0]
	t.features.addSetting(s, i)
	t.features.addPrompt(sideWeight, t.promptCues())
	for _, name := range framesOf(spell(s.of(s.units[i])), t.utterance) {
		t.features.add(float32(sideWeight*m.p.FrameWeight), ofFrame.then(keyOf(name)))
	}
	scores := t.scores[:len(itself)]
	m.sorter.bayes.evidence(scores, t.features, unlearnt)
	for c := range scores {
		scores[c] = itself[c] + m.p.Sorting.Context*scores[c]
	}
	return m.sorter.best(scores)
}
