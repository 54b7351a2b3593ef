package discover

import (
	"strings"
	"sync"

	"slotd/english"
)

// A use is a set of parts that a word plays in the little grammar that discover needs.
type use uint32

const (
	beforeVerb use = 1 << iota // a verb tends to follow
	afterVerb                  // it tends to follow a verb
	article                    // it says nothing of a value's role
	link                       // it may stand inside a name
	choice                     // it joins the items of a list
	fullStop
	definite // it begins a noun phrase about something already known
	third    // a subject that is neither speaker nor hearer
	obtain   // its object is what the speaker wants to have or hear
	embeds   // an indirect question may follow
	negative
	another // it asks for something else, not about this
	sortOf
	filler // an open-class word that says as little as a function word
)

var uses = sync.OnceValue(func() map[string]use {
	all := map[string]use{}
	for u, words := range map[use]string{
		beforeVerb: `i we you they i'm im i'd i'll we're we'd we'll i've let's can will would could should
			please don't dont doesn't not to`,
		afterVerb: `me us it them a an the my your some this all`,
		article:   `a an the`,
		link:      `of the and & de la del on in n for a to`,
		choice:    `or and , &`,
		fullStop:  `. ? ! ;`,
		definite:  `the their its it's there his her that`,
		third:     `it they the there this that my these those their its it's he she his her`,
		obtain:    `give tell get have know need like want provide send find me us with for`,
		embeds:    `me us know ask out check see tell wondering wonder confirm`,
		negative:  `any don't dont doesn't doesnt not same`,
		another:   `other others else another more different`,
		sortOf:    `kind kinds type types sort sorts`,
		filler: `thanks thank want wants wanted need needs like get well sure great good fine right much many more
			sorry actually instead maybe perhaps kindly same one others near id lets`,
	} {
		for text := range strings.FieldsSeq(words) {
			all[text] |= u
		}
	}
	return all
})

// isVerb guesses whether the token at i is used as a verb.
func isVerb(tokens []token, i int) bool {
	const likely, possible = 0.75, 0.05
	t := tokens[i]
	verb := t.share(english.Verb)
	if verb == 0 || t.capital {
		return false
	}
	first := i == 0 || tokens[i-1].mark || tokens[i-1].is(english.Interjection)
	governs := i+1 < len(tokens) && tokens[i+1].use&afterVerb != 0
	switch {
	case first:
		return governs || verb > likely || verb > possible && i+2 < len(tokens) && !tokens[i+1].mark
	case tokens[i-1].is(english.Determiner):
		return false
	case tokens[i-1].use&beforeVerb != 0:
		return governs || verb > possible
	}
	return verb > likely && !tokens[i-1].is(english.Preposition) || governs && verb > possible
}
