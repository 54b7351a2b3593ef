package index_test

import (
	"bytes"
	"context"
	"crypto/md5"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"slotd/index"
	"slotd/index/vectortest"
)

// A publisher serves one file, and treats each request as the next step of its script says.
type publisher struct {
	data   []byte
	mu     sync.Mutex
	script []string
	ranges []string
}

func (p *publisher) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	step := "serve"
	if len(p.ranges) < len(p.script) {
		step = p.script[len(p.ranges)]
	}
	p.ranges = append(p.ranges, r.Header.Get("Range"))
	switch step {
	case "break":
		w.Header().Set("Content-Length", strconv.Itoa(len(p.data)))
		_, _ = w.Write(p.data[:100])
	case "refuse":
		w.WriteHeader(http.StatusServiceUnavailable)
	case "whole":
		_, _ = w.Write(p.data)
	default:
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(p.data))
	}
}

func publish(t *testing.T, script ...string) (*publisher, index.Published) {
	p := &publisher{data: vectortest.Gzip(vectortest.Clustered(30, 8).Binary("")), script: script}
	server := httptest.NewServer(p)
	t.Cleanup(server.Close)
	return p, index.Published{URL: server.URL, Bytes: int64(len(p.data)), Checksum: fmt.Sprintf("%x", md5.Sum(p.data))}
}

func TestPullResumesAndFetchesOnlyOnce(t *testing.T) {
	t.Parallel()
	for _, last := range []string{"serve", "whole"} {
		library := newLibrary(t)
		server, published := publish(t, "break", "refuse", last)
		_, err := library.Pull(t.Context(), "v", published, 0, nil)
		wantError(t, err, "503 Service Unavailable\"; run the command again to resume")
		for range 2 {
			if set := opened(t)(library.Pull(t.Context(), "v", published, 0, nil)); set.Len() != 30 || set.Info().Source != published.URL {
				t.Errorf("got %+v", set.Info())
			}
		}
		if want := []string{"bytes=0-", "bytes=100-", "bytes=100-"}; !slices.Equal(server.ranges, want) {
			t.Errorf("asked for %q, want %q", server.ranges, want)
		}
		wantNoDownload(t, library)
	}
}

func wantNoDownload(t *testing.T, library index.Library) {
	t.Helper()
	if kept, _ := filepath.Glob(filepath.Join(library.Dir, "v.download", "*")); len(kept) > 0 {
		t.Errorf("kept %v", kept)
	}
}

func TestPullTakesADownloadThatIsCompleteAlready(t *testing.T) {
	t.Parallel()
	server, published := publish(t)
	published.Checksum = fmt.Sprintf("%X", sha256.Sum256(server.data))
	library := newLibrary(t)
	interrupt := func(published index.Published) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		_, err := library.Pull(ctx, "v", published, 0, func(stage string, _, _ int64) {
			if stage == index.StageConvert {
				cancel()
			}
		})
		wantError(t, err, "canceled")
	}
	interrupt(published)
	otherServer, other := publish(t)
	interrupt(other)
	set := opened(t)(library.Pull(t.Context(), "v", published, 7, nil))
	if want := []string{"bytes=0-", fmt.Sprintf("bytes=%d-", published.Bytes)}; set.Len() != 7 || !slices.Equal(server.ranges, want) {
		t.Errorf("got %d words, and asked for %q", set.Len(), server.ranges)
	}
	if !slices.Equal(otherServer.ranges, []string{"bytes=0-"}) {
		t.Errorf("another address under the same name was asked for %q", otherServer.ranges)
	}
}

func TestPullDiscardsAWrongFile(t *testing.T) {
	t.Parallel()
	for message, spoil := range map[string]func(*publisher, *index.Published){
		"has the checksum": func(p *publisher, _ *index.Published) { p.data[50]++ },
		"bytes expected":   func(_ *publisher, set *index.Published) { set.Bytes = 60 },
		"invalid checksum": func(p *publisher, set *index.Published) { p.data[len(p.data)-6]++; set.Checksum = "" },
		"neither an MD5":   func(_ *publisher, set *index.Published) { set.Checksum = "abc" },
	} {
		library := newLibrary(t)
		server, published := publish(t)
		spoil(server, &published)
		_, err := library.Pull(t.Context(), "v", published, 0, nil)
		if wantError(t, err, message); library.Has("v") {
			t.Errorf("%s: the set was stored", message)
		}
		wantNoDownload(t, library)
	}
}

func TestCatalogNamesCanNameSets(t *testing.T) {
	for _, set := range index.Catalog() {
		check(t, index.CheckName(set.Name))
	}
}
