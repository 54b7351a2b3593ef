package report

import (
	"context"
	"encoding/json"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"slotd/internal/inert"
)

// A sight is what testdata/probe.html measures, in a wide window and in a phone's.
type sight struct {
	Title, Text, Paper     string
	Active, Overflow, Bars int
	Covered                float64
}

func TestRealChromiumShowsTheReportAndRunsNothing(t *testing.T) {
	if _, err := exec.LookPath("chromium"); err != nil {
		t.Skip("put chromium on the PATH to run this")
	}
	page := render(t, sample(30, hostile...))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/":
			http.ServeFile(w, r, "testdata/probe.html")
		case "/report":
			_, _ = io.WriteString(w, page) // a failure shows in what the probe finds
		case "/favicon.ico": // the probe's
		default:
			t.Errorf("the report fetched %s", r.URL)
		}
	}))
	defer server.Close()

	const dark, light = "0", "1" // as Blink numbers them
	for scheme, paper := range map[string]string{dark: "rgb(20, 24, 31)", light: "rgb(255, 255, 255)"} {
		for _, s := range browse(t, server.URL, "--blink-settings=preferredColorScheme="+scheme) {
			for _, text := range hostile {
				if !strings.Contains(s.Text, inert.Line(text)) {
					t.Errorf("%q is not shown", text)
				}
			}
			s.Text, s.Covered = "", math.Round(100*s.Covered)/100
			if want := (sight{Title: "What callers say, 31 Mar 2027", Paper: paper, Bars: 30, Covered: 0.5}); s != want {
				t.Errorf("got %+v, want %+v", s, want)
			}
		}
	}
}

func browse(t *testing.T, address string, flags ...string) (sights []sight) {
	flags = append(flags, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir="+t.TempDir(), "--dump-dom", address)
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox") // or it will not start
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	dom, err := exec.CommandContext(ctx, "chromium", flags...).Output()
	if err != nil {
		t.Fatal(err)
	}
	_, found, _ := strings.Cut(string(dom), `<pre id="found">`)
	found, _, _ = strings.Cut(found, "<")
	if found, err = url.PathUnescape(found); err != nil || json.Unmarshal([]byte(found), &sights) != nil || len(sights) != 2 {
		t.Fatalf("the probe gave %q: %v", found, err)
	}
	return sights
}
