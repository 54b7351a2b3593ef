package discover

import "slices"

// meetings counts how often the members of two clusters are said together. A matrix that is not wanted stays empty.
type meetings struct {
	order    matrix // in one utterance, a before b less b before a
	inTurn   matrix // in one utterance, in either order
	inCall   matrix // in different turns of one call
	adjacent matrix // side by side, a before b less b before a
}

func (m meetings) count(c *corpus, groups []*group) {
	const turnReach, callReach = 8, 30 // lexemes apart; they bound the cost of a very long utterance or call
	places := placesOf(groups)
	var turn, call []int
	for i, t := range c.turns {
		if i > 0 && c.turns[i-1].call != t.call {
			call = call[:0]
		}
		turn = turn[:0]
		after := 0 // the token after the last lexeme
		for _, u := range t.said.units {
			b, ok := places[u.key]
			if !ok || !u.content {
				continue
			}
			earlier := turn[max(0, len(turn)-turnReach):]
			if len(earlier) > 0 && areAlternatives(t.said.tokens[after:u.from]) {
				earlier = earlier[:len(earlier)-1]
			}
			if len(turn) > 0 && after == u.from {
				m.adjacent.add(turn[len(turn)-1], b, -1)
			}
			for _, a := range earlier {
				m.order.add(a, b, -1)
				m.inTurn.add(a, b, 1)
			}
			for _, a := range call[max(0, len(call)-callReach):] {
				m.inCall.add(a, b, 1)
			}
			turn, after = append(turn, b), u.to
		}
		call = append(call, turn...)
	}
}

// areAlternatives reports whether the tokens between two lexemes offer them as a choice.
func areAlternatives(between []token) bool {
	const most = 3
	return len(between) <= most && slices.ContainsFunc(between, func(t token) bool { return t.text == "or" })
}

// placesOf gives the number of each lexeme's group.
func placesOf(groups []*group) map[key]int {
	places := map[key]int{}
	for i, g := range groups {
		for _, x := range g.members {
			places[x.key] = i
		}
	}
	return places
}
