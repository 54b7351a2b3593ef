package format

import (
	"iter"

	"slotd/ingest/format/dialogue"
	"slotd/speech"
)

// Amendments takes the turns that streams has to give again, normalised and masked as records are.
func Amendments(streams *dialogue.Streams) iter.Seq[*speech.Utterance] {
	return func(yield func(*speech.Utterance) bool) {
		for turn := range streams.Take() {
			var record Record
			if finish(&record, &turn, &entry{}) == nil && !yield(&record.Utterance) {
				return
			}
		}
	}
}
