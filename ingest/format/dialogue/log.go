// Package dialogue makes callers' turns of what a log says. It knows who the
// caller is, and which words of the system each turn answers.
package dialogue

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"slotd/ingest/format/when"
	"slotd/speech"
)

const (
	// MaxTurns is how many turns one entry of a file may hold.
	MaxTurns = 500_000
	// usualTurns is room for most calls.
	usualTurns = 8
	// longPrompt is the length at which a prompt takes in no earlier message.
	longPrompt = 4 << 10
	// longestMessage is how much of the end of a message counts, so that no caller's turn is rejected for it.
	longestMessage = 32 << 10
)

// ErrTooManyTurns is the fault of an entry past MaxTurns.
var ErrTooManyTurns = errors.New("the record holds more turns than the limit of 500,000")

// A Turn is what a caller said, not yet masked.
type Turn struct {
	speech.Utterance
	Fault  error // why it is rejected
	Line   int   // where it begins, if that is not where its entry does
	Labels *Labels

	// Recording stands in for a Call that the file does not name. It is no part of
	// the turn's fingerprint, since it changes when another turn is corrected.
	Recording string
}

// A Log takes what a reader finds in one entry of a file after another.
type Log struct {
	Cast     Cast
	Order    when.Order
	Labelled bool // labels are wanted
	// Overhear, unless it is nil, is given each Exchange that could be found again by its call and id.
	Overhear func(*Exchange)

	Turns   []Turn // of the present entry; more than MaxTurns if some were dropped
	Refusal string // why the file cannot be read at all
	Note    string // how the file may be misread, and which flag would settle it

	memory memory
}

// Begin starts on the entry at a place.
func (l *Log) Begin(at Place) {
	l.Turns = l.Turns[:0]
	l.memory.moveTo(at)
}

// Recall gives the earliest entry on which later turns may depend, or the zero
// Place. A Log that has been given all entries from there on is as good as this one.
func (l *Log) Recall() Place { return l.memory.earliest() }

// Add takes a turn as it is.
func (l *Log) Add(turn Turn) {
	if n := len(l.Turns); n == cap(l.Turns) && n > 0 {
		l.Turns = slices.Grow(l.Turns, min(max(n, usualTurns), MaxTurns+1-n)) // append alone would copy a long document five times over
	}
	if len(l.Turns) <= MaxTurns {
		l.Turns = append(l.Turns, turn)
	}
}

// Reject takes the reason why something is not the turn that it should be.
func (l *Log) Reject(fault error) { l.Add(Turn{Fault: fault}) }

// Refuse gives up on the whole file.
func (l *Log) Refuse(reason string) { l.Refusal = cmp.Or(l.Refusal, reason) }

// Agent takes a message of the system's, which the next turn of its call answers.
func (l *Log) Agent(call, message string) {
	if message = strings.TrimSpace(message); message != "" {
		l.memory.add(call, note{message: ending(message)})
	}
}

// Caller takes a turn, which answers what the system has said since the last one.
func (l *Log) Caller(turn Turn) {
	turn.Prompt = cmp.Or(turn.Prompt, l.Answer(turn.Call))
	l.Add(turn)
}

// Answer gives the messages that await an answer in a call, after which they no longer do.
func (l *Log) Answer(call string) (prompt string) {
	for _, n := range slices.Backward(l.memory.calls[call]) {
		if n.message == "" || len(prompt) > longPrompt {
			break
		}
		prompt = strings.TrimSpace(n.message + " " + prompt)
	}
	if prompt != "" {
		l.memory.add(call, note{})
	}
	return prompt
}

// Apart reads a document that holds its calls whole, so that it neither takes nor leaves a prompt.
func (l *Log) Apart(read func()) {
	outer := l.memory
	l.memory = memory{}
	read()
	l.memory = outer
}

func ending(message string) string {
	if len(message) > longestMessage {
		_, message, _ = strings.Cut(message[len(message)-longestMessage:], " ")
	}
	return message
}

// Rank puts an n-best list in order of score, if every entry has one.
func Rank(list []speech.Hypothesis) {
	if !slices.ContainsFunc(list, func(h speech.Hypothesis) bool { return !h.Scored }) {
		slices.SortStableFunc(list, func(a, b speech.Hypothesis) int { return cmp.Compare(b.Score, a.Score) })
	}
}

// Hear gives a turn its n-best list, and the best entry as its text.
func (t *Turn) Hear(list []speech.Hypothesis) {
	Rank(list)
	if t.NBest = list; len(list) > 0 {
		t.Text = list[0].Text
	}
}
