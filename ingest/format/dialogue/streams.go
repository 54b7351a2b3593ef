package dialogue

import (
	"iter"
	"slices"
	"sort"
	"sync"
)

const (
	// StreamBytes bounds what a Streams holds.
	StreamBytes = 64 << 20
	// exchangeBytes stands for all of an exchange but its text.
	exchangeBytes = 400
	// exchangesPerCall bounds the work of one turn.
	exchangesPerCall = 1_000
	// dueCalls is how many calls may wait to be given again.
	dueCalls = 10_000
)

// Streams joins the calls that Lex has spread over the files of several log streams. A reader
// sees one file, so that its records depend on no other, and may give a turn the wrong prompt.
// Streams holds the latest calls of all files, and gives such turns again. Its zero value is empty.
// Its methods are safe from many goroutines.
type Streams struct {
	mu      sync.Mutex
	calls   map[string]*thread
	queue   []*thread // oldest first
	bytes   int
	waiting []*thread
}

// A thread is a call's exchanges, in order of time.
type thread struct {
	exchanges []*Exchange
	bytes     int
	file      uint64 // in which the first was found
	spread    bool   // some were in another
	waiting   bool
}

// Add takes an exchange of a file. One that it has already takes its own place.
func (s *Streams) Add(file uint64, e *Exchange) {
	s.mu.Lock()
	defer s.mu.Unlock()
	t := s.calls[e.Call]
	if t == nil {
		if t = (&thread{file: file}); s.calls == nil {
			s.calls = map[string]*thread{}
		}
		s.calls[e.Call], s.queue = t, append(s.queue, t)
	}
	t.spread = t.spread || file != t.file
	if at := slices.IndexFunc(t.exchanges, func(other *Exchange) bool { return other.ID == e.ID }); at >= 0 {
		t.exchanges[at] = e
		return
	}
	if len(t.exchanges) == exchangesPerCall {
		return
	}
	at := sort.Search(len(t.exchanges), func(i int) bool { return t.exchanges[i].Time.After(e.Time) })
	size := e.size()
	t.exchanges, t.bytes, s.bytes = slices.Insert(t.exchanges, at, e), t.bytes+size, s.bytes+size
	for s.await(t); s.bytes > StreamBytes; s.queue = s.queue[1:] {
		oldest := s.queue[0]
		delete(s.calls, oldest.exchanges[0].Call)
		s.bytes, s.queue[0] = s.bytes-oldest.bytes, nil
	}
}

func (e *Exchange) size() int {
	size := exchangeBytes + len(e.Call) + len(e.ID) + len(e.Text) + len(e.Reply)
	for _, h := range e.NBest {
		size += 32 + len(h.Text)
	}
	for _, held := range e.State {
		size += 48 + len(held.Slot) + len(held.Value) + len(held.Words)
	}
	return size
}

// Touch is told that a turn has been stored as its own file has it. It reports whether the call is held.
func (s *Streams) Touch(call string) (held bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	t := s.calls[call]
	if t != nil {
		s.await(t)
	}
	return t != nil
}

func (s *Streams) await(t *thread) {
	if t.spread && !t.waiting {
		t.waiting, s.waiting = true, append(s.waiting, t)
	}
}

// Due reports whether so many calls wait that they should be taken now.
func (s *Streams) Due() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.waiting) >= dueCalls
}

// Take yields the turns of the spread calls that have changed since they were last taken.
// A call's first is left as it was read, since what came before it may have been let go.
func (s *Streams) Take() iter.Seq[Turn] {
	return func(yield func(Turn) bool) {
		s.mu.Lock()
		defer s.mu.Unlock()
		for ; len(s.waiting) > 0; s.waiting = s.waiting[1:] {
			t := s.waiting[0]
			for i, e := range t.exchanges[1:] {
				if e.Spoken && !yield(e.following(t.exchanges[i])) {
					return
				}
			}
			t.waiting, s.waiting[0] = false, nil
		}
	}
}
