package dialogue

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"slotd/ingest/scrub"
)

// A Segment is a stretch of a recording in which one speaker talks.
type Segment struct {
	Speaker string // empty if the recogniser does not tell them apart
	Text    string
	ID      string
}

// Recording takes the segments of one recording, in order. A speaker's segments in a row
// are one turn. A lone speaker is the caller, unless known not to be, and each segment is a turn.
func (l *Log) Recording(call string, segments []Segment) {
	if len(segments) > MaxTurns {
		l.Reject(ErrTooManyTurns)
		return
	}
	var speakers []string
	for _, s := range segments {
		if s.Speaker != "" {
			speakers = append(speakers, s.Speaker)
		}
	}
	isCaller := func(speaker string) bool { return l.Cast.Role(speaker) == Caller }
	switch speakers = slices.Compact(speakers); {
	case len(speakers) > 1 && slices.ContainsFunc(speakers, isCaller):
		segments = joinSpeakers(segments)
	case len(speakers) == 0 || len(speakers) == 1 && (isCaller(speakers[0]) || len(l.Cast) == 0 && RoleOf(speakers[0]) == Unknown):
		segments, isCaller = joinSecrets(segments), func(string) bool { return true }
	default:
		l.Refuse(l.Cast.Unclear(speakers))
		return
	}
	first := len(l.Turns)
	l.Apart(func() {
		for _, s := range segments {
			if !isCaller(s.Speaker) {
				l.Agent(call, s.Text)
				continue
			}
			turn := Turn{}
			if turn.Call, turn.Text = call, s.Text; call != "" {
				turn.ID = s.ID
			}
			l.Caller(turn)
		}
	})
	if call == "" && len(l.Turns) > first+1 {
		NameRecording(l.Turns[first:], segments[len(segments)-1].ID)
	}
}

// NameRecording makes turns one call, named after their masked words and something that sets the call apart.
func NameRecording(turns []Turn, particular string) {
	hash := xxhash.New()
	_, _ = hash.WriteString(particular) // a hash takes anything
	for i := range turns {
		_, _ = hash.WriteString("\n" + scrub.Text(turns[i].Text))
	}
	name := fmt.Sprintf("recording-%016x", hash.Sum64())
	for i := range turns {
		turns[i].Recording = name
	}
}

// joinSpeakers counts a segment with no speaker as the last speaker's.
func joinSpeakers(segments []Segment) (turns []Segment) {
	for len(segments) > 0 {
		n := 1
		for n < len(segments) && (segments[n].Speaker == segments[0].Speaker || segments[n].Speaker == "") {
			n++
		}
		turns, segments = append(turns, join(segments[:n])), segments[n:]
	}
	return turns
}

// joinSecrets joins the segments over which a private number or an address is
// spread. A caller who dictates one pauses, and no piece alone would be masked.
func joinSecrets(segments []Segment) (joined []Segment) {
	const around = 6 // segments on each side of a pause: enough for a digit in each
	masked := func(part []Segment) string { return scrub.Text(join(part).Text) }
	start := 0
	for end := 1; end <= len(segments); end++ {
		left, right := segments[max(0, end-around):end], segments[end:min(len(segments), end+around)]
		if len(right) == 0 || masked(slices.Concat(left, right)) == strings.TrimSpace(masked(left)+" "+masked(right)) {
			joined, start = append(joined, join(segments[start:end])), end
		}
	}
	return joined
}

func join(segments []Segment) Segment {
	texts := make([]string, len(segments))
	for i, s := range segments {
		texts[i] = s.Text
	}
	return Segment{segments[0].Speaker, strings.Join(texts, " "), segments[0].ID}
}
