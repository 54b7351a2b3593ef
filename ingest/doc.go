// Package ingest turns the files of watched folders into batches for the store.
//
// A Watcher learns from events and from its scanner which paths to look at, and
// takes them in rounds. Its tracker decides what each file is: more of a Source
// that it knows, a correction of one, a copy, or a new one. What it then reads
// passes a Veil, which hashes private ids, and goes into a Batch together with
// the sources' new read positions, so that whenever the process ends, each
// record is either stored and passed or neither. A long round has interludes,
// in which small live files go ahead.
//
// ReadFiles reads files once, with no state. Both leave the formats to package
// format, and never write to a file. docs/folders.md has the rules for users.
package ingest
