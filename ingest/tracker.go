package ingest

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"time"

	"slotd/ingest/format"
	"slotd/ingest/format/dialogue"
)

// A tracker keeps the store in step with files. Only the Watcher's goroutine uses it.
type tracker struct {
	sources *registry
	files   *sightings
	writer  *writer
	board   *board
	input   format.Options
	flags   uint64 // the fingerprint of input, and of what gate ignores
	gate    gate
	roots   roots
	streams dialogue.Streams
	spread  []uint64 // the sources that streams has yet to recall after a start, oldest first

	news func() notices // takes what has been noticed since it was last asked

	queue    notices   // what the round under way has yet to read
	deferred notices   // what an interlude has left to the next round
	rested   time.Time // when the last interlude ended
	ahead    bool      // an interlude is under way
	busy     *Source   // whose reading that has interrupted; nil if none
}

// look stamps a path, and releases its source if that is no longer there.
func (t *tracker) look(path string) (_ change, changed bool) {
	_, path = t.files.get(path) // a source may know it only by its name
	info, err := os.Stat(path)
	root, watched := t.roots.of(path)
	switch {
	case missing(err):
		t.release(t.sources.liveAt(path))
		t.forgetStray(path)
	case !watched: // it was read when the daemon had other folders
		t.files.edit(path, func(file *sighting) { file.scan = unscanned })
	case err != nil:
		t.passOver(path, Stamp{}, cause(err))
	case info.IsDir():
		t.release(t.sources.liveAt(path))
		t.forgetStray(path)
		if folder, err := os.Open(path); err != nil {
			t.passOver(path, Stamp{}, cause(err))
		} else {
			folder.Close()
		}
	case t.files.visit(path, info):
	case strayName(path) != "":
		t.passOver(path, quickStamp(info), strayName(path))
	case t.gate.ignore.path(root, path):
		t.passOver(path, quickStamp(info), ignoredReason)
	case !info.Mode().IsRegular():
		t.release(t.sources.liveAt(path))
		t.passOver(path, quickStamp(info), "not a regular file")
	default:
		return t.changeAt(path, fullStamp(path, info)), true
	}
	return change{}, false
}

func (t *tracker) changeAt(path string, stamp Stamp) change {
	if s := t.sources.liveAt(path); s != nil && (s.Stamp.File != stamp.File || stamp.Size < s.Stamp.Size) {
		t.release(s)
	}
	c := change{path: path, stamp: stamp, unread: stamp.Size}
	if s := t.sources.inFile(stamp.File); s != nil {
		if c.known = true; s.Read.Offset <= stamp.Size {
			c.unread -= s.Read.Offset
		}
	}
	return c
}

// visit reads a changed file. A fault of the file's is noted, and is no error.
func (t *tracker) visit(ctx context.Context, changed change) error {
	t.forgetStray(changed.path)
	if err := t.takeBackPlainCopy(changed.path); err != nil {
		return err
	}
	c, err := t.open(changed)
	if err == nil {
		err = t.examine(ctx, c)
		c.close()
	}
	var notSpeech format.NotSpeechError
	var unreadable *fs.PathError
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case missing(err):
		return errMoving
	case errors.As(err, &notSpeech):
		t.passOver(c.path, c.trustedStamp(), notSpeech.Reason)
	case errors.As(err, &unreadable):
		t.passOver(changed.path, Stamp{}, cause(err))
	default:
		return err
	}
	return nil
}

func (t *tracker) examine(ctx context.Context, c *content) error {
	s := t.sources.inFile(c.stamp.File)
	if s != nil && s == t.busy {
		return errMoving
	}
	if s != nil && !s.orphaned() && !t.sources.isAt(s, c.path) {
		_, other := t.files.get(s.Path)
		_, watched := t.roots.of(other)
		if watched && sameFile(other, c.path) {
			t.passOver(c.path, Stamp{}, "another name of "+t.files.name(other))
			return nil
		}
		if t.look(other); !watched {
			t.release(s)
		}
		if !s.orphaned() {
			s = nil // the same inode on another file system
		}
	}
	// A file that was emptied and has grown again is for begin to judge.
	if s = cmp.Or(t.sources.liveAt(c.path), s); s != nil && (!s.orphaned() || !t.sources.isAt(s, c.path) || s.Stamp.same(c.stamp)) {
		if follows, err := c.follows(s); err != nil {
			return err
		} else if follows {
			return t.resume(ctx, s, c)
		}
		t.release(s)
	}
	return t.begin(ctx, c)
}

// resume reads on in a source's file, under whatever name it now has.
func (t *tracker) resume(ctx context.Context, s *Source, c *content) error {
	if draft, err := t.isDraft(s, c); err != nil {
		return err
	} else if !draft {
		t.sources.adopt(s, c)
		return t.read(ctx, s, c, 0)
	}
	if err := t.takeBackDraft(s); err != nil {
		return err
	}
	return t.begin(ctx, c)
}

// begin reads a file from its start, as the source that it turns out to be.
func (t *tracker) begin(ctx context.Context, c *content) error {
	first, err := c.first()
	if errors.Is(err, io.EOF) || err == nil && first.Unfinished {
		t.passOver(c.path, c.trustedStamp(), "")
		if t.board.setUnfinished(c.path, first.Line); first.Unfinished {
			t.await(c)
		}
		return nil
	}
	if err != nil {
		return err
	}
	if transcript := transcriptBeside(c.path); transcript != "" {
		return t.readCopy(ctx, c, transcript)
	}
	if err := t.visitOriginals(ctx, c, first.Sum); err != nil {
		return err
	}
	m, err := t.recognise(c, first.Sum)
	if err != nil {
		return err
	}
	switch m.relation {
	case unrelated:
		return t.read(ctx, t.sources.create(c), c, 0)
	case copies:
		return t.readCopy(ctx, c, m.source.Path)
	case corrects:
		m.shared = 0 // a line that went may have hidden an earlier one with its id
	}
	t.sources.adopt(m.source, c)
	m.source.rewind()
	return t.read(ctx, m.source, c, m.shared)
}

// readCopy makes a source with no records of its own.
func (t *tracker) readCopy(ctx context.Context, c *content, original string) error {
	s := t.sources.create(c)
	s.CopyOf = t.files.name(original)
	return t.read(ctx, s, c, 0)
}

// await notes that a half-written file may be its predecessor, saved again, however long its writer now pauses.
func (t *tracker) await(c *content) {
	predecessors, _ := t.predecessors(c, 0)
	for _, s := range predecessors {
		if !s.Awaited && c.stamp.modified().Before(s.released().Add(saveWindow)) {
			s.Awaited = true
			t.sources.save(s)
		}
	}
}

// visitOriginals brings up to date the files that this one may be a copy of.
func (t *tracker) visitOriginals(ctx context.Context, c *content, first uint64) error {
	for path := range originalPaths(c.path) {
		if t.busy != nil && path == t.busy.Path {
			return errMoving
		}
		original, changed := t.look(path)
		if !changed || !original.known && !t.beginsWithRecord(original, first) {
			continue
		}
		// One that is truncated while it is read has yet to be released, and its copy must wait for that.
		original.noticed = c.found
		if err := t.visit(ctx, original); err != nil && (!errors.Is(err, errMoving) || t.sources.liveAt(path) != nil) {
			return err
		}
	}
	return nil
}

func (t *tracker) beginsWithRecord(file change, sum uint64) bool {
	c, err := openContent(file, t.input)
	if err != nil {
		return false
	}
	defer c.close()
	first, err := c.first()
	return err == nil && first.Sum == sum
}

// release parts a source, if any, from its file. Its utterances stay.
func (t *tracker) release(s *Source) {
	if s == nil || s.orphaned() {
		return
	}
	t.sources.release(s)
	t.board.clear(s.Path)
}

// passOver leaves a file until its stamp changes or, with no stamp, until the next scan. With no reason it is not listed.
func (t *tracker) passOver(path string, stamp Stamp, reason string) {
	t.files.edit(path, func(file *sighting) { file.stray, file.stamp = true, t.files.hash(stamp) })
	t.board.setPassed(path, reason)
}

func (t *tracker) forgetStray(path string) {
	if file, _ := t.files.get(path); file.stray {
		t.files.edit(path, func(file *sighting) { file.stray, file.stamp = false, 0 })
		t.board.clear(path)
	}
}
