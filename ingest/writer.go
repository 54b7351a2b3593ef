package ingest

import (
	"cmp"
	"time"

	"slotd/speech"
)

const (
	// batchTime is how long a backlog is read before its counts are shown.
	batchTime = 50 * time.Millisecond
	// batchBytes bounds the text in a batch, when the disk is slower than the reader.
	batchBytes = 4 << 20
	// slowCommit halves the batches that follow, up to mostHalvings times. Such a commit
	// has changed pages all over the store, as new fillers do, and held them all in memory.
	slowCommit, mostHalvings = 500 * time.Millisecond, 3
	// entryBytes stands for all of an entry but its text.
	entryBytes = 100
	// retryTime is how often a failed commit is tried again.
	retryTime = time.Second
)

// A writer gathers batches, and commits one while the next is being read.
type writer struct {
	store Store
	board *board
	stop  <-chan struct{} // ends the retrying of a failed commit

	batch     *Batch
	bytes     int
	halvings  int
	unread    int64           // bytes of backlog when the batch was begun
	spare     []Entry         // the room of the last batch
	unflushed map[uint64]bool // the sources whose records have changed since the last flush

	sent   *Batch        // being committed, or nil
	result chan error    // of that commit
	took   time.Duration // by that commit, once it has its result
	err    error         // after a batch is given up, no later one may be stored
}

// settle returns once all of a source's records are stored. It comes before
// each reading, since a batch may hold a record only once.
func (w *writer) settle(source uint64) error {
	if w.unflushed[source] {
		return w.flush()
	}
	return nil
}

func (w *writer) current() *Batch {
	if w.batch == nil {
		w.batch = &Batch{Arrived: time.Now(), Entries: w.spare, Sources: make(map[uint64]*Source)}
		w.spare, w.unread = nil, w.board.bytes.Load()
	}
	return w.batch
}

func (w *writer) add(e *Entry) {
	batch := w.current()
	if n := len(batch.Entries); n == 0 || batch.Entries[n-1].Source != e.Source {
		w.unflushed[e.Source] = true
	}
	batch.Entries = append(batch.Entries, *e)
	u := &e.Utterance
	w.bytes += entryBytes + len(u.Prompt) + len(u.Text)*(1+len(u.NBest)+len(u.Frames))
}

func (w *writer) cut(c Cut) {
	w.current().Cuts = append(w.current().Cuts, c)
	w.unflushed[c.Source] = true
}

func (w *writer) amend(u *speech.Utterance) {
	w.current().Amended = append(w.current().Amended, *u)
	w.bytes += entryBytes + len(u.Prompt) + len(u.Text)
}

func (w *writer) save(s *Source) {
	w.current().Sources[s.ID] = s
	w.bytes += entryBytes
}

// due reports whether the batch should be sent now.
func (w *writer) due() bool {
	if w.batch == nil {
		return false
	}
	idle := w.sent == nil || len(w.result) > 0
	return w.bytes >= batchBytes>>w.halvings || idle && time.Since(w.batch.Arrived) >= batchTime
}

// send starts the commit of the batch, once the one before it is done.
func (w *writer) send() error {
	if w.sent != nil {
		w.err = cmp.Or(w.err, <-w.result)
		w.pace(w.took)
		clear(w.sent.Entries)
		w.spare, w.sent = w.sent.Entries[:0], nil
	}
	if w.err == nil && w.batch != nil {
		if left := w.board.bytes.Load(); 0 < left && left < w.unread {
			w.batch.Behind = int64(len(w.batch.Entries)) * left / (w.unread - left)
		}
		w.sent, w.batch, w.bytes, w.result = w.batch, nil, 0, make(chan error, 1)
		go func(batch *Batch, result chan<- error) { result <- w.commit(batch) }(w.sent, w.result)
	}
	return w.err
}

// pace sizes the next batches by how long the last commit took.
func (w *writer) pace(took time.Duration) {
	if took > slowCommit {
		w.halvings = min(w.halvings+1, mostHalvings)
	} else if took < slowCommit/4 {
		w.halvings = max(w.halvings-1, 0)
	}
}

// flush returns once all that was added is stored.
func (w *writer) flush() error {
	w.unflushed = make(map[uint64]bool)
	if err := w.send(); err != nil {
		return err
	}
	defer func() { w.spare = nil }() // the room of a backlog's batch is too much to keep
	return w.send()
}

// commit keeps trying, since a full disk is often emptied and the files can wait.
func (w *writer) commit(batch *Batch) error {
	for {
		began := time.Now()
		err := w.store.Commit(batch)
		w.took = time.Since(began)
		w.board.setPaused(err)
		if err == nil {
			return nil
		}
		select {
		case <-w.stop:
			return err
		case <-time.After(retryTime):
		}
	}
}

// history gives a source's records after the first skip, with any that are still on their way.
func (w *writer) history(source uint64, skip int) (History, error) {
	if err := w.settle(source); err != nil {
		return History{}, err
	}
	return w.store.History(source, skip)
}
