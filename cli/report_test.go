package cli_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// guests gives calls in which callers give their names, which the bot then repeats.
func guests() string {
	var text strings.Builder
	for i := range 60 {
		name := []string{"mary", "john", "susan", "peter"}[i%4]
		fmt.Fprintf(&text, `{"call":"guest%d","time":"2027-01-02T10:00:00Z","prompt":"What is your name?","text":"my name is %s"}`+"\n", i, name)
		fmt.Fprintf(&text, `{"call":"guest%d","time":"2027-01-02T10:00:09Z","prompt":"What kind of food would you like, %s?","text":"%s food"}`+"\n", i, name, []string{"thai", "indian", "greek"}[i%3])
	}
	return text.String()
}

func TestAReportKeepsCallersPrivate(t *testing.T) {
	u := maintaining(t)
	u.Write("guests", guests()+ordering("swedish", "2027-01-02", 3, "")+ordering("cuban", "2027-01-02", 2, ""))
	u.Sync()
	path := filepath.Join(t.TempDir(), "r.html")
	wantAll(t, u.Run("report", "-o", path), "Wrote "+path)
	page, err := os.ReadFile(path)
	u.Check(err)
	wantAll(t, string(page), "Calls a day", "swedish", "martian", "Its values are withheld")
	wantNone(t, string(page), "i would like swedish food", "<q>", "cuban", "susan")

	quoting := u.Run("report", "--examples", "--since", "2027-01-02", "-o", "-")
	wantAll(t, quoting, "<q>i would like swedish food</q>", "counted from 2 Jan 2027")
	wantNone(t, quoting+u.Run("gaps", "--all")+u.Run("changes"), "cuban", "susan")
	u.Fails(1, "not an HTML file", "report", "-o", filepath.Join(u.Calls, "guests"))
}
