// Package discover finds the slots and values of a dialogue system in its
// calls. It sees no labels, knows no domain and does no I/O.
//
// [Learn] makes a [Model] from a sample of calls, and a [Tagger] finds the
// model's slots in any utterance. Both take a text through the same steps:
//
//	tokens    read.go, slips.go          words, mended and spelt as meant
//	units     typed.go, segment.go,      dates, numbers, phrases and names,
//	          phrases.go, runs.go,       each as one word
//	          collocations.go,
//	          address.go, party.go
//	classes   lexeme.go, seeding.go,     sets of values that callers use alike
//	          merge.go, sorter.go,
//	          measures.go
//	spans     values.go, variants.go,    mentions, with canonical values
//	          attach.go, numbers.go
//	requests  clause.go, requests.go,    what callers ask for
//	          answers.go
//	roles     roles.go, split.go,        from and to, or first and last name,
//	          rolecues.go, parts.go      within one class
//	slots     rank.go, name.go,          ranked, named and explained
//	          evidence.go
//
// docs/discover.md explains each step with examples.
package discover
