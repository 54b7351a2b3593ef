// Package index keeps word vectors and finds each word's nearest neighbours.
//
// A [Set] is one vocabulary of unit vectors, held as 8-bit codes. It gives the
// vector of a word or phrase whatever the set's way of spelling, and the rows
// nearest to a vector: by a scan of every row ([Set.Exact]) or through an HNSW
// graph ([Set.Search]). A [Library] is the folder in which sets and their graphs
// are stored, as files that are memory-mapped and never changed.
package index
