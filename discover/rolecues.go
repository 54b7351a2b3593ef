package discover

import (
	"slotd/english"
	"slotd/frame"
)

// answersPrompt reports whether the prompt can tell the role of the peers. For a pair, it asked for both.
func answersPrompt(s *sentence, peers []span) bool { return !peers[0].asked && !isPair(s, peers) }

// isPair reports whether the mentions of one class in s are two that must have
// different roles: they are not items of a list, nor one thing said twice.
func isPair(s *sentence, peers []span) bool {
	if len(peers) != 2 {
		return false
	}
	a, b := peers[0], peers[1]
	if a.asked {
		return true
	}
	listed := true
	for i := a.to; i < b.from; i++ {
		if s.first(i).text == "or" {
			return false
		}
		listed = listed && s.first(i).has(choice|article)
	}
	owners := s.first(a.from-1).has(ours|theirs) && s.neighbour(a.from-1) != s.neighbour(b.from-1) // "my savings", "her savings"
	return !listed && (a.value != b.value || owners)
}

// appendRoleCues appends what may tell the role of peers[i], among the spans of its class in s.
func appendRoleCues(cues []key, s *sentence, peers []span, i int, promptCues []key) []key {
	const reach = 6 // units to the left
	sp := peers[i]
	if sp.asked {
		return appendClauseCues(cues, s, sp.clause)
	}
	start := 0
	if i > 0 {
		start = peers[i-1].to
	}
	near, left := 0, edge
	for j := sp.from - 1; j >= start && near < reach && s.neighbour(j) != edge; j-- {
		u, head, k := s.units[j], s.last(j), s.neighbour(j)
		switch {
		case head.has(article):
			continue
		case head.has(theirs) || head.possessive:
			k = someonesElse
		case head.has(ours):
			k = speakers
		case u.content && !u.name:
			k = head.root
			for _, t := range s.of(u) {
				cues = append(cues, nearWord.then(t.root))
			}
		}
		switch near++; near {
		case 1:
			left = k
		case 2:
			cues = append(cues, leftPair.then(k).then(left))
		}
	}
	cues = append(cues, leftWord.then(left), rightWord.then(s.neighbour(sp.to)))
	return append(cues, promptCues...)
}

func appendClauseCues(cues []key, s *sentence, c clause) []key {
	for _, t := range s.tokens[s.units[c.from].from:s.units[c.to-1].to] {
		if t.content() || t.is(english.Preposition) {
			cues = append(cues, nearWord.then(t.root))
		}
	}
	return append(cues, always)
}

// journeyEnd is -1 for a time of leaving and 1 for a time of arriving, by the
// frame of the nearest word before it that evokes either. Otherwise it is 0.
func journeyEnd(s *sentence, sp span) float64 {
	const reach = 8
	if s.units[sp.from].typ != Time {
		return 0
	}
	for i := sp.from - 1; i >= sp.from-reach && s.neighbour(i) != edge; i-- {
		switch entry, _ := frame.Lookup(s.first(i).text); entry.Frame {
		case "Departing":
			return -1
		case "Arriving":
			return 1
		}
	}
	return 0
}

// assignRoles gives a role to each of the spans of one class in s.
func (t *Tagger) assignRoles(r roles, s *sentence, peers []span) {
	const order = 0.5 // the first role tends to be said first
	var promptCues []key
	if answersPrompt(s, peers) {
		promptCues = t.promptCues()
	}
	var scores [2]float64
	for i := range peers {
		t.cues = appendRoleCues(t.cues[:0], s, peers, i, promptCues)
		scores[i%2] = r.score(t.cues)
		peers[i].role = count(scores[i%2] > 0)
	}
	if isPair(s, peers) {
		peers[1].role = count(scores[1]+order > scores[0])
		peers[0].role = 1 - peers[1].role
	}
}
