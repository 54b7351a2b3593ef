package ingest

import (
	"cmp"
	"os"
	"slices"

	"slotd/ingest/format"
	"slotd/ingest/format/dialogue"
)

// recalledFiles is how many log streams are looked into after a start.
const recalledFiles = 10_000

// overhearing gives options with which the reader of a file tells streams of its exchanges.
func overhearing(input format.Options, streams *dialogue.Streams, file uint64) format.Options {
	input.Overhear = func(e *dialogue.Exchange) { streams.Add(file, e) }
	return input
}

// amend gives their prompts to the stored turns of calls that are spread over several files.
func (t *tracker) amend() error {
	for u := range format.Amendments(&t.streams) {
		if !t.gate.pass(u) {
			t.writer.amend(u)
		}
		if t.writer.due() {
			if err := t.writer.send(); err != nil {
				return err
			}
		}
	}
	return nil
}

// recallStreams reads again the ends of the latest log streams, so that calls go on
// over a restart, and the amendments that a kill has cut off are made after all.
func (t *tracker) recallStreams() {
	var sources []*Source
	for _, id := range t.spread[max(0, len(t.spread)-recalledFiles):] {
		sources = append(sources, t.sources.peek(id))
	}
	t.spread = nil
	slices.SortFunc(sources, func(a, b *Source) int { return cmp.Compare(b.Stamp.Modified, a.Stamp.Modified) })
	bytes := int64(0)
	if end := slices.IndexFunc(sources, func(s *Source) bool {
		full := bytes > dialogue.StreamBytes
		bytes += s.Read.Offset - s.Read.Recall.Offset
		return full
	}); end >= 0 {
		sources = sources[:end]
	}
	for _, s := range slices.Backward(sources) {
		t.recall(s)
	}
}

// recall leaves any fault of the file's to be met when it is next read.
func (t *tracker) recall(s *Source) {
	if info, err := os.Stat(s.Path); err != nil || !info.Mode().IsRegular() {
		return
	}
	c, err := t.open(change{path: s.Path, stamp: s.Stamp})
	if err != nil {
		return
	}
	defer c.close()
	if follows, _ := c.follows(s); follows {
		if reader, err := c.reader(s.Read); err == nil {
			_, _ = reader.Next() // its last record may be open
		}
	}
}

// amend gives their prompts to the turns of calls that are spread over several files.
func (c *Collection) amend() {
	for u := range format.Amendments(&c.streams) {
		if at, sent := c.places[Identity{Call: u.Call, ID: u.ID}]; sent && c.Utterances[at].Time.Equal(u.Time) {
			c.Utterances[at] = *u
		}
	}
}
