package discover

import (
	"slotd/english"
	"slotd/frame"
)

// answersPrompt reports whether the prompt can tell the role of the peers. For a pair, it asked for both.
func answersPrompt(s *sentence, peers []span) bool {
	return !peers[0].asked && (len(peers) != 2 || !mustDiffer(s, peers[0], peers[1]))
}

// pairIn gives the places of the peers in a role, if there are just two and they must differ.
func pairIn(s *sentence, peers []span, role int) (pair [2]int, ok bool) {
	n := 0
	for i, sp := range peers {
		if sp.role == role {
			pair[min(n, 1)] = i
			n++
		}
	}
	return pair, n == 2 && mustDiffer(s, peers[pair[0]], peers[pair[1]])
}

// mustDiffer reports whether two mentions of one class must have different
// roles: they are not items of a list, nor one thing said twice.
func mustDiffer(s *sentence, a, b span) bool {
	if a.asked {
		return true
	}
	listed := s.first(a.from-1).text != "between"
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
// The telling cues come first. The rest may show no more than which mention is said first.
func appendRoleCues(cues []key, s *sentence, peers []span, i int, promptCues []key) (all []key, telling int) {
	const reach = 6 // units to the left
	sp := peers[i]
	if sp.asked {
		cues = appendClauseCues(cues, s, sp.clause)
		return append(cues, always), len(cues)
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
	tells := left != edge && !s.first(sp.from-1).has(choice)
	telling = len(cues) + count(tells)
	cues = append(cues, leftWord.then(left), rightWord.then(s.neighbour(sp.to)))
	if tells && s.units[sp.from].typ == Count && s.first(sp.to).content() { // "2 adults and 1 child"
		telling++
	}
	return append(cues, promptCues...), telling
}

func appendClauseCues(cues []key, s *sentence, c clause) []key {
	for _, t := range s.tokens[s.units[c.from].from:s.units[c.to-1].to] {
		if t.content() || t.is(english.Preposition) {
			cues = append(cues, nearWord.then(t.root))
		}
	}
	return cues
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
