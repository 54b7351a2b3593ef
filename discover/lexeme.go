package discover

import (
	"math"
	"slices"
	"strings"

	"slotd/english"
)

// A lexeme is a word or phrase that callers say, with all that tells which class it is in.
type lexeme struct {
	key    key
	tokens []token // of its first mention
	text   string  // those tokens, for looking up
	cue    key     // the word before its first mention

	written string // its usual spelling, in lower case
	bare    int    // mentions without a possessive ending
	lead    int    // of that spelling over the others

	mentions
	beside []*lexeme // what stood next to its first mentions

	// takenFor counts what the system said instead, where a recogniser gave the lexeme.
	takenFor tally[key]

	meaning vector
	views   [views]bag
	seen    [views]int // the mentions that each view rests on

	form   form
	shape  shape
	listed bool         // the dictionary has all of it
	kind   english.Kind // its commonest sense there
	region region

	class int
}

// mentions counts those of a lexeme, or of a cluster.
type mentions struct {
	count int
	top   int // of the commonest lexeme
	// Those that were so. The system echoes one by repeating it.
	names, capitals, verbs, adjectives, echoed, vectored int
}

func (m *mentions) add(other mentions) {
	m.count += other.count
	m.names += other.names
	m.capitals += other.capitals
	m.verbs += other.verbs
	m.echoed += other.echoed
	m.adjectives += other.adjectives
	m.vectored += other.vectored
	m.top = max(m.top, other.top)
}

// The sparse views of a lexeme.
const (
	callerView = iota // the words around it
	formView          // its shape, its words, its frames and what the dictionary says that it is
	systemView        // the words around it when the system says it
	promptView        // the prompts that it answers
	views
)

// besideMentions is how many mentions of a lexeme have their neighbours noted.
const besideMentions = 20

// collectLexemes lists the lexemes of the corpus, commonest first.
func (m *Model) collectLexemes(c *corpus) []*lexeme {
	var lexemes []*lexeme
	byKey := map[key]*lexeme{}
	for n := range c.turns {
		t := &c.turns[n]
		var previous *lexeme
		previousAt := 0
		for i, u := range t.said.units {
			if !u.content {
				continue
			}
			x := byKey[u.key]
			if x == nil {
				x = newLexeme(t.said, i)
				x.addFrames(t.Utterance, m.p.FrameWeight)
				byKey[u.key], lexemes = x, append(lexemes, x)
			}
			x.observe(t, i)
			if previous != nil && previous != x && i-previousAt <= 2 && !t.said.first(i-1).has(choice) {
				x.noteBeside(previous)
				previous.noteBeside(x)
			}
			previous, previousAt = x, i
		}
	}
	for _, s := range c.system {
		for i, u := range s.units {
			if !u.content {
				continue
			}
			if x := byKey[u.key]; x != nil && x.seen[systemView] < enoughMentions {
				x.seen[systemView]++
				for _, f := range s.context(i) {
					x.views[systemView].add(1, systemSaid.then(f))
				}
			}
		}
	}
	inParallel(len(lexemes), func(i int) { lexemes[i].finish(m.meanings) })
	slices.SortStableFunc(lexemes, func(a, b *lexeme) int { return b.count - a.count })
	return lexemes
}

func newLexeme(s *sentence, i int) *lexeme {
	tokens := s.of(s.units[i])
	return &lexeme{key: s.units[i].key, tokens: tokens, text: spell(tokens), cue: s.neighbour(i - 1), form: s.units[i].form, class: noClass}
}

// countMention notes how unit i, a mention of x, looks.
func (x *lexeme) countMention(s *sentence, i int) {
	x.count++
	x.names += count(s.units[i].name)
	x.capitals += count(s.last(i).capital)
	x.verbs += count(s.units[i].verb)
}

// observe notes all about a mention of x, which is unit i of the turn.
func (x *lexeme) observe(t *turn, i int) {
	s := t.said
	x.countMention(s, i)
	x.echoed += count(t.reply.repeats(s.of(s.units[i])))
	if x.count > enoughMentions {
		return
	}
	if len(t.NBest) > 0 && t.reply != nil {
		x.noteReply(t.reply)
	}
	x.vote(s.written(i, i+1))
	x.bare += count(!s.last(i).possessive)
	if !s.isBare(i) {
		x.seen[callerView]++
		x.views[callerView].addSetting(s, i)
	}
	x.seen[promptView] += count(len(t.asking) > 0)
	x.views[promptView].addPrompt(1/math.Sqrt(float64(len(s.units))), t.asking) // a short answer is surest to answer it
}

func (x *lexeme) noteReply(reply *sentence) {
	if x.takenFor == nil {
		x.takenFor = tally[key]{}
	}
	for _, u := range reply.units {
		if u.content {
			x.takenFor[u.key]++
		}
	}
}

func (x *lexeme) noteBeside(other *lexeme) {
	if x.count <= besideMentions {
		x.beside = append(x.beside, other)
	}
}

// vote keeps the spelling that most mentions have, by Boyer and Moore's majority vote.
func (x *lexeme) vote(spelling string) {
	switch {
	case x.lead == 0:
		x.written, x.lead = strings.Clone(strings.ToLower(spelling)), 1
	case strings.EqualFold(spelling, x.written):
		x.lead++
	default:
		x.lead--
	}
}

// finish adds what does not depend on any one mention.
func (x *lexeme) finish(m *meanings) {
	x.describeForm()
	if 4*x.bare >= min(x.count, enoughMentions) { // "Dan's" is Dan, but "Wendy's" may be a name of its own
		x.written = strings.TrimSuffix(x.written, "'s")
	}
	x.top, x.adjectives = x.count, x.count*count(x.shape == adjectiveShape)
	x.meaning = m.ofLexeme(x)
	x.vectored = x.count * count(x.meaning != nil)
	for v := range x.views {
		x.views[v] = slices.Clone(x.views[v].packed()) // without the room that every mention took
	}
}

func (x *lexeme) isName() bool        { return 2*x.names > x.count }
func (x *lexeme) isVerb() bool        { return 2*x.verbs > x.count }
func (x *lexeme) isCapitalised() bool { return 2*x.capitals > x.count }
