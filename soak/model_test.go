package soak

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"slotd/ingest/format"
	"slotd/speech"
)

// A shape says which fields a log's lines have.
type shape struct {
	name             string
	call, id, timed  bool
	plain, telephone bool
}

var shapes = []shape{
	{name: "full.jsonl", call: true, id: true, timed: true},
	{name: "phones.jsonl", call: true, id: true, telephone: true},
	{name: "calls.log", call: true, timed: true},
	{name: "ids.log", id: true},
	{name: "plain.txt", plain: true},
}

// A line is one utterance, in a file and in the model.
type line struct {
	speech.Utterance           // as its own file has it
	said             time.Time // when it was first written
	resent           string    // the text with which another file has replaced it, if one has
	deleted          bool      // by a correction
	touched          bool      // since the last checkpoint; two changes at once have no order
}

// A model is all that was ever written, and all that was forgotten.
type model struct {
	random    *rand.Rand
	lines     []*line
	serial    int
	forgotten map[string]bool // calls
	horizon   time.Time
}

// words gives a sentence that has never been said.
func (m *model) words() string {
	m.serial++
	var word []byte
	for n := m.serial; n > 0; n /= 20 {
		word = append(word, "bcdfghjklmnpqrstvwxz"[n%20])
	}
	return []string{"a cheap restaurant", "the address please", "chinese food in the north"}[m.serial%3] + " for q" + string(word) + "q"
}

// call makes up n turns of a new call. Some say what others have, though never two in a row or the first.
func (m *model) call(s shape, n int) []*line {
	m.serial++
	call, turns := fmt.Sprintf("c%x", m.serial), make([]*line, n)
	if s.telephone {
		call = fmt.Sprintf("+4477%08d", m.serial)
	}
	for i := range turns {
		l := &line{Text: m.words(), said: time.Now()}
		if i%2 == 1 && m.random.IntN(3) == 0 {
			l.Text = "yes"
		}
		if s.call {
			l.Call = call
		}
		if s.id {
			l.ID = strconv.Itoa(m.serial)
		}
		if s.timed {
			l.Time = l.said
		}
		turns[i] = l
	}
	m.lines = append(m.lines, turns...)
	return turns
}

func (s shape) render(lines ...*line) (text []byte) {
	for _, l := range lines {
		if s.plain {
			text = append(append(text, l.Text...), '\n')
		} else {
			text = format.AppendNative(text, &l.Utterance)
		}
	}
	return text
}

func (m *model) isGone(l *line) bool {
	return l.deleted || m.forgotten[l.Call] || l.said.Before(m.horizon)
}

// stored counts the texts that the daemon should have.
func (m *model) stored() map[string]int {
	m.lines = slices.DeleteFunc(m.lines, m.isGone)
	texts := make(map[string]int)
	for _, l := range m.lines {
		texts[cmp.Or(l.resent, l.Text)]++
	}
	return texts
}
