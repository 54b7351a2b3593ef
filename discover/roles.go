package discover

import "slices"

// roles tells apart the uses of one class, such as from, to and via. All mentions
// start in role 0, and split number i moves some of one role's to role i+1.
type roles []split

// A split holds the weight of each cue. A mention moves if they sum to more than zero.
type split struct {
	role    int
	weights map[key]float64
}

const mostRoles = 3

// learnRoles splits the classes that callers use in several roles.
func (m *Model) learnRoles(c *corpus) {
	m.findSpans(c, (*Tagger).valuesAndRequests)
	answered := make([][]span, len(c.turns)) // the values in each turn's reply
	withWorkers(len(c.turns), func() func(int) {
		t := m.NewTagger()
		t.resume(&turn{})
		return func(i int) {
			if reply := c.turns[i].reply; reply != nil {
				answered[i] = slices.Clone(t.knownValues(reply))
			}
		}
	})
	const enough = 5000 // sentences of a class
	classes := make([][]scene, len(m.classes))
	add := func(t *turn, s *sentence, spans []span) {
		spans = slices.DeleteFunc(spans, func(sp span) bool {
			return !m.classes[sp.class].informs && !sp.asked || m.classes[sp.class].parts != nil
		})
		for peers := range byClass(spans) {
			if class := peers[0].class; len(classes[class]) < enough {
				classes[class] = append(classes[class], scene{t, s, peers})
			}
		}
	}
	for i := range c.turns {
		t := &c.turns[i]
		add(t, t.said, t.spans)
		add(t, t.reply, answered[i])
	}
	inParallel(len(classes), func(i int) { m.classes[i].roles = findRoles(classes[i], &m.p) })
}

// A scene is the mentions of one class in a turn's text, or in its reply.
type scene struct {
	turn *turn
	*sentence
	peers []span
}

func (sc scene) byCaller() bool { return sc.sentence == sc.turn.said }

// findRoles splits a class in two, and then tries each half again.
func findRoles(scenes []scene, p *Params) roles {
	need := p.Roles
	if len(scenes) > 0 && scenes[0].peers[0].asked {
		need = p.FinerRoles
	}
	first := learnSplit(scenes, 0, need, p)
	if first == nil {
		return nil
	}
	found := roles{{0, first}}
	var cues []key
	for _, sc := range scenes {
		cues = found.assign(cues, sc.sentence, sc.peers, sc.promptCues)
	}
	for role := range 2 {
		if weights := learnSplit(scenes, role, p.FinerRoles, p); weights != nil {
			return append(found, split{role, weights})
		}
	}
	return found
}

func (sc scene) promptCues() []key {
	if sc.byCaller() {
		return sc.turn.asking
	}
	return nil
}

// assign gives a role to each of the spans of one class in s. It uses cues as space, and gives it back.
func (r roles) assign(cues []key, s *sentence, peers []span, promptCues func() []key) []key {
	const order = 0.5 // the role that stays tends to be said first
	var prompt []key
	if answersPrompt(s, peers) {
		prompt = promptCues()
	}
	for n, sp := range r {
		pair, paired := pairIn(s, peers, sp.role)
		var scores [2]float64
		for i := range peers {
			if peers[i].role != sp.role {
				continue
			}
			cues, _ = appendRoleCues(cues[:0], s, peers, i, prompt)
			score := 0.0
			for _, cue := range cues {
				score += sp.weights[cue]
			}
			if scores[count(i == pair[1])] = score; score > 0 {
				peers[i].role = n + 1
			}
		}
		// A pair must part, unless a later split will part it.
		a, b := &peers[pair[0]], &peers[pair[1]]
		if paired && a.role == b.role && !slices.ContainsFunc(r[n+1:], func(later split) bool { return later.role == a.role }) {
			if a.role, b.role = n+1, sp.role; scores[1]+order > scores[0] {
				a.role, b.role = b.role, a.role
			}
		}
	}
	return cues
}
