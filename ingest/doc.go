// Package ingest turns the files of watched folders into batches for the store.
//
// A Watcher learns from events and from a periodic scan which paths to look at.
// Its tracker decides what each file is: more of a Source that it knows, a
// correction of one, a copy, or a new one. What it then reads goes into a Batch
// together with the sources' new read positions, so that whenever the process
// ends, each record is either stored and passed or neither.
//
// ReadFiles reads files once, with no state. Both leave the formats to package
// format, and never write to a file. docs/folders.md has the rules for users.
package ingest
