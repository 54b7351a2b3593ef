// Package english is slotd's general knowledge of the language: closed word
// classes, and number and calendar words. It knows nothing of any domain.
// Every word given to it must be in lower case.
package english

import "strings"

// A Class is a set of closed word classes, one bit each.
type Class uint16

// The closed classes. A word may be in several.
const (
	Determiner Class = 1 << iota
	Pronoun
	Preposition
	Conjunction
	Auxiliary // with the modals, and contractions that end in one
	Question
	Particle     // negation, degree and focus
	Interjection // with hesitations, greetings and answers
)

var classes = func() map[string]Class {
	all := make(map[string]Class, 512)
	for class, words := range map[Class]string{
		Determiner: `a an the this that these those my your his her its our their some any no each every
			either neither both all another other such`,
		Pronoun: `i me mine myself we us ours ourselves you yours yourself yourselves he him himself she
			her hers herself it itself they them theirs themselves there here this that these those ones
			something anything nothing everything someone anyone everyone somebody anybody nobody everybody
			somewhere anywhere nowhere everywhere`,
		Preposition: `of in on at to for from by with without about as into onto upon before after around
			between among until till through throughout via during within over under off per up out down
			than since toward towards against across along`,
		Conjunction: `and or but nor if so because though although while whether unless then`,
		Auxiliary: `be am is are was were been being do does did have has had having will would can could
			shall should may might must cannot s t d ll m re ve
			i'm i'd i'll i've we're we'd we'll we've you're you'd you'll you've he's she's he'd she'd he'll
			she'll it's it'd it'll they're they'd they'll they've that's that'd that'll there's here's let's
			don't doesn't didn't isn't aren't wasn't weren't haven't hasn't hadn't won't wouldn't can't
			couldn't shouldn't ain't im ive dont doesnt didnt isnt arent wasnt cant couldnt wouldnt thats theres`,
		Question: `what which who whom whose when where why how what's who's when's where's how's whats`,
		Particle: `not n't too very also just only else even still yet again really quite rather`,
		Interjection: `yes yeah yep yup no nope nah ok okay alright please hi hello hey bye goodbye
			um umm uh uhm ah oh er erm eh hm hmm mm huh`,
	} {
		for word := range strings.FieldsSeq(words) {
			all[word] |= class
		}
	}
	return all
}()

// Is reports whether word is in any of the classes.
func Is(word string, class Class) bool { return classes[word]&class != 0 }

// IsFunctionWord reports whether word is in any closed class.
func IsFunctionWord(word string) bool { return classes[word] != 0 }

// ClassOf gives the closed classes that word is in.
func ClassOf(word string) Class { return classes[word] }
