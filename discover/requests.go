package discover

import (
	"slices"
	"strings"
)

// A place says where in an utterance a topic stands, from the surest sign of a request to the weakest.
type place uint8

const (
	asHead       place = iota // "what is the address"
	inWhether                 // "is it refundable"
	inQuestion                // elsewhere in a question
	inFragment                // "address please"
	besideValues              // "a cheap one with its address"
)

// A cue is a topic in one kind of place.
type cue struct {
	topic key
	place place
}

// A sighting is a cue in a sentence.
type sighting struct {
	cue
	unit   int
	clause clause
}

// A request is the class that a cue asks for, and how surely.
type request struct {
	class int
	sure  float64
}

// findCues lists the cues of s. The spans are its values, and those of real slots are no cues.
func (t *Tagger) findCues(s *sentence, spans []span) []sighting {
	t.given = append(t.given[:0], make([]bool, len(s.units))...)
	given := t.given
	for _, sp := range spans {
		for i := sp.from; i < sp.to; i++ {
			given[i] = t.model.classes[sp.class].informs
		}
	}
	t.clauses, t.sightings = appendClauses(t.clauses[:0], s), t.sightings[:0]
	for _, cl := range t.clauses {
		if cl.mood == statement && s.has(cl, negative|another) {
			continue
		}
		informs := slices.Contains(given[cl.from:cl.to], true)
		for i := cl.from; i < cl.to; i++ {
			if !s.units[i].content && (cl.mood != askingWord || i != cl.focusFrom) {
				continue
			}
			// A noun after a value is what the value is of, as in "cheap price range". But "has it 2 stops" asks.
			carrier := i > 0 && given[i-1] && (cl.mood != askingWhether || s.units[i-1].typ != Count)
			if !given[i] && !carrier {
				t.sightings = append(t.sightings, sighting{cue{s.topicKey(i), s.placeOf(i, cl, informs)}, i, cl})
			}
		}
	}
	return t.sightings
}

func (s *sentence) placeOf(i int, cl clause, informs bool) place {
	search := cl.mood == askingWhether && s.first(cl.focusFrom).text == "there" // "is there a cheap one"
	switch {
	case informs && (cl.mood == statement || search):
		return besideValues
	case cl.mood == statement:
		return inFragment
	case cl.mood == askingWhether:
		return inWhether
	case i == cl.focusTo-1:
		return asHead
	}
	return inQuestion
}

// addRequests adds what s asks for to its values, and takes out the values that were requests after all.
func (t *Tagger) addRequests(s *sentence, spans []span) []span {
	if !t.model.mayAsk(s) {
		return spans
	}
	for _, seen := range t.findCues(s, spans) {
		r, ok := t.model.requests[seen.cue]
		if !ok {
			continue
		}
		spans = slices.DeleteFunc(spans, func(sp span) bool { return !sp.asked && sp.from <= seen.unit && seen.unit < sp.to })
		found := span{
			class: r.class, from: seen.unit, to: seen.unit + 1, value: s.topicText(seen.unit),
			asked: true, clause: seen.clause, sure: r.sure,
		}
		// A clause asks for a class once, and a question of yes or no asks for one thing.
		rival := slices.IndexFunc(spans, func(sp span) bool {
			return sp.asked && sp.clause == seen.clause && (sp.class == r.class || seen.place == inWhether)
		})
		if rival < 0 {
			spans = append(spans, found)
		} else if r.sure > spans[rival].sure {
			spans[rival] = found
		}
	}
	t.spans = spans
	return spans
}

// mayAsk spares most sentences the search for clauses.
func (m *Model) mayAsk(s *sentence) bool {
	for i, u := range s.units {
		if (u.content || s.first(i).asks()) && m.requested[s.topicKey(i)] {
			return true
		}
	}
	return false
}

// topicText gives unit i as it was meant, without slips.
func (s *sentence) topicText(i int) string {
	if u := s.units[i]; u.to-u.from == 1 {
		return s.first(i).text
	}
	return strings.ToLower(s.written(i, i+1))
}
