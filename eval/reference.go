package eval

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// What it takes to be a reference slot, where there is no mapping.
const (
	leastMentions    = 30
	leastSpokenShare = 0.3 // of its values have a word in the turn's text
)

// requestMark tells a request for a slot ("?phone") from its values.
const requestMark = "?"

func isRequest(name string) bool { return strings.HasPrefix(name, requestMark) }

// wanted gives a turn's labels by slot. A request has one value, of no words.
func (l *label) wanted(split func(string) value) map[string]values {
	slots := map[string]values{}
	for _, s := range l.slots {
		slots[s.Slot] = slots[s.Slot].with(split(s.Value))
	}
	for _, name := range l.requests {
		slots[requestMark+name] = values{nil}
	}
	return slots
}

var errNoReferences = fmt.Errorf("no request or spoken slot has %d mentions; label more calls, or give a mapping", leastMentions)

// A yardstick is a corpus's labels as the measures without a mapping read them.
// It belongs to one goroutine.
type yardstick struct {
	stemmer
	labels []label
	wanted []map[string]values // by turn
	// references are the slots and requests that a model could be expected to find
	// from the text, sorted.
	references []string
}

func (c *Corpus) yardstick() *yardstick {
	y := &yardstick{stemmer: stemmer{}, labels: c.labels, wanted: make([]map[string]values, len(c.labels))}
	mentions, spoken := map[string]float64{}, map[string]float64{}
	for turn, l := range c.labels {
		y.wanted[turn] = l.wanted(y.value)
		for name, wanted := range y.wanted[turn] {
			mentions[name] += float64(len(wanted))
			spoken[name] += wanted.touching(values{y.stems(l.text)})
		}
	}
	y.references = slices.DeleteFunc(slices.Sorted(maps.Keys(mentions)), func(name string) bool {
		return mentions[name] < leastMentions || !isRequest(name) && spoken[name] < leastSpokenShare*mentions[name]
	})
	return y
}
