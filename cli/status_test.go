package cli_test

import (
	"strings"
	"testing"
)

func TestStatusListsWhatCouldNotBeRead(t *testing.T) {
	u := serving(t, `{"call":"a","text":"cheap"}`+"\n\n"+`{"text":}`+"\n"+`{"call":"a"}`+"\n"+`{"call":"a","text":""}`+"\n"+`{"te`)
	u.Write("evil\x1b[2J.part", "")
	status := u.Sync()
	if status.Utterances != 2 || status.Calls != 1 || status.Rejected != 2 || status.Rate <= 0 || status.Backlog.Files != 0 {
		t.Errorf("%+v", status)
	}
	table := u.Run("status")
	wantAll(t, table, "2 utterances in 1 call; 2 rejected", "covers 100.0% of 1 filler",
		u.Calls+"/calls:3: "+status.Rejections[0].Reason, u.Calls+"/calls:4: ", u.Calls+"/calls:6\n", ".part: a temporary")
	if strings.Contains(table, "\x1b") {
		t.Errorf("a file's name reached the terminal: %q", table)
	}
}
