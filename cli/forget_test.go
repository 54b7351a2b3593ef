package cli_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"slotd/daemon/api"
)

// secretCalls are enough for their cuisine to become a value, and their parser's filler a cached word.
func secretCalls(day string) (lines string, flags []string) {
	for i := range 12 {
		call := fmt.Sprintf("+44163296%04d", i)
		lines += fmt.Sprintf(`{"call":%q,"id":"1","time":"%sT10:00:00Z","prompt":"What kind of food would you like?","text":"zanzibar food please"}`+"\n", call, day)
		lines += fmt.Sprintf(`{"call":%q,"id":"2","time":"%sT10:01:00Z","text":"marmalade","frames":[{"frame":"Food","filler":"marmalade"}]}`+"\n", call, day)
		flags = append(flags, "--call", call)
	}
	return lines, flags
}

func TestForgettingLeavesNoTrace(t *testing.T) {
	secrets, byCall := secretCalls("2020-05-01")
	for name, flags := range map[string][]string{"by call": byCall, "by time": {"--before", "2021-01-01"}} {
		t.Run(name, func(t *testing.T) {
			kept := syntheticCalls(1, 80)
			u := serving(t, kept)
			u.Write("secret.log", secrets)
			before := u.Sync()
			wantAll(t, u.Run("slots", "--json"), "zanzibar")
			if !u.StateHolds("zanzibar") || !u.StateHolds("marmalade") || u.StateHolds("44163296") {
				t.Fatal("the search does not find what is stored, or finds a telephone number")
			}
			got := u.JSON[api.Forgotten](append([]string{"forget"}, flags...)...)
			if want := (api.Forgotten{Utterances: 24, Calls: 12, Erased: true}); got != want {
				t.Errorf("got %+v, want %+v", got, want)
			}
			isGone := func(when string) {
				if u.StateHolds("zanzibar") || u.StateHolds("marmalade") {
					t.Errorf("%s, the state has the text", when)
				}
			}
			isGone("at once")
			for _, model := range []string{"neisim", "frequency"} {
				if got, want := u.Run("slots", "--json", "-m", model), u.Try(kept, "induce", "--json", "-m", model, "-").Stdout; got != want {
					t.Errorf("%s gives %s, and induce %s", model, got, want)
				}
			}

			u.Run("stop")
			u.Write("secret.log", "not json\n"+secrets)
			u.Write("elsewhere.log", secrets)
			u.Serve()
			if after := u.Sync(); after.Utterances != before.Utterances-24 || after.Forgotten != 24 || after.LeftOut < 24 {
				t.Errorf("after a correction and a copy: %+v", after)
			}
			isGone("after a correction and a copy")
			wantAll(t, u.Run("check"), "sound")
		})
	}
}

func TestPrivateIDsAreStoredAsHashes(t *testing.T) {
	const phone, email = "+1 (415) 555-0123", "jo@example.org"
	line := func(call, id, text string) string {
		return fmt.Sprintf(`{"call":%q,"id":%q,"text":%q}`+"\n", call, id, text)
	}
	u := serving(t, line(phone, "1", "won")+line(email, email+"/1", "two")+line("voip-b772dbf437-20130402_142118", "1", "three"))
	u.Write("4155550123.jsonl", line(phone, "1", "one")+"{broken}\n"+`{"text":"half`)
	u.Write("jo@example.org/call.wav", "RIFF\x24\x08\x00\x00WAVEfmt \x10\x00\x00\x00")
	if s := u.Sync(); s.Utterances != 3 || s.Replaced != 1 || s.Rejected != 1 || len(s.Unfinished) != 1 || s.PassedOver != 1 {
		t.Errorf("got %+v", s)
	}
	u.Run("stop")
	daemon := u.Serve()
	u.Sync()
	dump := u.Run("dump")
	wantAll(t, dump, "voip-b772dbf437-20130402_142118", `"call":"private-`)
	shown := dump + u.Run("status", "--json") + u.Try("", "induce", u.Calls).Stderr

	u.Write("dumped.jsonl", dump)
	if s := u.Sync(); s.Utterances != 3 || s.Rejected != 1 || len(s.Unfinished) != 1 {
		t.Errorf("after a restart and its own dump: %+v", s)
	}
	var second struct{ Call string }
	u.Check(json.Unmarshal([]byte(strings.Split(dump, "\n")[1]), &second))
	wantAll(t, u.Run("forget", "--call", phone, second.Call), "Forgot 2 utterances")
	u.Run("stop")
	shown += daemon.Wait().Stderr
	for _, private := range []string{"555-0123", "4155550123", "example.org"} {
		if strings.Contains(shown, private) || u.StateHolds(private) {
			t.Errorf("%s is stored or shown: %s", private, shown)
		}
	}
}

func TestRetention(t *testing.T) {
	timed := func(text string, at time.Time) string {
		return fmt.Sprintf(`{"text":%q,"time":%d}`+"\n", text, at.Unix())
	}
	u := serving(t, timed("ancient", time.Now().AddDate(-1, 0, 0))+timed("awaited", time.Now().AddDate(1, 0, 0))+`{"text":"fleeting"}`+"\n")
	if s := u.Sync(); s.Utterances != 3 {
		t.Errorf("by default %d of 3 are kept", s.Utterances)
	}
	u.Run("stop")
	u.Serve("--retain", "2s")
	u.Eventually("dropped", func() bool { return u.Sync().Utterances == 1 })
	u.Run("stop")
	if slices.ContainsFunc([]string{"ancient", "fleeting"}, u.StateHolds) || !u.StateHolds("awaited") {
		t.Error("the wrong text is in the state")
	}
}

func TestForgetsUsage(t *testing.T) {
	u := serving(t, "yes\n")
	u.Fails(2, "say what to forget", "forget")
	u.Fails(2, "say what to forget", "forget", "--before", "2020-01-01", "10:00")
	u.Fails(2, "cannot be empty", "forget", "--call", "")
	u.Fails(2, "not both", "forget", "--call", "a", "--before", "1d")
	u.Fails(2, "give a date", "forget", "--before", "soon")
	u.Fails(2, "minutes or months", "serve", "--retain", "6m", u.Calls)
	wantAll(t, u.Try("", "forget", "--call", "nobody").Stderr, "Nothing was stored for 1 id")
}
