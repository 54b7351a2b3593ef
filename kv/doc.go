// Package kv is slotd's state: one bbolt file, changed by one writer.
//
// A turn is a stored utterance. Turns lie in records, which are numbered in the
// order of their making and then changed in place; a record is usually one
// whole call. A source's ledger says what became of each of its lines, so that
// a corrected file can take back what it no longer holds. Commit stores a batch
// of turns, their frame counts and their files' read positions together, and a
// Cursor reads the turns back while commits go on. Forgetting takes turns out
// the same way, and Compact then leaves their bytes behind in the old file.
//
// The buckets of facts:
//
//	version    the format
//	meta       the key of the keyed hashes, the tagger's version, and Totals
//	records    record number -> turns, compressed
//	ledger     source, page -> a fingerprint, a record number and a time for each line
//	sources    source -> path and read position
//	forgotten  keyed hashes of what must not be stored again
//	journals   journal -> entry number -> JSON: decisions, slots' identities, changes
//
// Those that Rebuild can derive again:
//
//	places     shard -> hashes of calls and ids, each with a record number
//	counts     frame, filler -> mentions
//	neighbors  vector checksum and N -> filler -> nearest words
package kv
