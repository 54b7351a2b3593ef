package discover

import (
	"strings"

	"slotd/english"
)

// A topic is a word or phrase that some question is about.
type topic struct {
	text  string
	said  int // times in all
	asked int // times as the focus of a question
}

// rate says how surely the topic, which may be nil, is a request wherever it stands.
func (t *topic) rate() float64 {
	if t == nil || t.asked < fewestMentions {
		return 0
	}
	return ratio(t.asked, t.said+fewestMentions)
}

// topicKey is the same for a word's inflections, for "kind" and "type", and for "when" and "what time".
func (s *sentence) topicKey(i int) key {
	switch u, w := s.units[i], s.first(i); {
	case u.to-u.from > 1:
		return u.key
	case w.has(sortOf):
		return keyOf("kind")
	case !w.is(english.Question):
		return w.stem
	case strings.HasPrefix(w.text, "when"):
		return keyOf("time")
	default:
		return keyOf(strings.TrimSuffix(w.text, "'s"))
	}
}

// learnTopics counts how often each word is what a question is about.
func (m *Model) learnTopics(c *corpus) {
	m.topics = map[key]*topic{}
	var clauses []clause
	for _, t := range c.turns {
		s := t.said
		clauses = appendClauses(clauses[:0], s)
		for _, cl := range clauses {
			from := cl.focusTo - 1 // the head
			if cl.mood == askingWhether {
				from = cl.focusFrom
			}
			// Only a reply can tell "is it cold", which gives a value, from "is it refundable".
			if cl.mood == statement || cl.mood == askingWhether && t.reply == nil {
				continue
			}
			for i := from; i < cl.focusTo; i++ {
				if s.units[i].content || cl.mood == askingWord {
					m.noteAsked(s, i)
				}
			}
		}
	}
	for _, t := range c.turns {
		for i, u := range t.said.units {
			if !u.content {
				continue
			}
			if tp := m.topics[t.said.topicKey(i)]; tp != nil {
				tp.said++
			}
		}
	}
}

func (m *Model) noteAsked(s *sentence, i int) {
	k := s.topicKey(i)
	if m.topics[k] == nil {
		m.topics[k] = &topic{text: spell(s.of(s.units[i]))}
	}
	m.topics[k].asked++
	m.topics[k].said += count(!s.units[i].content) // a question word counts only where it asks
}

// asks is true of a function word that can be a topic.
func (w *word) asks() bool { return w.is(english.Question) || w.text == "much" }
