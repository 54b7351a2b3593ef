package format

import (
	"strings"
	"testing"
	"time"

	"slotd/speech"
)

// readOne reads a line that follows two good ones, which settle the format.
func readOne(t *testing.T, line string) Record {
	t.Helper()
	const good = `{"text":"yes"}` + "\n"
	records, _ := read(t, good+good+line+"\n"+good)
	if len(records) != 4 || records[3].Utterance.Text != "yes" || records[3].Line != 4 {
		t.Fatalf("%.80q upset the lines around it: %.80q", line, texts(records))
	}
	return records[2]
}

func TestNative(t *testing.T) {
	for line, want := range map[string]speech.Utterance{
		`{"text":""}`:  {},
		`{"nbest":[]}`: {},
		`{"text":"a","id":null,"call":null,"time":null,"nbest":null,"frames":null,"understood":null}`: {Text: "a"},
		`{"text":"a","slots":[{"slot":"x","value":"y"}],"requests":7,"error":"none","tokens":[1]}`:    {Text: "a"},
		`{"id":12345678901234567890,"call":1.50,"text":"a"}`:                                          {ID: "12345678901234567890", Call: "1.50", Text: "a"},
		`{ "\u0074ext" : "caf\u00e9\n\ud83d \"x\"" }`:                                                 {Text: `café "x"`},
		`{"text":"a","text":"b"}`:   {Text: "b"},
		`{"text":"a","frames":[]}`:  {Text: "a", Parsed: true},
		`{"text":"","nbest":["a"]}`: {NBest: []speech.Hypothesis{{Text: "a"}}},
		`{"text":null,"nbest":["b",null,{"text":"a","score":9}]}`: {
			Text: "b", NBest: []speech.Hypothesis{{Text: "b"}, {Text: "a", Score: 9, Scored: true}},
		},
		`{"nbest":[{"text":"worse","score":-2},{"text":"better","score":"-0.5"}]}`: {
			Text: "better", NBest: []speech.Hypothesis{{Text: "better", Score: -0.5, Scored: true}, {Text: "worse", Score: -2, Scored: true}},
		},
		`{"text":"Thai","frames":[{"frame":"Origin","filler":"Thai","elements":[{"name":"Entity","text":"Thai"}]}]}`: {
			Text: "Thai", Parsed: true,
			Frames: []speech.Frame{{Name: "Origin", Filler: "thai", Elements: []speech.Element{{Name: "Entity", Text: "Thai"}}}},
		},
		`{"text":"a","understood":{"intent":"book","missed":true,"slots":[{"slot":"n","value":2},{"slot":"wifi","value":true},{"slot":"day","value":null}]}}`: {
			Text: "a", Understood: &speech.Reading{Intent: "book", Missed: true,
				Slots: []speech.SlotValue{{Slot: "n", Value: "2"}, {Slot: "wifi", Value: "true"}}},
		},
	} {
		record := readOne(t, line)
		equal(t, line, record.Reason, "")
		equal(t, line, record.Utterance, want)
	}
}

func TestRejections(t *testing.T) {
	for line, want := range map[string]string{
		`ring 5551234567`:                                        "not a JSON object",
		`[5551234567]`:                                           "not a JSON object",
		`{"words":"5551234567"}`:                                 "neither",
		`{"text":["5551234567"]}`:                                "must be a string",
		`{"text":5551234567}`:                                    `"text" must be a string`,
		`{"text":"5551234567`:                                    "cut short",
		`{"text":"a",5551234567}`:                                "invalid JSON at byte 13",
		`{"text":"a","5551234567":nul}`:                          "invalid JSON",
		`{"text":"a",}`:                                          "a comma too many",
		`{'text':'a'}`:                                           "json.dumps",
		`{"text":"a"}{"text":"b"}`:                               "one object a line",
		"{\"text\":\"caf\xe9\"}":                                 "not valid UTF-8",
		"{\"text\":\"a\x00b\"}":                                  "invalid JSON",
		`{"text":"a","id":{}}`:                                   `"id" must be a string or a number`,
		`{"text":"a","time":"5551234567 x"}`:                     `"time" is not`,
		`{"nbest":"a"}`:                                          `"nbest" must be a list`,
		`{"nbest":[{"score":1}]}`:                                `has no "text"`,
		`{"nbest":[{"text":"a","score":1e999}]}`:                 "finite number",
		`{"text":"a","frames":[{"frame":"F"}]}`:                  `needs a "frame" and a "filler"`,
		`{"text":"a","frames":[{"frame":" ","filler":"a"}]}`:     "no name",
		`{"text":"a","understood":{"missed":"5551234567"}}`:      "true or false",
		`{"text":"a","understood":{"slots":{"5551234567":"a"}}}`: "must be a list",
		`{"error":"java.lang.Exception: 5551234567"}`:            "its parser failed",
	} {
		record := readOne(t, line)
		if !strings.Contains(record.Reason, want) || strings.Contains(record.Reason, "555") || record.Unfinished {
			t.Errorf("%s: got %+v, want a reason with %q", line, record, want)
		}
		equal(t, line, record.Utterance, speech.Utterance{})
	}
}

func TestLimits(t *testing.T) {
	list := func(entry string, n int) string { return "[" + strings.Repeat(entry+",", n-1) + entry + "]" }
	text := func(n int) string { return `"` + strings.Repeat("a", n) + `"` }
	for name, c := range map[string]struct {
		limit int
		line  func(n int) string
	}{
		"line":   {maxLine, func(n int) string { return `{"text":"","x":` + text(n-18) + `}` }},
		"text":   {maxText, func(n int) string { return `{"text":` + text(n) + `}` }},
		"id":     {maxName, func(n int) string { return `{"text":"","id":` + text(n) + `}` }},
		"record": {maxRecord / maxText, func(n int) string { return `{"text":"","nbest":` + list(text(maxText), n) + `}` }},
		"nbest":  {maxHypotheses, func(n int) string { return `{"nbest":` + list(`"a"`, n) + `}` }},
		"tokens": {maxTokens, func(n int) string { return `{"frames":[],"tokens":` + list(`"a"`, n) + `}` }},
		"frames": {maxFrames, func(n int) string { return `{"text":"","frames":` + list(`{"frame":"F","filler":""}`, n) + `}` }},
		"elements": {maxElements / 2, func(n int) string {
			return `{"text":"","frames":` + list(`{"frame":"F","filler":"","elements":`+list(`{}`, n)+`}`, 2) + `}`
		}},
		"slots": {maxSlots, func(n int) string { return `{"text":"","understood":{"slots":` + list(`{"slot":"s"}`, n) + `}}` }},
		"depth": {maxDepth, func(n int) string {
			return `{"text":"","x":` + strings.Repeat("[", n-1) + strings.Repeat("]", n-1) + `}`
		}},
	} {
		equal(t, name+" at its limit", readOne(t, c.line(c.limit)).Reason, "")
		if reason := readOne(t, c.line(c.limit+1)).Reason; !strings.Contains(reason, "limit") || strings.Contains(reason, "\n") {
			t.Errorf("%s past its limit: reason %q", name, reason)
		}
	}
}

func TestTimes(t *testing.T) {
	for want, spellings := range map[string][]string{
		"2024-03-15T14:30:00Z": {
			`"2024-03-15T14:30:00Z"`, `"2024-03-15t15:30:00+01:00"`, `"2024-03-15 09:30:00-0500"`, `"2024-03-15 16:30:00+02"`,
			`"2024-03-15T14:30"`, `"2024-03-15 14:30:00 UTC"`, `"2024-03-15 15:30:00 +0100 CET"`, `"2024/3/15 2:30 PM"`,
			`"2024-03-15T15:30:00+01:00[Europe/Paris]"`, `"20240315T143000Z"`, `20240315143000`, `"202403151430"`,
			`"Fri, 15 Mar 2024 14:30:00 GMT"`, `"March 15th, 2024 at 2:30 p.m."`, `"15/Mar/2024:14:30:00 +0000"`,
			`"Fri Mar 15 2024 15:30:00 GMT+0100 (Central European Time)"`, `"15.03.2024 14:30"`, `"3/15/2024, 2:30:00 PM"`,
			`"Fri Mar 15 14:30:00 2024"`, `"Fri Mar 15 14:30:00 UTC 2024"`,
			`1710513000`, `"1710513000"`, `1710513000000`, `1710513000000000`, `1710513000000000000`, `1.710513e9`,
		},
		"2024-03-15T14:30:00.123456789Z": {`1710513000.123456789`, `1710513000123.456789`, `"2024-03-15 14:30:00,123456789"`},
		"2024-03-03T00:00:00Z":           {`"2024-03-03"`, `20240303`, `"03/03/2024"`, `"3 Mar 2024 12:00 am"`},
		"0001-01-01T00:00:00Z":           {`""`, `0`, `"0001-01-01T00:00:00Z"`},
		"either way round":               {`"03/04/2024"`, `"3.4.2024 10:00"`},
		"abbreviation":                   {`"2024-03-15 14:30:00 CST"`},
		"not a date":                     {`"2024-02-30"`, `"2024-03-15 25:00"`, `"15/03/24"`, `"9999-01-01T00:00:00Z"`, `12.5`, `-1`, `1e400`, `"10:30"`, `"soon"`},
	} {
		for _, spelling := range spellings {
			record := readOne(t, `{"text":"a","time":`+spelling+`}`)
			got := record.Reason
			if got == "" {
				got = record.Utterance.Time.Format(time.RFC3339Nano)
			}
			if !strings.Contains(got, want) {
				t.Errorf("%s gave %s, want %s", spelling, got, want)
			}
		}
	}
}
