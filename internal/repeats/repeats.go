// Package repeats keeps a fault that recurs from flooding a log.
package repeats

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"
)

// Of each message, the first Burst records in a Period are logged.
const (
	Burst  = 5
	Period = time.Minute
)

// A Handler passes records on until their message has come too often. When the
// period ends, it logs the last one that it held back, with their number as "repeats".
type Handler struct {
	slog.Handler
	recent *recent // shared with the handlers made from this one
}

type recent struct {
	mu      sync.Mutex
	periods map[string]*period // by message
}

type period struct {
	timer   *time.Timer
	records int
	last    slog.Record
	to      slog.Handler // which the last was meant for
}

// Limit puts a Handler in front of next.
func Limit(next slog.Handler) Handler {
	return Handler{next, &recent{periods: make(map[string]*period)}}
}

// Handle implements slog.Handler.
func (h Handler) Handle(ctx context.Context, record slog.Record) error {
	h.recent.mu.Lock()
	defer h.recent.mu.Unlock()
	p := h.recent.periods[record.Message]
	if p == nil {
		p = &period{timer: time.AfterFunc(Period, func() {
			h.recent.mu.Lock()
			defer h.recent.mu.Unlock()
			h.recent.end(record.Message)
		})}
		h.recent.periods[record.Message] = p
	}
	if p.records++; p.records <= Burst {
		return h.Handler.Handle(ctx, record)
	}
	p.last, p.to = record.Clone(), h.Handler
	return nil
}

// WithAttrs implements slog.Handler.
func (h Handler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return Handler{h.Handler.WithAttrs(attrs), h.recent}
}

// WithGroup implements slog.Handler.
func (h Handler) WithGroup(name string) slog.Handler {
	return Handler{h.Handler.WithGroup(name), h.recent}
}

// Flush ends every period now, so that nothing goes untold at an exit.
func (h Handler) Flush() {
	h.recent.mu.Lock()
	defer h.recent.mu.Unlock()
	for _, message := range slices.Sorted(maps.Keys(h.recent.periods)) {
		h.recent.end(message)
	}
}

// end needs mu held.
func (r *recent) end(message string) {
	p := r.periods[message]
	if p == nil {
		return // a flush came first
	}
	p.timer.Stop()
	if delete(r.periods, message); p.records > Burst {
		p.last.AddAttrs(slog.Int("repeats", p.records-Burst))
		_ = p.to.Handle(context.Background(), p.last) // a log has nowhere to report its own failure
	}
}
