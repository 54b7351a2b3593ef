package speech_test

import (
	"strings"
	"testing"

	"slotd/speech"
)

func TestTokens(t *testing.T) {
	letters := map[speech.Kind]string{speech.Word: "w", speech.Number: "n", speech.Symbol: "s", speech.Mark: "m"}
	for text, want := range map[string]string{
		"":                          "",
		"I don't want Thai.":        "w:i w:don't w:want w:thai s:.",
		"at 10:45, or 5pm":          "w:at n:10:45 s:, w:or n:5pm",
		"$1,180.50 on 3/4":          "s:$ n:1,180.50 w:on n:3/4",
		"'Café' north-east":         "s:' w:café s:' w:north s:- w:east",
		"call [number] <UNK> []":    "w:call m:[number] m:<unk> s:[ s:]",
		"[two words] 1 < 2":         "s:[ w:two w:words s:] n:1 s:< n:2",
		"the parents' room, 7.":     "w:the w:parents s:' w:room s:, n:7 s:.",
		"bad \xff byte and\u00a0on": "w:bad s:\ufffd w:byte w:and w:on",
	} {
		var got []string
		for _, token := range speech.AppendTokens(nil, text) {
			got = append(got, letters[token.Kind]+":"+token.Text)
			if written := text[token.Start:token.End]; strings.ToLower(written) != token.Text {
				t.Errorf("%q: token %q spans %q", text, token.Text, written)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
