// Package rank is the mathematics of two papers by Chen, Wang and Rudnicky:
// "Unsupervised induction and filling of semantic slots for spoken dialogue
// systems using frame-semantic parsing" (ASRU 2013) and "Leveraging frame
// semantics and distributional semantics for unsupervised semantic slot
// induction in spoken dialogue systems" (SLT 2014). An equation's number is
// that of the 2014 paper unless the year is given.
//
// A [Candidate] is a frame that might be a slot. Each of its distinct fillers
// has a [Vector], and a [Coherence] says how alike those are. [ByFrequency],
// [ByWeight] and [Fuse] turn candidates into [Ranked] lists.
//
// The 2013 models need no word vectors. [Contexts] gathers utterances and
// clusters their words, and the resulting [Topics] give the candidates for
// [ByWeight2013].
//
// The papers leave three cases open:
//
//   - A filler of several words is one filler. Its vector is the vector set's
//     own for the phrase, or else the normalised mean of its words' vectors.
//   - A filler without a vector counts towards frequency and is left out of
//     coherence, both above and below the line.
//   - A coherence under [MinCoherence] is raised to it, so that its logarithm is
//     finite. That covers zero, and so a slot none of whose fillers has a vector.
//
// The package does no I/O. docs/models.md has every equation and reading.
package rank
