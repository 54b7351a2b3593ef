package ingest

import (
	"iter"
	"slices"
	"strings"
	"time"
)

// The digits that a telephone number can have, and those of a usual card.
const (
	fewestDigits = 7
	mostDigits   = 15
	cardDigits   = 16
)

// A span is a part of an id or a file's name that may say who called.
type span struct {
	start, end int
	sure       bool // it could be nothing else
}

// isPrivateID reports whether an id is a telephone number, a card number or an email
// address, alone or with a label before or after it.
func isPrivateID(id string) bool {
	for s := range privateSpans(id) {
		if s.sure || s.start == 0 || s.end == len(id) {
			return true
		}
	}
	return false
}

// privateSpans yields the email addresses, telephone numbers and card numbers in a name, in order.
func privateSpans(name string) iter.Seq[span] {
	return func(yield func(span) bool) {
		for from := 0; from < len(name); {
			email := nextEmail(name, from)
			for at := from; at < email.start; at++ {
				if !isDigit(name[at]) || at > 0 && isAlphanumeric(name[at-1]) && !followsEscape(name, at) {
					continue
				}
				if number, ok := numberAt(name[:email.start], at); ok {
					if at = number.end; !yield(number) {
						return
					}
				}
			}
			if from = email.end; email.sure && !yield(email) {
				return
			}
		}
	}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isAlphanumeric(c byte) bool { return isDigit(c) || (c|0x20)-'a' < 26 || c >= 0x80 }

// followsEscape reports whether an index comes just after a URL's escape, such as %2B for a plus.
func followsEscape(name string, at int) bool {
	return at >= 3 && name[at-3] == '%' && !isDigit(name[at-1])
}

// nextAt gives the extent of the first @ from an index on, which a URL writes as %40.
func nextAt(name string, from int) (at, end int, ok bool) {
	for at = from; at < len(name); at++ {
		if name[at] == '@' {
			return at, at + 1, true
		} else if name[at] == '%' && strings.HasPrefix(name[at:], "%40") {
			return at, at + 3, true
		}
	}
	return 0, 0, false
}

// nextEmail gives the first address from an index on, or an empty span at the end.
func nextEmail(name string, from int) span {
	for next := from; ; {
		at, domain, ok := nextAt(name, next)
		if !ok {
			return span{start: len(name), end: len(name)}
		}
		s := span{at, domain, true}
		for s.start > from && (isAlphanumeric(name[s.start-1]) || strings.IndexByte("._%+-'", name[s.start-1]) >= 0) {
			s.start--
		}
		for s.end < len(name) && (isAlphanumeric(name[s.end]) || name[s.end] == '.' || name[s.end] == '-') {
			s.end++
		}
		if s.start < at && strings.Contains(strings.Trim(name[domain:s.end], "."), ".") {
			return s
		}
		next = domain
	}
}

// A numeral is groups of digits with punctuation between them.
type numeral struct {
	digits []byte
	groups []int // the length of each
	marked bool  // it begins with a plus or a bracket
	spaced bool
}

// numberAt gives the longest telephone or card number whose first digit is at an index.
func numberAt(name string, at int) (number span, ok bool) {
	n, start := numeral{digits: make([]byte, 0, 32), groups: make([]int, 0, 16)}, at
	if at > 0 && (name[at-1] == '+' || name[at-1] == '(' && strings.Contains(name[at:min(len(name), at+6)], ")")) {
		n.marked, start = true, at-1
	}
	first := at < 2 || !isDigit(name[at-2]) || !isJoint(name[at-1])
	for next := at; next < len(name) && isDigit(name[next]); {
		end := next
		for end < len(name) && isDigit(name[end]) {
			end++
		}
		if len(n.digits)+end-next > cardDigits || end < len(name) && isAlphanumeric(name[end]) && !n.marked {
			break
		}
		n.digits, n.groups = append(n.digits, name[next:end]...), append(n.groups, end-next)
		for next = end; next < len(name) && next < end+2 && isJoint(name[next]); {
			next++
		}
		last := next == len(name) || !isDigit(name[next])
		if sure := n.isSurelyPhone(); sure || n.mayBePhone(first && last) || n.mayBeCard() {
			number, ok = span{start, end, sure}, true
		}
		n.spaced = n.spaced || next > end && name[end] == ' '
	}
	return number, ok && !inUUID(name, at)
}

func isJoint(c byte) bool { return c == ' ' || c == '-' || c == '.' || c == '(' || c == ')' }

func (n *numeral) isSurelyPhone() bool {
	return n.marked && len(n.digits) >= fewestDigits && len(n.digits) <= mostDigits || slices.Equal(n.groups, []int{3, 3, 4}) || slices.Equal(n.groups, []int{1, 3, 3, 4})
}

// mayBePhone tells a number with its area code from a serial number, a date
// and a time since 1970. whole says that no other group is joined to it.
func (n *numeral) mayBePhone(whole bool) bool {
	digits := n.digits
	switch {
	case len(digits) < fewestDigits || len(digits) > mostDigits || digits[0] == '0' && digits[1] == '0' && (digits[2] == '0' || len(digits) < 12):
		return false
	case len(n.groups) > 1 && (!whole || n.groups[0] == 4 && beginsWithDate(digits)):
		return false
	case len(n.groups) > 1:
		return n.spaced || digits[0] == '0' && len(digits) >= 9 || digits[0] >= '2' && slices.Equal(n.groups, []int{3, 4})
	case digits[0] == '1':
		return len(digits) == 11 && digits[1] >= '2' // North America and China
	}
	return len(digits) >= 10 && (len(digits) < 12 || !beginsWithDate(digits))
}

// mayBeCard goes by the grouping, the first digit and Luhn's check digit, which one other number in ten has too.
func (n *numeral) mayBeCard() bool {
	if !slices.ContainsFunc(cardGroupings, func(groups []int) bool { return slices.Equal(groups, n.groups) }) ||
		n.digits[0] < '2' || n.digits[0] > '6' || beginsWithDate(n.digits) {
		return false
	}
	sum := 0
	for i, c := range n.digits {
		digit := int(c-'0') << ((len(n.digits) - 1 - i) % 2)
		sum += digit/10 + digit%10
	}
	return sum%10 == 0
}

// cardGroupings leaves out shorter numbers in one group, which pass for telephone numbers.
var cardGroupings = [][]int{{cardDigits}, {4, 4, 4, 4}, {4, 6, 5}}

func beginsWithDate(digits []byte) bool {
	const layout, firstYear = "20060102", 2016 // earlier years begin Egypt's mobile numbers
	date, err := time.Parse(layout, string(digits[:min(len(digits), len(layout))]))
	return err == nil && date.Year() >= firstYear && date.Year() < 2100
}

// inUUID reports whether one of the five groups of a UUID begins at an index.
func inUUID(name string, at int) bool {
	return slices.ContainsFunc([]int{0, 9, 14, 19, 24}, func(offset int) bool {
		id := name[max(0, at-offset):]
		return at >= offset && len(id) >= 36 && id[8] == '-' && id[13] == '-' && id[18] == '-' && id[23] == '-'
	})
}
