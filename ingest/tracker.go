package ingest

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"syscall"

	"slotd/ingest/format"
)

// A tracker keeps the store in step with files. Only the Watcher's goroutine uses it.
type tracker struct {
	sources *registry
	writer  *writer
	board   *board
	input   format.Options
	watches func(path string) bool
	// strays are the files that hold no source, stamped as when they were last
	// looked into. One with no stamp is tried again at each scan.
	strays map[string]Stamp
}

// A change is a file that may have something to read.
type change struct {
	path  string
	stamp Stamp
	known *Source // last in this very file
}

// upToDate reports whether a file is as it was when last looked at.
func (t *tracker) upToDate(path string, info fs.FileInfo) bool {
	if stamp, ok := t.strays[path]; ok {
		return stamp.same(quickStamp(info))
	}
	s := t.sources.live[path]
	return s != nil && s.upToDate(quickStamp(info))
}

// round stores what is new in the files at paths, and gives the paths that it is too early to judge.
func (t *tracker) round(ctx context.Context, paths []string) (later []string, err error) {
	// All that went is released first, so that whatever came can claim it.
	var changes []change
	for _, path := range paths {
		if c, changed := t.look(path); changed {
			changes = append(changes, c)
		}
	}
	// Known files go first for the same reason, and old before new so that a later sending wins.
	slices.SortFunc(changes, func(a, b change) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(a.stamp.Modified, b.stamp.Modified), cmp.Compare(a.path, b.path))
	})
	var backlog Backlog
	for _, c := range changes {
		backlog.add(1, c.unread())
	}
	for _, c := range changes {
		t.board.setBacklog(backlog)
		backlog.add(-1, -c.unread())
		if err = t.visit(ctx, c); errors.Is(err, errMoving) {
			later, err = append(later, c.path), nil
		}
		if err != nil {
			break
		}
	}
	err = cmp.Or(err, t.writer.flush())
	t.board.setBacklog(Backlog{})
	return later, err
}

func (c change) rank() int {
	if c.known != nil {
		return 0
	}
	return 1
}

func (c change) unread() int64 {
	if c.known != nil && c.known.Read.Offset <= c.stamp.Size {
		return c.stamp.Size - c.known.Read.Offset
	}
	return c.stamp.Size
}

// look stamps a path, and releases its source if that is no longer there.
func (t *tracker) look(path string) (_ change, changed bool) {
	info, err := os.Stat(path)
	s := t.sources.live[path]
	switch {
	case missing(err):
		t.release(s)
		t.forgetStray(path)
	case !t.watches(path): // it was read when the daemon had other folders
	case err != nil:
		t.passOver(path, Stamp{}, cause(err))
	case info.IsDir():
		t.release(s)
		t.forgetStray(path)
		if _, err := os.ReadDir(path); err != nil {
			t.passOver(path, Stamp{}, cause(err))
		}
	case t.upToDate(path, info):
	case strayName(path) != "":
		t.passOver(path, quickStamp(info), strayName(path))
	case !info.Mode().IsRegular():
		t.release(s)
		t.passOver(path, quickStamp(info), "not a regular file")
	default:
		stamp := fullStamp(path, info)
		if s != nil && (s.Stamp.File != stamp.File || stamp.Size < s.Stamp.Size) {
			t.release(s)
		}
		return change{path, stamp, t.sources.byFile[stamp.File]}, true
	}
	return change{}, false
}

// visit reads a changed file. A fault of the file's is noted, and is no error.
func (t *tracker) visit(ctx context.Context, changed change) error {
	t.forgetStray(changed.path)
	c, err := openContent(changed.path, changed.stamp, t.input)
	if err == nil {
		err = t.examine(ctx, c)
		c.file.Close()
	}
	var notSpeech *format.NotSpeechError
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
	s := t.sources.byFile[c.stamp.File]
	if s != nil && !s.orphaned() && s.Path != c.path {
		if t.watches(s.Path) && sameFile(s.Path, c.path) {
			t.passOver(c.path, Stamp{}, "another name of "+s.Path)
			return nil
		}
		if t.look(s.Path); !t.watches(s.Path) {
			t.release(s)
		}
		if !s.orphaned() {
			s = nil // the same inode on another file system
		}
	}
	// A file that was emptied and has grown again is for begin to judge.
	if s = cmp.Or(t.sources.live[c.path], s); s != nil && (!s.orphaned() || s.Path != c.path || s.Stamp.same(c.stamp)) {
		if follows, err := c.follows(s); err != nil {
			return err
		} else if follows {
			t.sources.adopt(s, c)
			return t.read(ctx, s, c, 0)
		}
		t.release(s)
	}
	return t.begin(ctx, c)
}

// begin reads a file from its start, as the source that it turns out to be.
func (t *tracker) begin(ctx context.Context, c *content) error {
	first, err := c.first()
	if errors.Is(err, io.EOF) || err == nil && first.Unfinished {
		t.strays[c.path] = c.trustedStamp()
		t.board.setUnfinished(c.path, first.Line)
		return nil
	}
	if err != nil {
		return err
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
		s := t.sources.create(c)
		s.CopyOf = m.source.Path
		return t.read(ctx, s, c, 0)
	case corrects:
		m.shared = 0 // a line that went may have hidden an earlier one with its id
	}
	t.sources.adopt(m.source, c)
	m.source.rewind()
	return t.read(ctx, m.source, c, m.shared)
}

// visitOriginals brings up to date the files that this one may be a copy of.
func (t *tracker) visitOriginals(ctx context.Context, c *content, first uint64) error {
	for path := range originalPaths(c.path) {
		original, changed := t.look(path)
		if !changed || original.known == nil && !t.beginsWithRecord(original, first) {
			continue
		}
		if err := t.visit(ctx, original); err != nil && !errors.Is(err, errMoving) {
			return err
		}
	}
	return nil
}

func (t *tracker) beginsWithRecord(file change, sum uint64) bool {
	c, err := openContent(file.path, file.stamp, t.input)
	if err != nil {
		return false
	}
	defer c.file.Close()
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
	t.writer.save(s)
}

func (t *tracker) passOver(path string, stamp Stamp, reason string) {
	t.strays[path] = stamp
	t.board.setPassed(path, reason)
}

func (t *tracker) forgetStray(path string) {
	if _, ok := t.strays[path]; ok {
		delete(t.strays, path)
		t.board.clear(path)
	}
}

func missing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// bare strips an error of its path, for a message that already names the file.
func bare(err error) error {
	var pathErr *fs.PathError
	if errors.As(err, &pathErr) {
		return pathErr.Err
	}
	return err
}

func cause(err error) string { return "cannot be read: " + bare(err).Error() }

func sameFile(a, b string) bool {
	x, errX := os.Stat(a)
	y, errY := os.Stat(b)
	return errX == nil && errY == nil && os.SameFile(x, y)
}
