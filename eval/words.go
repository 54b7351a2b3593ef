package eval

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"slotd/english"
)

// The measures split text in their own way, so that a change to slotd's
// tokens cannot move the yardstick.
var wordPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\p{Nd}+:\p{Nd}+|[\pL\pN]+`) })

func words(text string) []string { return wordPattern().FindAllString(strings.ToLower(text), -1) }

const (
	stemLetters   = 7  // so that "moderately" matches "moderate"
	largestNumber = 12 // number words up to this match their digits
)

// A stemmer gives the stems of a text, in order and with repeats. It remembers
// them, since callers repeat one another.
type stemmer map[string][]string

func (s stemmer) stems(text string) []string {
	stems, known := s[text]
	if known {
		return stems
	}
	for _, word := range words(text) {
		if n, isNumber := english.Cardinal(word); isNumber && n <= largestNumber {
			stems = append(stems, strconv.Itoa(n))
		} else if word != "the" && word != "a" && word != "an" {
			letters := []rune(word)
			stems = append(stems, string(letters[:min(len(letters), stemLetters)]))
		}
	}
	s[text] = stems
	return stems
}

// A value is a label's or a mention's words or stems.
type value []string

// value gives the distinct stems of a text, sorted.
func (s stemmer) value(text string) value {
	return slices.Compact(slices.Sorted(slices.Values(s.stems(text))))
}

// shared counts the words of v that other has.
func (v value) shared(other value) (n int) {
	for _, word := range v {
		if slices.Contains(other, word) {
			n++
		}
	}
	return n
}

// values are the distinct values of one slot in one turn.
type values []value

func (vs values) has(v value) bool {
	return slices.ContainsFunc(vs, func(other value) bool { return slices.Equal(v, other) })
}

func (vs values) with(v value) values {
	if vs.has(v) {
		return vs
	}
	return append(vs, v)
}

// equal counts the values that other has whole.
func (vs values) equal(other values) (n float64) {
	for _, v := range vs {
		if other.has(v) {
			n++
		}
	}
	return n
}

// touching counts the values that share a word with any of other.
func (vs values) touching(other values) (n float64) {
	for _, v := range vs {
		if slices.ContainsFunc(other, func(o value) bool { return v.shared(o) > 0 }) {
			n++
		}
	}
	return n
}

// overlap pairs off values, the most alike first, and adds up the pairs' Dice
// coefficients.
func (vs values) overlap(other values) (total float64) {
	type pair struct {
		dice float64
		a, b int
	}
	var pairs []pair
	for a, v := range vs {
		for b, o := range other {
			if n := v.shared(o); n > 0 {
				pairs = append(pairs, pair{2 * float64(n) / float64(len(v)+len(o)), a, b})
			}
		}
	}
	slices.SortFunc(pairs, func(p, q pair) int {
		return cmp.Or(cmp.Compare(q.dice, p.dice), slices.Compare(vs[p.a], vs[q.a]), slices.Compare(other[p.b], other[q.b]))
	})
	for len(pairs) > 0 {
		best := pairs[0]
		total += best.dice
		pairs = slices.DeleteFunc(pairs, func(p pair) bool { return p.a == best.a || p.b == best.b })
	}
	return total
}
