package systems

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"slotd/speech"
)

const (
	// mostMembers is how many of an object's members are looked at.
	mostMembers = 1_000
	// usualMembers is how many fit on the stack.
	usualMembers = 12
)

// An Object is the members of a valid JSON object, but for those that are null.
type Object []Member

// A Member has its value as written, since most are never decoded.
type Member struct{ Key, Raw string }

// Value decodes a string or a number. A list or an object costs nothing until it is looked into.
func (m Member) Value() gjson.Result { return gjson.Parse(m.Raw) }

// ObjectOf gives no members for any value but an object.
func ObjectOf(value gjson.Result) Object { return make(Object, 0, usualMembers).with(value.Raw) }

func (o Object) with(raw string) Object {
	if strings.HasPrefix(raw, "{") {
		gjson.Parse(raw).ForEachRaw(func(key, raw string) bool {
			if raw != "null" {
				o = append(o, Member{key, raw})
			}
			return len(o) < mostMembers
		})
	}
	return o
}

// raw gives the last member of that name, or "".
func (o Object) raw(key string) string {
	for _, v := range slices.Backward(o) {
		if v.Key == key {
			return v.Raw
		}
	}
	return ""
}

// Get gives the last member of that name.
func (o Object) Get(key string) gjson.Result { return gjson.Parse(o.raw(key)) }

// Has reports whether there is a member of that name.
func (o Object) Has(key string) bool { return o.raw(key) != "" }

// HasWords reports whether the object has what a native record needs.
func (o Object) HasWords() bool { return strings.HasPrefix(o.raw("text"), `"`) || o.Has("nbest") }

// Scalar gives a string's text, a number or truth value as written, and otherwise
// nothing. It is a copy, so that a kept word does not keep its whole document.
func Scalar(value gjson.Result) string {
	switch value.Type {
	case gjson.String:
		return strings.Clone(value.Str)
	case gjson.Number, gjson.True, gjson.False:
		return strings.Clone(value.Raw)
	}
	return ""
}

// Each yields the entries of a list, and nothing for any other value.
func Each(list gjson.Result) iter.Seq[gjson.Result] { return OnePast(math.MaxInt, list) }

// OnePast is Each up to one entry past a limit, which is enough to have a record rejected.
func OnePast(limit int, list gjson.Result) iter.Seq[gjson.Result] {
	return func(yield func(gjson.Result) bool) {
		if n := 0; list.IsArray() {
			list.ForEach(func(_, entry gjson.Result) bool {
				if entry.Type == gjson.Null {
					return true
				}
				n++
				return yield(entry) && n <= limit
			})
		}
	}
}

// number reads a finite number, which may be in quotes.
func number(value gjson.Result) (n float64, ok bool) {
	n = value.Num
	var err error
	if value.Type == gjson.String {
		n, err = strconv.ParseFloat(value.Str, 64)
	}
	if err != nil || value.Type != gjson.String && value.Type != gjson.Number || math.IsNaN(n) || math.IsInf(n, 0) {
		return 0, false
	}
	return n, true
}

// hypotheses reads an n-best list, given the keys of each entry's words and score.
func hypotheses(list gjson.Result, textKey, scoreKey string) (nbest []speech.Hypothesis) {
	for value := range OnePast(mostMembers, list) {
		entry := ObjectOf(value)
		score, scored := number(entry.Get(scoreKey))
		nbest = append(nbest, speech.Hypothesis{Text: Scalar(entry.Get(textKey)), Score: score, Scored: scored})
	}
	return nbest
}

// mustBeText gives the fault of a member that should hold words.
func mustBeText(key string, value gjson.Result) error {
	if value.Type == gjson.String || value.Type == gjson.Number {
		return nil
	}
	return fmt.Errorf("%q must be a string", key)
}
