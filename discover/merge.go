package discover

import "math"

// A merging is the linkage of whole classes. It adds up the log odds that two are one slot.
type merging struct {
	clusters
	meetings
	p       *Merging
	corpus  *corpus
	meaning *likeness
	fits    [views]*fitting
	begun   matrix // mentions of one cluster that begin with a member of the other: "savings account"
}

// mergeClasses joins the classes that are one slot.
func mergeClasses(c *corpus, classes [][]*lexeme, p *Merging) [][]*lexeme {
	const promptCue = 0.2 // about the weight of one in a mention
	groups := poolGroups(classes)
	m := &merging{clusters: newClusters(groups), p: p, corpus: c, meaning: meaningLikeness(groups, 1), begun: countBegun(groups)}
	inParallel(views+1, func(view int) {
		switch view {
		case views:
			n := len(groups)
			m.meetings = meetings{inTurn: newMatrix(n), inCall: newMatrix(n), adjacent: newMatrix(n)}
			m.count(c, groups)
		case promptView:
			m.fits[view] = newFitting(groups, view, promptCue)
		default:
			m.fits[view] = newFitting(groups, view, 1)
		}
	})
	return m.agglomerate(m)
}

func countBegun(groups []*group) matrix {
	places, begun := placesOf(groups), newMatrix(len(groups))
	for a, g := range groups {
		for _, x := range g.members {
			if n := len(x.tokens) - 1; n > 0 {
				if b, ok := places[phraseKey(x.tokens[:n])]; ok {
					begun.row(a)[b] += float32(x.count)
					begun.row(b)[a] += float32(x.count)
				}
			}
		}
	}
	return begun
}

func (m *merging) join(a, b int) {
	m.inTurn.fold(a, b, 1)
	m.inCall.fold(a, b, 1)
	m.adjacent.fold(a, b, -1)
	m.begun.fold(a, b, 1)
	m.meaning.join(a, b)
	for _, f := range m.fits {
		f.join(a, b)
	}
}

func (m *merging) margin(a, b int, _ float64) float64 {
	const stranger = 0.25 // no other clue makes up for less likeness of use and meaning than this
	if meaning, trust := m.meaning.compare(a, b); m.fits[callerView].compare(a, b)+meaning*trust <= stranger {
		return math.Inf(-1)
	}
	if m.clusters[a].count > m.clusters[b].count {
		a, b = b, a
	}
	return m.byUse(a, b) + m.byMeaning(a, b) + m.byCompany(a, b) - m.unlikeness(a, b) - m.p.Doubt
}

// byUse weighs how well the mentions of each class would pass for the other's.
func (m *merging) byUse(a, b int) float64 {
	odds := 0.0
	for view, weight := range [views]float64{callerView: m.p.Caller, formView: m.p.Form, systemView: m.p.System, promptView: m.p.Prompt} {
		odds += weight * m.fits[view].compare(a, b)
	}
	return odds
}

// byMeaning weighs the likeness of the vectors. It says most of names, and of long lists, whose centres are sure.
func (m *merging) byMeaning(a, b int) float64 {
	const even = 0.82 // the overlap of two lists that says nothing
	x, y := &m.clusters[a], &m.clusters[b]
	cosine, trust := m.meaning.compare(a, b)
	overlap := 0.5
	if trust > 0 {
		overlap = max(0, min(1, m.meaning.across(a, b)/math.Sqrt(m.coherence(a)*m.coherence(b))))
	}
	const whole = 1.02 // keeps the odds of a full overlap finite
	lists := math.Log((whole-even)/(whole-overlap)) - (1 - cosine)
	return cosine*(m.p.Meaning*trust+m.p.Names*ratio(x.names, x.count)*ratio(y.names, y.count)) + m.p.Lists*bothLong(x, y)*lists
}

// coherence is the mean cosine of two members of a cluster, drawn towards the usual one if it has few.
func (m *merging) coherence(i int) float64 {
	const usual, least = 0.45, 0.05
	c, mass := &m.clusters[i], m.meaning.mass[i]
	pairs := mass*mass - float64(c.vectored)
	if pairs < 1e-3 {
		return usual
	}
	sure := ratio(len(c.members)-1, len(c.members)+1)
	return max(least, sure*(m.meaning.products.at(i, i)-float64(c.vectored))/pairs+(1-sure)*usual)
}

// byCompany weighs how the smaller class a and b are said together. Values of one slot take
// each other's place, so they meet less often than by chance, unless as parts of one value.
func (m *merging) byCompany(a, b int) float64 {
	const (
		meetingDoubt = 6
		ownKind      = 1.5 // a class whose own values meet, in lists or roles, may meet more of them
	)
	x, y := &m.clusters[a], &m.clusters[b]
	mentions := float64(x.count + contextDoubt)
	inTurn := min(1, m.inTurn.at(a, b)/mentions) * (1 - min(1, ownKind*m.inTurn.at(b, b)/float64(y.count)))
	odds := m.p.Adjacent*min(1, math.Abs(m.adjacent.at(a, b))/mentions) - m.p.InTurn*inTurn +
		m.p.Begun*min(1, m.begun.at(a, b)/float64(y.count+contextDoubt))
	if c := m.corpus; len(c.turns) > 2*c.calls {
		met, byChance := m.inCall.at(a, b)+m.inTurn.at(a, b), ratio(x.count*y.count, c.calls)
		odds -= m.p.InCall * (met - byChance) / (met + byChance + meetingDoubt)
	}
	return odds
}

// unlikeness weighs how the smaller class a and b differ in kind.
func (m *merging) unlikeness(a, b int) float64 {
	const common = 0.2 // a word in more of the turns than this is no surer to be a carrier word
	x, y := &m.clusters[a], &m.clusters[b]
	echo := math.Abs(math.Sqrt(ratio(x.echoed, x.count)) - math.Sqrt(ratio(y.echoed, y.count)))
	adjectives := math.Abs(ratio(x.adjectives, x.count) - ratio(y.adjectives, y.count))

	// A short list that is mostly one very common word is a carrier word, however well it fits.
	short, top := y, max(x.top, y.top)
	if len(x.members) < len(y.members) {
		short = x
	}
	carrier := ratio(short.top, short.count) * ratio(top, x.top+y.top) * math.Sqrt(min(common, ratio(top, len(m.corpus.turns))))
	return (m.p.Echo*echo+m.p.Adjectives*adjectives)*ratio(x.count, x.count+contextDoubt) + m.p.Carrier*carrier
}
