package ingest

import (
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tidwall/btree"
)

// listedFiles is how many files a Status names in each of its lists.
const listedFiles = 100

// A Status says how the reading of the folders is going.
type Status struct {
	Folders    []string `json:"folders"`
	Backlog    Backlog  `json:"backlog"`
	Lag        float64  `json:"lag"`                 // seconds since the oldest of the backlog was found; 0 with none
	Paused     string   `json:"paused,omitempty"`    // why nothing can be stored just now
	Unwatched  string   `json:"unwatched,omitempty"` // why new files are found only by the periodic scan
	PassedOver int      `json:"passed_over"`
	// Passed, Notes and Unfinished are sorted by file, and cut at listedFiles.
	Passed     []Passed     `json:"passed_over_files"`
	Notes      []Passed     `json:"notes"` // of files that are read, though perhaps not as they are meant
	Unfinished []Unfinished `json:"unfinished"`
}

// A Backlog is what has been found and not yet read.
type Backlog struct {
	Files int   `json:"files"`
	Bytes int64 `json:"bytes"`
}

func (b *Backlog) add(files int, bytes int64) { b.Files, b.Bytes = b.Files+files, b.Bytes+bytes }

// A Passed is a file that is not read, or one with a note.
type Passed struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

// An Unfinished is a last line that stops in the middle of a record.
type Unfinished struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// A board is where a Watcher's goroutines post what Status shows.
type board struct {
	log          *slog.Logger
	name         func(path string) string // a path as it may be shown
	files, bytes atomic.Int64
	behind       atomic.Int64 // since when, in nanoseconds; 0 if it is not

	mu                sync.Mutex
	paused, unwatched string
	passed, notes     fileList[string]
	unfinished        fileList[int]
}

func (b *board) setBacklog(backlog Backlog) {
	b.files.Store(int64(backlog.Files))
	b.bytes.Store(backlog.Bytes)
}

func (b *board) consumed(bytes int64) { b.bytes.Add(-bytes) }

func (b *board) setPaused(err error) {
	b.setFault(&b.paused, err, "cannot store; trying again", "storing again")
}

func (b *board) setUnwatched(err error) {
	b.setFault(&b.unwatched, err, "cannot watch every folder; relying on scans", "watching every folder again")
}

// setFault logs a fault when it begins and when it ends.
func (b *board) setFault(fault *string, err error, begins, ends string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch {
	case err != nil && *fault != err.Error():
		*fault = err.Error()
		b.log.Warn(begins, "error", err)
	case err == nil && *fault != "":
		*fault = ""
		b.log.Info(ends)
	}
}

func (b *board) setPassed(path, reason string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.passed.set(b.name(path), reason)
}

// setNote logs a file's note too, since it is not kept over a restart.
func (b *board) setNote(path, note string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if _, known := b.notes.files.Set(b.name(path), note); !known && b.notes.files.Len() <= listedFiles {
		b.log.Warn(note, "file", b.name(path))
	}
}

// setUnfinished takes a line of 0 for none.
func (b *board) setUnfinished(path string, line int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.unfinished.set(b.name(path), line)
}

// show posts what there is to say of a live source.
func (b *board) show(s *Source) {
	if b.setUnfinished(s.Path, s.Unfinished); s.CopyOf != "" {
		b.setPassed(s.Path, copyReason(s.CopyOf))
	}
}

func copyReason(original string) string { return "a copy of what was read from " + original }

func (b *board) clear(path string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	name := b.name(path)
	b.passed.set(name, "")
	b.notes.set(name, "")
	b.unfinished.set(name, 0)
}

func (b *board) status() Status {
	b.mu.Lock()
	defer b.mu.Unlock()
	status := Status{
		Backlog: Backlog{int(b.files.Load()), max(0, b.bytes.Load())},
		Paused:  b.paused, Unwatched: b.unwatched,
		PassedOver: b.passed.files.Len(), Passed: []Passed{}, Notes: []Passed{}, Unfinished: []Unfinished{},
	}
	if since := b.behind.Load(); since != 0 {
		status.Lag = max(0, time.Since(time.Unix(0, since)).Seconds())
	}
	b.passed.first(func(file, reason string) { status.Passed = append(status.Passed, Passed{file, reason}) })
	b.notes.first(func(file, note string) { status.Notes = append(status.Notes, Passed{file, note}) })
	b.unfinished.first(func(file string, line int) { status.Unfinished = append(status.Unfinished, Unfinished{file, line}) })
	return status
}

// A fileList is kept in order, so that its start costs little to show: a folder may hold a recording of every call.
type fileList[V string | int] struct{ files btree.Map[string, V] }

// set takes a file off the list if the value is zero.
func (l *fileList[V]) set(file string, value V) {
	var zero V
	if value == zero {
		l.files.Delete(file)
	} else {
		l.files.Set(file, value)
	}
}

func (l *fileList[V]) first(visit func(file string, value V)) {
	listed := 0
	l.files.Scan(func(file string, value V) bool {
		visit(file, value)
		listed++
		return listed < listedFiles
	})
}
