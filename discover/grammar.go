package discover

import (
	"strings"
	"sync"

	"slotd/english"
)

// A use is a set of parts that a word plays in the little grammar that discover needs.
type use uint32

const (
	filler     use = 1 << iota // an open-class word that says as little as a function word
	beforeVerb                 // a verb tends to follow it
	afterVerb                  // it tends to follow a verb
	article
	link     // it may stand inside a name
	sureLink // it seldom stands between two values
	choice   // it joins the items of a list
	fullStop
	partsClauses
	inverts  // it comes before its subject in a question
	definite // it begins a noun phrase about something already known
	third    // a subject that is neither speaker nor hearer
	obtain   // its object is what the speaker wants to have or hear
	embeds   // an indirect question may follow it
	negative
	another // it asks for something else, not about this
	sortOf
	ours // it marks what belongs to one of the two who talk
	theirs
	partOfHouse // a number after it ends an address
	versus
	self
	roughly // it may stand between "in" or "a" and a length of time
)

var uses = sync.OnceValue(func() map[string]use {
	return flagged(map[use]string{
		filler: `thanks thank want wants wanted need needs like get well sure great good fine right much many more
			sorry actually instead maybe perhaps kindly same one others near id lets
			perfect wonderful awesome excellent fantastic lovely terrific
			unintelligible inaudible indistinct crosstalk sil`,
		beforeVerb: `i we you they i'm im i'd i'll we're we'd we'll i've let's can will would could should
			please don't dont doesn't not to`,
		afterVerb:    `me us it them a an the my your some this all`,
		article:      `a an the`,
		link:         `of the and & de la del on in n for a to : –`,
		sureLink:     `of the and & : –`,
		choice:       `or and , &`,
		fullStop:     `. ? ! ;`,
		partsClauses: `. ? ! ; , and or also but plus`,
		inverts:      `is are does do will would can could may`,
		definite:     `the their its it's there his her that`,
		third:        `it they the there this that my these those their its it's he she his her`,
		obtain:       `give tell get have know need like want provide send find me us with for`,
		embeds:       `me us know ask out check see tell wondering wonder confirm`,
		negative:     `any don't dont doesn't doesnt not same`,
		another:      `other others else another different`,
		sortOf:       `kind kinds type types sort sorts`,
		ours:         `my our your`,
		partOfHouse:  `suite apartment apt unit flat #`,
		self:         `i me myself`,
		roughly:      `about around roughly exactly couple few`,
		versus:       `vs versus`,
		theirs:       `his her their`,
	})
})

// flagged gives each word the flags of the lists that it is in.
func flagged[Flag use | sign](lists map[Flag]string) map[string]Flag {
	flags := map[string]Flag{}
	for flag, words := range lists {
		for text := range strings.FieldsSeq(words) {
			flags[text] |= flag
		}
	}
	return flags
}

// isVerb guesses whether the token at i is used as a verb.
func isVerb(tokens []token, i int) bool {
	const likely, possible = 0.75, 0.05
	verb := tokens[i].share(english.Verb)
	if verb == 0 || tokens[i].capital {
		return false
	}
	before, after := wordAt(tokens, i-1), wordAt(tokens, i+1)
	governs := after.has(afterVerb)
	switch {
	case before.mark || before.is(english.Interjection): // a command, unless it is a short answer
		return governs || verb > likely || verb > possible && i+2 < len(tokens) && !after.mark
	case before.is(english.Determiner):
		return false
	case before.has(beforeVerb):
		return governs || verb > possible
	}
	return verb > likely && !before.is(english.Preposition) || governs && verb > possible
}

// isParticiplePhrase reports whether tokens begin with two words that act as one adjective: "highly rated".
func isParticiplePhrase(tokens []token) bool {
	return len(tokens) > 1 &&
		tokens[0].share(english.Adverb) > 0 && strings.HasSuffix(tokens[0].text, "ly") &&
		tokens[1].share(english.Verb) > 0 && strings.HasSuffix(tokens[1].text, "ed")
}
