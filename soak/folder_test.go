package soak

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"slotd/internal/harness"
)

// leastCorrected is how many lines of a file must be stored before it is corrected. Editing a
// line of a tiny file with no ids cannot be told from the next caller's taking its name.
const leastCorrected = 20

// A file is a growing log, or one that has been rotated.
type file struct {
	shape
	path   string
	lines  []*line
	owed   []byte // the rest of a half-written line
	packed bool

	synced    int // lines at the last checkpoint
	corrected bool
}

// A folder is the live system: it writes, rotates and corrects logs, and keeps the model in step.
type folder struct {
	*model
	user       *harness.User
	logs, old  []*file
	checkpoint time.Time
	burst      int // the calls in a long write
	diary      []string
}

func (f *folder) note(format string, args ...any) {
	f.diary = append(f.diary, fmt.Sprintf(format, args...))
}

func (f *folder) pick[T any](items []T) (item T) {
	if len(items) > 0 {
		item = items[f.random.IntN(len(items))]
	}
	return item
}

func (f *folder) put(path string, data []byte, flag int) {
	out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|flag, 0o644)
	f.user.Check(err)
	_, err = out.Write(data)
	f.user.Check(errors.Join(err, out.Close()))
}

func (f *folder) putAtOnce(path string, data []byte) {
	f.put(path+".tmp", data, os.O_TRUNC)
	f.user.Check(os.Rename(path+".tmp", path))
}

func (f *folder) finishLine(log *file) {
	f.put(log.path, log.owed, os.O_APPEND)
	log.owed = nil
}

// step does one thing at random.
func (f *folder) step() {
	switch log, n := f.pick(f.logs), f.random.IntN(100); {
	case n < 50:
		f.write(log, 1+f.random.IntN(6), 2+f.random.IntN(8))
	case n < 51:
		f.write(log, f.burst, 8)
	case n < 52:
		f.write(log, 1, 400)
	case n < 60:
		f.rotate(log, n%2 == 0)
	case n < 66:
		f.pack(f.pick(f.old))
	case n < 82:
		f.correct(f.pick(slices.Concat(f.logs, f.old)))
	case n < 88:
		f.resend(f.pick(f.lines))
	case n < 89:
		f.spool(log.shape)
	default:
		path := filepath.Join(f.user.Calls, fmt.Sprintf("day%d/call-%d.log", f.serial%3, f.serial))
		f.note("drop %s", filepath.Base(path))
		f.user.Check(os.MkdirAll(filepath.Dir(path), 0o755))
		dropped := &file{shape: log.shape, path: path, lines: f.call(log.shape, 1+f.random.IntN(6))}
		f.putAtOnce(path, dropped.render(dropped.lines...))
		f.old = append(f.old, dropped)
	}
}

// spool delivers a file for each of many calls at once. They are deleted once they are stored.
func (f *folder) spool(s shape) {
	const calls = 50
	f.note("spool from %d", f.serial)
	f.user.Check(os.MkdirAll(filepath.Join(f.user.Calls, "spool"), 0o755))
	for range calls {
		f.put(filepath.Join(f.user.Calls, "spool", fmt.Sprint(f.serial)), s.render(f.call(s, 3)...), os.O_EXCL)
	}
}

func (f *folder) write(log *file, calls, turns int) {
	text, before := log.owed, len(log.lines)
	for range calls {
		log.lines = append(log.lines, f.call(log.shape, turns)...)
	}
	text = append(text, log.render(log.lines[before:]...)...)
	end := len(text) - max(0, f.random.IntN(12)-8)
	f.note("write %s: lines %d to %d, %d bytes owed", log.name, before, len(log.lines), len(text)-end)
	f.put(log.path, text[:end], os.O_APPEND)
	log.owed = text[end:]
}

func (f *folder) rotate(log *file, byCopy bool) {
	f.finishLine(log)
	f.serial++
	rotated := *log
	rotated.path = fmt.Sprintf("%s.%d", log.path, f.serial)
	f.note("rotate to %s, by copy %t", filepath.Base(rotated.path), byCopy)
	if byCopy {
		f.put(rotated.path, log.render(log.lines...), os.O_TRUNC)
	} else {
		f.user.Check(os.Rename(log.path, rotated.path))
	}
	f.put(log.path, nil, os.O_TRUNC)
	f.old, *log = append(f.old, &rotated), file{shape: log.shape, path: log.path}
}

func (f *folder) pack(old *file) {
	if old == nil || old.packed {
		return
	}
	f.note("gzip %s", filepath.Base(old.path))
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write(old.render(old.lines...))
	f.user.Check(errors.Join(err, w.Close()))
	half := f.random.IntN(packed.Len())
	f.put(old.path+".gz", packed.Bytes()[:half], os.O_TRUNC)
	f.pause()
	f.put(old.path+".gz", packed.Bytes()[half:], os.O_APPEND)
	f.pause()
	f.user.Check(os.Remove(old.path))
	old.path, old.packed = old.path+".gz", true
}

func (f *folder) pause() { time.Sleep(time.Duration(f.random.IntN(8)) * time.Millisecond) }

func (f *folder) correct(old *file) {
	if old.packed || old.corrected || old.synced < leastCorrected {
		return
	}
	at, kind := f.random.IntN(old.synced-1), f.random.IntN(3)
	l := old.lines[at]
	if l.resent != "" || l.Text == "yes" {
		return
	}
	switch kind {
	case 0:
		l.Text = f.words()
	case 1:
		l.deleted, old.lines = true, slices.Delete(old.lines, at, at+1)
	case 2:
		old.lines = slices.Insert(old.lines, at, f.call(old.shape, 1)...)
	}
	inPlace := f.random.IntN(2) == 0
	f.note("%s line %d of %s, in place %t", []string{"edit", "delete", "insert"}[kind], at+1, filepath.Base(old.path), inPlace)
	if old.corrected, old.owed = true, nil; inPlace {
		f.put(old.path, old.render(old.lines...), os.O_TRUNC)
	} else {
		f.putAtOnce(old.path, old.render(old.lines...))
	}
	l.touched = true
}

// resend replaces a stored utterance from a file of its own.
func (f *folder) resend(l *line) {
	if l == nil || l.Call == "" || l.ID == "" || l.Time.IsZero() || l.touched || l.said.After(f.checkpoint) {
		return
	}
	again := *l
	again.Text = f.words()
	l.resent, l.touched = again.Text, true
	f.note("resend %s/%s", l.Call, l.ID)
	f.putAtOnce(filepath.Join(f.user.Calls, fmt.Sprintf("again-%d.jsonl", f.serial)), shape{}.render(&again))
}

// settled is told that all is stored. Only then may files be deleted.
func (f *folder) settled() {
	f.checkpoint, f.diary = time.Now(), nil
	for _, l := range f.lines {
		l.touched = false
	}
	f.user.Check(os.RemoveAll(filepath.Join(f.user.Calls, "spool")))
	f.old = slices.DeleteFunc(f.old, func(old *file) bool {
		goes := f.random.IntN(3) == 0
		if goes {
			f.user.Check(os.Remove(old.path))
		}
		return goes
	})
	for _, each := range slices.Concat(f.logs, f.old) {
		each.synced, each.corrected = len(each.lines), false
	}
}
