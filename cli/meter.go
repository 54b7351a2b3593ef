package cli

import (
	"fmt"
	"os"
	"sync"
	"time"

	"slotd/internal/inert"

	"github.com/mattn/go-runewidth"
	"golang.org/x/term"
)

// meterPeriod is how often a meter is drawn. Work that ends sooner shows none.
const meterPeriod = 200 * time.Millisecond

const eraseLine = "\r\x1b[K"

// A meter shows long work's progress on standard error, if that is a terminal.
type meter struct {
	mu          sync.Mutex
	timer       *time.Timer // nil in a pipe, and once closed
	drawn       bool
	stage       string
	done, total int64
	// The stage's first report, from which its speed is reckoned: resumed work does not start at nothing.
	began     time.Time
	beganWith int64
}

// newMeter starts a meter, which must be closed before anything else is printed.
func newMeter() *meter {
	m := &meter{}
	if term.IsTerminal(int(os.Stderr.Fd())) && os.Getenv("TERM") != "dumb" {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.timer = time.AfterFunc(meterPeriod, m.draw)
	}
	return m
}

// report is an index.Progress. A total of 0 means that it is not known.
func (m *meter) report(stage string, done, total int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if stage != m.stage || done < m.done {
		m.began, m.beganWith = time.Now(), done
	}
	m.stage, m.done, m.total = stage, done, total
}

func (m *meter) shown() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.timer != nil
}

func (m *meter) draw() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.timer == nil {
		return
	}
	if m.stage != "" {
		fmt.Fprint(os.Stderr, eraseLine, runewidth.Truncate(inert.Line(m.line()), terminalWidth(os.Stderr)-1, "…"))
		m.drawn = true
	}
	m.timer.Reset(meterPeriod)
}

func (m *meter) line() string {
	elapsed := time.Since(m.began)
	if m.total <= 0 {
		return fmt.Sprintf("%s, %s", m.stage, elapsed.Round(time.Second))
	}
	line := fmt.Sprintf("%s, %s", m.stage, percent(m.done, m.total))
	if m.done > m.beganWith && m.done < m.total && elapsed >= time.Second {
		left := time.Duration(float64(elapsed) * float64(m.total-m.done) / float64(m.done-m.beganWith))
		line += fmt.Sprintf(", %s left", left.Round(time.Second))
	}
	return line
}

// close erases the meter. It may be called twice.
func (m *meter) close() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.drawn {
		fmt.Fprint(os.Stderr, eraseLine)
	}
	m.timer, m.drawn = nil, false
}

func percent(done, total int64) string {
	return fmt.Sprintf("%d%%", int(100*float64(min(done, total))/float64(max(1, total))))
}
