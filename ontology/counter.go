package ontology

import (
	"slices"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"slotd/speech"
	"slotd/tally"
)

const (
	// longestExample is in bytes.
	longestExample = 200
	// synonymJoint stands between a value and another way to say it, in a key. No text has it.
	synonymJoint = "\x01"
	// everyCall is the key under which all calls are counted, among the slots' ids.
	everyCall = ""
)

// synonymSieve bounds the other spellings of values that are counted.
var synonymSieve = tally.Sieve{Most: 100_000}

// Counts is all that has been counted under a Layout. It never changes.
type Counts struct {
	values   tally.Table // by slot id and value
	synonyms tally.Table // by slot id, and value with what was said
	slots    tally.Table // by slot id, as the values of one slot
}

// NoCounts gives the layout's counts of no calls.
func (l *Layout) NoCounts() Counts {
	return Counts{values: l.sieve.Table(), synonyms: synonymSieve.Table()}
}

// With gives the counts after adding what a counter has gathered, and empties the counter.
func (c Counts) With(counter *Counter) Counts {
	c.values, _ = c.values.With(counter.values)
	c.synonyms, _ = c.synonyms.With(counter.synonyms)
	c.slots, _ = c.slots.With(counter.slots)
	counter.values, counter.synonyms, counter.slots = tally.Delta{}, tally.Delta{}, tally.Delta{}
	return c
}

// Compact gives equal counts that take less memory, at the cost of copying them.
func (c Counts) Compact() Counts {
	return Counts{c.values.Compact(), c.synonyms.Compact(), c.slots.Compact()}
}

func (c Counts) use(id string) *tally.Use {
	if use := c.slots.Slot("").Value(id).Use; use != nil {
		return use
	}
	return new(tally.Use)
}

// A Counter gathers changes to Counts. It belongs to one goroutine.
type Counter struct {
	tagger                  *tagger
	values, synonyms, slots tally.Delta

	sightings []sighting // of the piece in hand
}

// A sighting is all that one call says of one value or slot.
type sighting struct {
	use                   *tally.Use
	at                    time.Time
	read, missed, private bool
	confidence            float64 // negative if unknown
}

// NewCounter gives an empty Counter of the layout's slots.
func (l *Layout) NewCounter() *Counter {
	return &Counter{tagger: l.newTagger(), values: l.sieve.Delta(), synonyms: synonymSieve.Delta()}
}

// Add counts a piece of a call, or with a sign of -1 takes it back.
func (c *Counter) Add(piece speech.Piece, sign int64) {
	c.sightings = c.sightings[:0]
	every := c.slots.At("", everyCall)
	for i := range piece.Turns {
		c.sight(every, sighting{at: piece.Turns[i].Time, confidence: -1}, sign)
		c.addTurn(&piece.Turns[i], sign)
	}
	for _, s := range c.sightings {
		if piece.Later {
			break
		}
		s.use.AddCall(s.at, sign)
		s.use.Read += sign * int64(count(s.read))
		s.use.Handled += sign * int64(count(s.read && !s.missed))
		s.use.Private += sign * int64(count(s.private))
		if s.confidence >= 0 {
			s.use.Heard, s.use.Confidence = s.use.Heard+sign, s.use.Confidence+sign*int64(1000*s.confidence+0.5)
		}
	}
	c.values.Thin()
	c.synonyms.Thin()
}

func (c *Counter) addTurn(u *speech.Utterance, sign int64) {
	mentions := c.tagger.tag(u)
	if len(mentions) == 0 {
		return
	}
	private := personal(u.Prompt) || personal(u.Text)
	order, example := xxhash.Sum64String(u.Text), tally.Packed("")
	for _, m := range mentions {
		s := sighting{at: u.Time, private: private && !m.slot.requested, confidence: confidence(u.NBest, m.said)}
		if s.read = u.Understood != nil; s.read {
			s.missed = !handled(u.Understood, m, mentions)
		}
		entries := append(make([]*tally.Entry, 0, 3), c.slots.At("", m.slot.id), c.values.At(m.slot.id, m.value))
		if m.end > 0 && !m.slot.open() && !strings.EqualFold(m.said, m.value) {
			entries = append(entries, c.synonyms.At(m.slot.id, m.value+synonymJoint+plain(m.said)))
		}
		for _, entry := range entries {
			c.sight(entry, s, sign)
			if sign > 0 && !private && m.end > 0 && len(u.Text) <= longestExample && entry.Use.Wants(order) {
				if example == "" {
					example = packExample(order, u, mentions)
				}
				entry.Use.Offer(example)
			}
		}
	}
}

// sight counts a mention, and notes what it adds to the call's sighting.
func (c *Counter) sight(entry *tally.Entry, s sighting, sign int64) {
	if entry.Count += sign; entry.Use == nil {
		entry.Use = new(tally.Use)
	}
	if s.use = entry.Use; sign > 0 {
		s.use.See(s.at.Unix())
	}
	at := slices.IndexFunc(c.sightings, func(other sighting) bool { return other.use == s.use })
	if at < 0 {
		c.sightings = append(c.sightings, s)
		return
	}
	all := &c.sightings[at]
	if s.at.Before(all.at) {
		all.at = s.at
	}
	all.read, all.missed, all.private = all.read || s.read, all.missed || s.missed, all.private || s.private
	all.confidence = max(all.confidence, s.confidence)
}

func packExample(order uint64, u *speech.Utterance, mentions []mention) tally.Packed {
	e := tally.Example{Order: order, Text: u.Text, Spans: make([]tally.Span, 0, 4)}
	if u.Understood != nil && !u.Understood.Missed {
		e.Intent = u.Understood.Intent
	}
	for _, m := range mentions {
		if m.end > 0 {
			e.Spans = append(e.Spans, tally.Span{Slot: m.slot.id, Value: m.value, Start: m.start, End: m.end})
		}
	}
	return e.Pack()
}
