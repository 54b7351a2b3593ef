package vecfile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"slotd/index/internal/kernel"
	"slotd/internal/parallel"
)

// chunkBytes holds any record within the limits, and fits a core's own cache.
const chunkBytes = 2 * MaxLineBytes

// ErrEnough is what Each's callback returns to stop early without an error.
var ErrEnough = errors.New("enough words")

// A chunk is a run of whole records, and what they hold.
type chunk struct {
	data     []byte
	position int
	err      error         // what went wrong after the last of words
	last     bool          // the file ends here
	turn     chan struct{} // closed when all earlier chunks have been delivered
	done     chan struct{} // the next chunk's turn

	words   [][]byte
	rows    []byte
	records int // len(words), plus those with no word or no direction
}

// A splitter cuts the file into chunks for several goroutines.
type splitter struct {
	*Reader
	mu    sync.Mutex
	carry []byte // the start of a record that the last chunk left unfinished
	turn  chan struct{}
	ended bool
}

// Each calls add for every word and its encoded row, in the file's order and
// one at a time, while other cores parse ahead. The arguments are valid during
// the call only. A vector of zeros has no direction and is left out.
func (r *Reader) Each(ctx context.Context, add func(word, row []byte) error) error {
	s := &splitter{Reader: r, turn: make(chan struct{})}
	close(s.turn)
	records, stride := 0, kernel.Stride(r.Dim)
	group, ctx := errgroup.WithContext(ctx)
	for range parallel.Workers() {
		group.Go(func() error {
			c := &chunk{data: make([]byte, chunkBytes)}
			for ctx.Err() == nil && s.fill(c) {
				r.parse(c)
				select {
				case <-c.turn:
				case <-ctx.Done():
					return ctx.Err()
				}
				for i, word := range c.words {
					if err := add(word, c.rows[i*stride:][:stride]); err != nil {
						return err
					}
				}
				if records += c.records; c.err == nil && c.last {
					c.err = r.checkCount(records)
				}
				if c.err != nil {
					return r.describe(c.err)
				}
				close(c.done)
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); !errors.Is(err, ErrEnough) {
		return err
	}
	return nil
}

func (r *Reader) checkCount(records int) error {
	switch {
	case records < r.promised:
		return fmt.Errorf("the file is cut short: its header promises %d words, but it has %d (`slotd vectors import --limit` takes the first words only)", r.promised, records)
	case records > r.promised && r.promised > 0:
		return fmt.Errorf("its header promises %d words, but it has %d", r.promised, records)
	}
	return nil
}

// fill reads the next chunk, if there is one.
func (s *splitter) fill(c *chunk) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ended {
		return false
	}
	data := c.data[:chunkBytes]
	size := copy(data, s.carry)
	var err error
	// Not io.ReadFull, whose error for a short read is also gzip's for a cut file.
	for size < len(data) && err == nil {
		var n int
		n, err = s.in.Read(data[size:])
		size += n
	}
	length, records := s.layout.whole(data[:size])
	c.position, c.last, c.err = s.position, errors.Is(err, io.EOF), nil
	if c.last || (err == nil && length == 0) {
		length = size // parsing it finds the last line, or the fault
	} else {
		c.err = err
	}
	c.data, c.turn, c.done = data[:length], s.turn, make(chan struct{})
	s.carry, s.turn, s.ended = append(s.carry[:0], data[length:size]...), c.done, err != nil
	s.position += records
	return true
}

func (r *Reader) parse(c *chunk) {
	vector, stride := make([]float32, r.Dim), kernel.Stride(r.Dim)
	c.words, c.rows, c.records = c.words[:0], c.rows[:0], 0
	for data := c.data; len(data) > 0; c.position++ {
		word, rest, err := r.layout.next(data, vector)
		if data = rest; err == nil && word != nil {
			c.records++
			c.rows = slices.Grow(c.rows, stride)
			longer := c.rows[:len(c.rows)+stride]
			if err = kernel.Encode(longer[len(c.rows):], vector); err == nil && len(word) > 0 {
				c.words, c.rows = append(c.words, word), longer
			}
		}
		if err != nil && !errors.Is(err, kernel.ErrZero) {
			c.err = fmt.Errorf("%s %d: %w", r.layout.unit(), c.position, err)
			return
		}
	}
}
