package scrub

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"slotd/english"
	"slotd/speech"
)

var digitWords = strings.Fields("zero one two three four five six seven eight nine")

// vocabulary has the words that the rules look at, so that random texts meet them all.
var vocabulary = append(strings.Fields(`oh double triple eleven forty twenty hundred thousand million and then to for um
	0 5 12 30 555 2024 1030 4111 10:30 3/15 1,000 - . , / : ( ) + $ @ _ [ ] ' at dot com gmail jo x t
	march first th am pm flight flights from dollars [number] [email] [noise] ٣ É ’`), digitWords...)

func randomText(r *rand.Rand) string {
	var s strings.Builder
	for range r.IntN(16) {
		s.WriteString(vocabulary[r.IntN(len(vocabulary))])
		s.WriteString([]string{" ", " ", ""}[r.IntN(3)])
	}
	return s.String()
}

func checkInvariants(t *testing.T, text, other, fragment string) {
	t.Helper()
	build := func() speech.Utterance {
		return speech.Utterance{Text: text, Prompt: other, NBest: nbest(other, fragment), Understood: slots(fragment),
			Frames: []speech.Frame{{Name: "F", Filler: fragment, Elements: []speech.Element{{Text: other}}}}}
	}
	once, twice := build(), build()
	Utterance(&once)
	Utterance(&twice)
	if Utterance(&twice) || !cmp.Equal(once, twice) {
		t.Fatalf("%q, %q, %q: not idempotent:\n%s", text, other, fragment, cmp.Diff(once, twice))
	}
	s := once.Text
	if !utf8.ValidString(s) || strings.ContainsFunc(s, unicode.IsControl) || strings.Join(strings.Fields(s), " ") != s {
		t.Fatalf("%q gave %q, which is not normalised", text, s)
	}
	if spans := split(s).private(); len(spans) > 0 {
		t.Fatalf("isSuspect passed over %q", s)
	}
}

func TestInvariants(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 5_000 {
		checkInvariants(t, randomText(r), randomText(r), randomText(r))
	}
}

func FuzzUtterance(f *testing.F) {
	f.Add("ring double five 2 forty-one nine hundred on 3/15", "jo dot b at example dot com", "Forty")
	f.Add("$1,250,000.00 \x1b[0m ｆ e\u0301", "(555) 123-4567", "jo@x.co İ")
	f.Fuzz(checkInvariants)
}

// TestNoWayOfSayingANumberLeaks dictates random numbers in random styles.
func TestNoWayOfSayingANumberLeaks(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	tens := strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety")
	pick := func(list ...string) string { return list[r.IntN(len(list))] }
	for range 5_000 {
		var said strings.Builder
		for left := 7 + r.IntN(10); left > 0; {
			digit := pick(digitWords...)
			switch style := r.IntN(5); {
			case style == 0 && left >= 2:
				said.WriteString("double " + digit)
				left -= 2
			case style == 1 && left >= 2:
				said.WriteString(pick(tens...) + pick(" ", "-") + pick(digitWords[1:]...))
				left -= 2
			case style == 2:
				n := min(left, 1+r.IntN(4))
				for range n {
					said.WriteByte(byte('0' + r.IntN(10)))
				}
				left -= n
			default:
				said.WriteString(strings.Replace(digit, "zero", pick("zero", "oh"), 1))
				left--
			}
			if left > 0 {
				said.WriteString(pick(" ", " ", "-", ", ", " um ", " - ", ". "))
			}
		}
		before, after := pick("", "it is ", "call me on ", "from ", "June, "), pick("", " thanks", ".", " first thing", " for two")
		if got := Text(before + said.String() + after); !strings.HasPrefix(got, before+speech.MaskedNumber) ||
			got != before+speech.MaskedNumber+after && after != " for two" {
			t.Errorf("%q gave %q", before+said.String()+after, got)
		}
	}
}

func TestQuickTestKnowsEveryNumberWord(t *testing.T) {
	for _, word := range append(strings.Fields(`ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen
		nineteen twenty thirty forty fifty sixty seventy eighty ninety`), digitWords...) {
		if _, ok := english.Cardinal(word); !ok || !mayBeNumber(word) {
			t.Errorf("%q is not known as a number", word)
		}
	}
}

// BenchmarkRepeats shows that time is linear: the speed is the same at both sizes.
func BenchmarkRepeats(b *testing.B) {
	for _, unit := range []string{"thai food ", "1 ", "1-", "1,", "at ", "a@", "a at b dot ", "one and ", "double , ", "( ", "5551234 x "} {
		for name, size := range map[string]int{"6KiB": 6 << 10, "60KiB": 60 << 10} {
			text := strings.Repeat(unit, size/len(unit)) + " 5551234567 jo@x.com"
			b.Run(unit+name, func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					Utterance(&speech.Utterance{Text: text, Frames: frames("one")})
				}
			})
		}
	}
}
