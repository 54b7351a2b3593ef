package discover

import (
	"math"
	"slices"

	"slotd/english"
)

// neighbour gives the key by which unit i is known to those around it.
func (s *sentence) neighbour(i int) key {
	switch {
	case s.first(i).has(fullStop):
		return edge
	case s.units[i].typ != Untyped:
		return s.units[i].key
	case s.units[i].name:
		return someName
	}
	return s.last(i).key
}

// context gives the features of where unit i stands: two of its left, and then two of its right.
func (s *sentence) context(i int) [4]key {
	left, right := s.neighbour(i-1), s.neighbour(i+1)
	farLeft, farRight := edge, edge
	if left != edge {
		farLeft = s.neighbour(i - 2)
	}
	if right != edge {
		farRight = s.neighbour(i + 2)
	}
	return [4]key{
		leftWord.then(left), leftPair.then(farLeft).then(left),
		rightWord.then(right), rightPair.then(right).then(farRight),
	}
}

// question gives the place of the tokens with which a prompt asks for
// something: its questions, or else its last sentence.
func (s *sentence) question() (from, to int) {
	start := 0
	for i, t := range s.tokens {
		if t.text == "?" {
			if to == 0 {
				from = start
			}
			to = i + 1
		}
		if t.has(fullStop) && i+1 < len(s.tokens) {
			start = i + 1
		}
	}
	if to == 0 {
		return start, len(s.tokens)
	}
	return from, to
}

// appendPromptCues appends a feature for each word that says what the prompt, which may be nil, asks for.
func appendPromptCues(cues []key, prompt *sentence) []key {
	const most = 40
	if prompt == nil {
		return cues
	}
	from, to := prompt.question()
	for _, t := range prompt.tokens[max(from, to-most):to] {
		telling := t.content() && !t.capital && t.sign&^(dateUnit|dayPart) == 0 || t.is(english.Question|english.Preposition)
		if cue := promptWord.then(t.stem); telling && !slices.Contains(cues, cue) {
			cues = append(cues, cue)
		}
	}
	return cues
}

// addPrompt adds a prompt's cues so that a long prompt weighs little more than a short one.
func (b *bag) addPrompt(weight float64, cues []key) {
	b.add(float32(weight/math.Sqrt(float64(len(cues)))), cues...)
}

// addSetting adds the features of where unit i stands: the words beside it, those
// beside its whole noun phrase, and the verb before that.
func (b *bag) addSetting(s *sentence, i int) {
	const reach, further = 6, 0.5 // units, and the weight of what is not next to it
	context := s.context(i)
	b.add(1, context[:]...)
	left, right := i-1, i+1
	for left > i-reach && (s.nominal(left) || s.first(left).is(english.Determiner)) {
		left--
	}
	for right < i+reach && s.nominal(right) {
		right++
	}
	b.add(further, governor.then(s.neighbour(left)), follower.then(s.neighbour(right)))
	for ; left > i-reach && s.neighbour(left) != edge; left-- {
		if s.units[left].verb {
			b.add(further, governingVerb.then(s.first(left).stem))
			return
		}
	}
}

// isBare reports whether unit i is a sentence by itself, so that its place says nothing of its class.
func (s *sentence) isBare(i int) bool { return s.neighbour(i-1) == edge && s.neighbour(i+1) == edge }

// nominal reports whether there is a unit i, and it could be part of a noun phrase.
func (s *sentence) nominal(i int) bool {
	return i >= 0 && i < len(s.units) && s.units[i].content && !s.units[i].verb
}
