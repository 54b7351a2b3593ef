package discover

import (
	"strings"
	"testing"
)

func TestTypedValuesAreOneSpan(t *testing.T) {
	m := mustLearn(nil)
	for typ, texts := range map[Type]string{
		Date: `tomorrow|next Friday|the day after tomorrow|March 3rd|3rd of March|march twenty first|Tue, 18 Dec 2018|14th of this month|` +
			`Friday next week|8/31/2026|in two weeks|in about 3 days|in a couple of weeks|5 days from now|this weekend|August 4, 2026`,
		Time: `7:30|7pm|7 p.m.|six thirty pm|half past eight in the evening|quarter to 6|noon|ten o'clock|evening 5:30|9ish|` +
			`in twenty minutes|1 hour and 5 minutes from now`,
		PartOfDay: `morning|this evening`,
		Duration:  `ninety minutes|half an hour|two hours and ten minutes`,
		Amount:    `$1,180.50|£20|four hundred and thirty bucks|a thousand euros`,
		Count:     `7|twenty one|two hundred and six`,
		Number:    `[number]|ninety nine point five|eighties`,
	} {
		for text := range strings.SplitSeq(texts, "|") {
			s := segmented(m, "say "+text+" please")
			value := len(s.units) - 2
			if got := s.written(value, value+1); s.units[value].typ != typ || got != strings.TrimPrefix(text, "the ") {
				t.Errorf("%q ends in %q of type %q, want all of it as %q", text, got, s.units[value].typ, typ)
			}
		}
	}
}

func TestWordsThatOnlyLookTyped(t *testing.T) {
	m := mustLearn(nil)
	for _, text := range []string{
		"I like that one", "which one is nearest", "good morning", "the price per night", "may I go",
		"the first coach", "the second one", "that is all I need today", "in a hurry", "now find me a taxi", "not right now",
	} {
		s := segmented(m, text)
		for i, u := range s.units {
			if u.typ != Untyped {
				t.Errorf("in %q, %q is a %v", text, s.written(i, i+1), u.typ)
			}
		}
	}
	if s := segmented(m, "on the twenty first please"); s.units[2].typ != Date || len(s.units) != 4 {
		t.Errorf("a bare ordinal is no date: %+v", s.units)
	}
}

func TestNowIsATimeWhereItAnswers(t *testing.T) {
	checkFills(t, mustLearn(script{[]string{"when? > (at|for) (7pm|8:30|noon|6pm|9:15)"}, nil}.calls(60)), map[string]string{
		"right now please": "time=now", "a table for now": "time=now", "open the door now": "",
	})
}

func TestPatternsFollowAllReadings(t *testing.T) {
	a, b := anyOf("a"), anyOf("b")
	tokens := segmented(mustLearn(nil), "a a a b").tokens
	for want, p := range map[int]pattern{
		4: seq(repeated(a), a, b), // the repeat must give one back
		3: repeated(a),
		2: either(a, seq(a, a)),
		1: seq(maybe(b), a),
		0: seq(a, b),
	} {
		if got := p.match(tokens); got != want {
			t.Errorf("matched %d tokens, want %d", got, want)
		}
	}
}
