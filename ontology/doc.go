// Package ontology lays what the maintainer knows over what `discover` finds.
// It does no I/O.
//
// Each regrouping gives a new model.Structure. A Roster follows the slots from
// one to the next and keeps their ids. A Book holds the maintainer's Decisions,
// the import of the bot's own ontology among them. A Layout joins the three: it
// says which slots there are, and tags utterances with them. A Counter counts
// what it tags, and a Catalog puts Layout, counts and Book together to answer
// every question: the ranking, the gaps, what to export and what has changed.
//
// With an empty Book, a Layout is the Structure under other names, so the daemon
// agrees with `slotd induce`.
package ontology
