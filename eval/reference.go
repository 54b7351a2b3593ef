package eval

import (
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

// references gives, sorted, the slots and requests that a model could be
// expected to find from the text.
func (c *Corpus) references(s stemmer) []string {
	mentions, spoken := map[string]float64{}, map[string]float64{}
	for _, l := range c.labels {
		for name, wanted := range l.wanted(s.value) {
			mentions[name] += float64(len(wanted))
			spoken[name] += wanted.touching(values{s.stems(l.text)})
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(mentions)), func(name string) bool {
		return mentions[name] < leastMentions || !isRequest(name) && spoken[name] < leastSpokenShare*mentions[name]
	})
}
