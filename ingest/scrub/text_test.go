package scrub

import (
	"strings"
	"testing"
)

// A case is "input => output", or a text that must stay as it is.
func checkTexts(t *testing.T, cases string) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(cases)) {
		input, want, changes := strings.Cut(strings.TrimSpace(line), " => ")
		if !changes {
			want = input
		}
		if got := Text(input); got != want {
			t.Errorf("Text(%q)\n got %q\nwant %q", input, got, want)
		}
		if again := Text(want); again != want {
			t.Errorf("Text(%q) = %q: not idempotent", want, again)
		}
	}
}

func TestNormalise(t *testing.T) {
	for input, want := range map[string]string{
		"  Two \t spaces\r\n":                  "Two spaces",
		"no\u00a0break\u2028line":              "no break line",
		"I’d like “thai”":                      `I'd like "thai"`,
		"cafe\u0301":                           "café",
		"ｆｕｌｌ ﬁsh 𝐛𝐨𝐥𝐝":                        "full fish bold",
		"1½ m²":                                "1½ m²",
		"\x1b[1;31mred\x1b[0m \x1b]0;title\ax": "red x",
		"bell\a nul\x00 del\x7f":               "bell nul del",
		"ze\u200bro \u202ebidi\u202c \ufeff":   "zero bidi",
		"bad\xff\xfe byte":                     "bad byte",
		"555\u200b1234\u00ad567":               "[number]",
		"5\ufe0f\u20e3551234":                  "[number]",
	} {
		if got := Text(input); got != want {
			t.Errorf("Text(%q) = %q, want %q", input, got, want)
		}
	}
}

func TestWrittenNumbers(t *testing.T) {
	checkTexts(t, `
		123456
		1234567 => [number]
		card 4111 1111 1111 1111 please => card [number] please
		4111-1111-1111-1111 => [number]
		4111, 1111, 1111, 1111. => [number].
		4,111,111,111,111,111 => [number]
		4111 1111 1111 1111 expires 12/27 => [number] expires 12/27
		3782 822463 10005 => [number]
		call (555) 123-4567. => call [number].
		call (555 123 4567) => call ([number])
		+44 (0)20 7946 0958 => [number]
		1-800-555-0199 => [number]
		555.123.4567 => [number]
		555/123/4567 => [number]
		555 – 1234 => [number]
		555_1234 => [number]
		06.12.10.11.12 => [number]
		06:12:10:11:12 => [number]
		020 12-10-24 => [number]
		123-45-6789 => [number]
		2019-2024-1999 => [number]
		123,456,789 => [number]
		5 5 5 1 2 3 4 => [number]
		ref AB1234567X => ref AB[number]X
		555x123x4567 => [number]
		GB29NWBK60161331926819 => GB[number]
		٠١٢٣٤٥٦٧ => [number]
		९८७ ६५४ ३२१० => [number]
		５５５－１２３４ => [number]
		⁵⁵⁵¹²³⁴ => [number]
		555 um 1234 => [number]
		555 [noise] 1234 => [number]
		5551234 pound => [number] pound
		is 555 1234 am i right => is [number] am i right
		4111111111111111 dollars => [number] dollars
		$4111111111111111 => $[number]
		account 12345678 500 dollars => account [number] 500 dollars
		555 123 4567 10:30 => [number] 10:30
		this is june 20 7946 0958 => this is june [number]
		flight 555 123 4567 => flight [number]
		from 555-1234 => from [number]
		from 5551234 => from [number]
		from 10301145 => from [number]
		call 555 123 4567 may i => call [number] may i
		it is 555 1234 first thing => it is [number] first thing
		it is 555 12 14 first thing => it is [number] first thing
		it is 555 1230 hours are nine to five => it is [number] hours are nine to five
		4111 and 1111 and 1111 and 1111 => [number]
		area code 555 then 123 then 4567 => area code [number]
		555 123 and then 4567 => [number]`)
}

func TestSpokenNumbers(t *testing.T) {
	checkTexts(t, `
		one two three four five six
		it is five five five one two three four thanks => it is [number] thanks
		Five Five Five, One Two Three Four. => [number].
		five-five-five-one-two-three-four => [number]
		oh one two two three double five => [number]
		o seven seven double oh nine nought => [number]
		triple five one two three four => [number]
		treble 5 double 1 23 => [number]
		forty one eleven eleven eleven => [number]
		forty-one eleven twenty two thirty three => [number]
		one eight hundred five five five => [number]
		eight hundred one two three four => [number]
		eight hundred twelve thirty four => [number]
		five five five twelve hundred => [number]
		five five five one thousand => [number]
		five five five two thousand and one => [number]
		five five um five uh, one two er three four => [number]
		five five five dash one two three four => [number]
		five five five and then one two three four => [number]
		five five five sorry one two three four => [number]
		five five five one to three four => [number]
		five five five one two for ate nine => [number]
		five five five <unk> one two three four => [number]
		555 one two 34 => [number]
		april five five five one two three four => april [number]
		five five five one two three four first thing => [number] first thing
		five five five one two three four may i go => [number] may i go
		one eight hundred two thousand one two three => [number]
		five five five one two three four's fine => [number]'s fine
		four one one one, next one one one one => [number]
		oh oh oh oh oh oh oh`)
}

func TestTimesDatesAmountsAndFlightsSurvive(t *testing.T) {
	checkTexts(t, `
		2024-03-15 10:30
		2024-03-15T10:30:00.250+01:00
		03/15/2024
		15.03.2024 10.30
		15-03-24 10:30
		3/15/24 to 3/18/24
		3/15 - 3/18 2024
		03/15/2024-03/18/2024
		March 15, 2024, 10:30
		March 15 2024 1030
		15 March 2024 1030 am
		the 15th 2024 1030
		from 10:45 to 11:30
		10:45-11:30, 12:15, 13:00
		10.45 - 11.30
		1030am-1130am
		1030-1130 am
		from 1030-1145
		between 1000 and 1200
		between 1000 - 1200
		2019-2024
		twenty first of march twenty twenty four
		march twenty first twenty twenty four ten thirty
		march fifteen twenty twenty four ten thirty
		january twenty two thousand twenty four ten thirty
		nineteen ninety nine to two thousand and four
		ten forty five to eleven thirty
		four oh five to five oh five
		$1,250,000.00
		1,250,000
		£1250000
		1.250.000,50 €
		1 250 000 euros
		$1 250 000
		Rs 12,50,000
		12345.67
		$1,200-$1,500
		$1200 $1500 $1800
		1500 2000 dollars
		two thousand five hundred dollars
		one million two hundred fifty thousand three hundred and five
		two thousand five hundred, three thousand five hundred dollars
		twelve thousand three hundred forty five point six seven
		fifty thousand, sixty thousand
		flight 1234 at 1030
		flight 1234 1030
		flight number BA 1234, 1030 am
		flights 1234, 5678, 910
		flights 1234 and 5678 and 910
		flight one two three four and five six seven eight
		flight twelve thirty four ten thirty pm
		BA1234/BA5678
		1030 and 1130 and 1230
		a table for 12 at 7:30 on 3/15`)
}

func TestEmails(t *testing.T) {
	checkTexts(t, `
		write to jo.bloggs+x@mail.example.co.uk. Thanks => write to [email]. Thanks
		<Jo_B99@example-shop.travel> => <[email]>
		(jo@example.com), then => ([email]), then
		email:jo@example.com => email:[email]
		o'neil@example.com => [email]
		zoë@exämple.de => [email]
		jo@example => [email]
		jo@163.com => [email]
		jo@my-firm.de => [email]
		5551234567@example.com => [email]
		a@example.com,b@example.com => [email]
		room 5 jo@example.com => room 5 [email]
		it's jo @ example . com => it's [email]
		jo . bloggs @ example . com ok => [email] ok
		it is jo.bloggs at example.com => it is [email]
		jo(at)example(dot)com => [email]
		jo [at] example [dot] com => [email]
		john dot smith at example dot com => [email]
		it's John Smith at Gmail dot com, thanks => it's [email], thanks
		my email is j s m i t h at example dot co dot uk please => my email is [email] please
		is john underscore smith ninety nine at hot mail dot com => is [email]
		is john um dot smith at uh example dot org => is [email]
		is john at my little company dot com => is [email]
		is john at e x a m p l e dot c o m => is [email]
		is john at example dot travel => is [email]
		is john at sign example period com => is [email]
		is john at the rate of example dot in => is [email]
		is john at gmail => is [email]
		is john at gmail and so on => is [email] and so on
		it is john smith, at example dot com => it is [email]
		it is john at example dot com. Also this => it is [email]. Also this
		is john at example dotcom => is [email]
		is john doe dot me at example dot com => is [email]
		jo@example.com or 555 123 4567 => [email] or [number]
		my email is me at example dot com => my email is [email]
		table @ 7.30
		dinner@7pm
		meet @ Luigi's. Come along
		@support help
		dinner at seven on the dot please
		arrive at cambridge.it should be late
		I looked at example dot com
		book it at example.com
		a table at the polka dot cafe
		a table at Luigi's. Co workers are coming
		weather at Dana Point CA
		a table at 5 p.m. in Reno`)
}
