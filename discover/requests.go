package discover

import (
	"slices"
	"strings"
)

// A topic is a word or phrase by which callers ask for something.
type topic struct {
	key   key
	text  string
	said  int // times in all
	asked int // times as the focus of a question
	named int // of those, as the head of the question
}

// rate says how surely the topic is a request, wherever it stands.
func (t *topic) rate() float64 {
	if t == nil || t.asked < fewestMentions {
		return 0
	}
	return ratio(t.asked, t.said+fewestMentions)
}

// topicKey is the same for a word's inflections, and for "when" and "what time".
func topicKey(s *sentence, i int) key {
	switch u, w := s.units[i], s.head(i); {
	case u.to-u.from > 1:
		return u.key
	case w.use&sortOf != 0:
		return keyOf("kind")
	case strings.HasPrefix(w.text, "when"):
		return keyOf("time")
	case strings.HasPrefix(w.text, "where"):
		return keyOf("where")
	default:
		return w.stem
	}
}

// findTopics counts how often each term is what a question is about.
func findTopics(c *corpus) map[key]*topic {
	topics := map[key]*topic{}
	var clauses []clause
	for _, t := range c.turns {
		s := t.said
		clauses = appendClauses(clauses[:0], s)
		for _, cl := range clauses {
			for i := cl.focusFrom; cl.form != statement && i < cl.focusTo; i++ {
				if cl.form == askingWhether && !s.units[i].content || cl.form == askingNoun && i < cl.focusTo-1 {
					continue
				}
				k := topicKey(s, i)
				if topics[k] == nil {
					topics[k] = &topic{key: k, text: spell(s.tokens[s.units[i].from:s.units[i].to])}
				}
				topics[k].asked++
				if cl.form != askingWhether {
					topics[k].named++
				}
				if !s.units[i].content {
					topics[k].said++
				}
			}
		}
	}
	for _, t := range c.turns {
		for i, u := range t.said.units {
			if u.content {
				if tp := topics[topicKey(t.said, i)]; tp != nil {
					tp.said++
				}
			}
		}
	}
	return topics
}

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

// findCues lists the cues of s. The spans are the values that it gives, and are no cues.
func (t *Tagger) findCues(s *sentence, spans []span) []sighting {
	t.given = append(t.given[:0], make([]bool, len(s.units))...)
	for _, sp := range spans {
		for i := sp.from; i < sp.to && t.model.classes[sp.class].informs; i++ {
			t.given[i] = true
		}
	}
	t.clauses, t.sightings = appendClauses(t.clauses[:0], s), t.sightings[:0]
	for _, cl := range t.clauses {
		if cl.form == statement && s.negates(cl) {
			continue
		}
		informs := slices.Contains(t.given[cl.from:cl.to], true)
		for i := cl.from; i < cl.to; i++ {
			focus := cl.form != statement && cl.focusFrom <= i && i < cl.focusTo
			// A noun after a value is what the value is of: "cheap price range".
			if t.given[i] || i > 0 && t.given[i-1] || !s.units[i].content && !(focus && cl.form == askingWord) {
				continue
			}
			at := inQuestion
			switch {
			case focus && cl.form != askingWhether && i == cl.focusTo-1:
				at = asHead
			case informs && (cl.form == statement || s.existential(cl)):
				at = besideValues
			case cl.form == statement:
				at = inFragment
			case cl.form == askingWhether:
				at = inWhether
			}
			t.sightings = append(t.sightings, sighting{cue{topicKey(s, i), at}, i, cl})
		}
	}
	return t.sightings
}

func (s *sentence) negates(cl clause) bool {
	for i := cl.from; i < cl.to; i++ {
		if s.head(i).use&negative != 0 {
			return true
		}
	}
	return false
}

// existential is true of "is there a ...", which with values in it is a search.
func (s *sentence) existential(cl clause) bool {
	return cl.form == askingWhether && s.head(cl.focusFrom).text == "there"
}

// addRequests adds what s asks for to its values, and takes out the values that were requests after all.
func (t *Tagger) addRequests(s *sentence, spans []span) []span {
	for _, seen := range t.findCues(s, spans) {
		r, ok := t.model.requests[seen.cue]
		if !ok {
			continue
		}
		spans = slices.DeleteFunc(spans, func(sp span) bool { return !sp.asked && sp.from <= seen.unit && seen.unit < sp.to })
		u := s.units[seen.unit]
		found := span{class: r.class, from: seen.unit, to: seen.unit + 1, value: strings.ToLower(s.written(u.from, u.to)), asked: true, clause: seen.clause, sure: r.sure}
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
