// Package kv is slotd's state: one bbolt file, changed by one writer.
//
// A turn is a stored utterance. Turns lie in records, which are numbered in the
// order of their making and then changed in place; a record is usually one
// whole call. A source's ledger says what became of each of its lines, so that
// a corrected file can take back what it no longer holds. Commit stores a batch
// of turns, their frame counts and their files' read positions together, and a
// Cursor reads the turns back while commits go on.
//
// The buckets:
//
//	meta       format, the tagger's version, and Totals
//	records    record number -> turns, compressed
//	places     call, or other identity -> record number
//	ledger     source, page -> a fingerprint and a record number for each line
//	sources    source -> path and read position
//	counts     frame, filler -> mentions
//	neighbors  vector checksum and N -> filler -> nearest words
//	journals   journal -> entry number -> JSON: decisions, slots' identities, changes
//
// Only records, ledger, sources and journals are facts. The rest can be derived again.
package kv
