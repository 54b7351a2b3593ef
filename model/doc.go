// Package model joins counts, vectors and the mathematics into ranked slots. It
// is the code that `slotd induce` and the daemon share, which is why they agree.
//
// A Spec names a model. Induce runs one over a Corpus and gives a Result. The
// daemon keeps the parts of Induce alive between commits instead: Frames, which
// takes changes to the counts, and the Snapshots that it publishes.
package model
