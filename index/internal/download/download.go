// Package download fetches one large file over HTTP, and resumes where it stopped.
package download

import (
	"context"
	"crypto/md5"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"net/http"
	"os"
	"strings"
	"time"
)

// patience is how long a server may send nothing.
const patience = time.Minute

// A Request names a file, and what is known of it.
type Request struct {
	URL      string
	Bytes    int64  // 0 if not known
	Checksum string // MD5 or SHA-256 in hexadecimal; empty if not known
}

// Fetch completes the file at path. After a failure what has arrived stays
// there for the next call, unless it is known to be wrong.
func Fetch(ctx context.Context, r Request, path string, progress func(done, total int64)) error {
	digest, err := newDigest(r.Checksum)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()
	t := &transfer{Request: r, file: file, progress: progress}
	if t.have, err = file.Seek(0, io.SeekEnd); err != nil {
		return err
	}
	// A broken connection is tried again for as long as each try gets further.
	for furthest := t.have; ; furthest = t.have {
		if err = t.attempt(ctx); err == nil {
			break
		}
		if t.have <= furthest || ctx.Err() != nil {
			return fmt.Errorf("download %s: %w; run the command again to resume", r.URL, err)
		}
	}
	if r.Bytes > 0 && t.have != r.Bytes {
		return errors.Join(fmt.Errorf("%s does not have the %d bytes expected, and was discarded", r.URL, r.Bytes), os.Remove(path))
	}
	if digest == nil {
		return nil
	}
	if _, err := io.Copy(digest, io.NewSectionReader(file, 0, t.have)); err != nil {
		return err
	}
	if sum := hex.EncodeToString(digest.Sum(nil)); !strings.EqualFold(sum, r.Checksum) {
		return errors.Join(fmt.Errorf("%s has the checksum %s, not %s, and was discarded", r.URL, sum, r.Checksum), os.Remove(path))
	}
	return nil
}

func newDigest(checksum string) (hash.Hash, error) {
	switch sum, err := hex.DecodeString(checksum); {
	case checksum == "":
		return nil, nil
	case err == nil && len(sum) == md5.Size:
		return md5.New(), nil
	case err == nil && len(sum) == sha256.Size:
		return sha256.New(), nil
	}
	return nil, fmt.Errorf("%q is neither an MD5 nor a SHA-256 checksum in hexadecimal", checksum)
}

type transfer struct {
	Request
	file        *os.File
	have, total int64
	progress    func(done, total int64)
	watchdog    *time.Timer
}

// attempt asks for the rest of the file, and appends it.
func (t *transfer) attempt(ctx context.Context) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	t.watchdog = time.AfterFunc(patience, func() { cancel(errors.New("the server sent nothing for a minute")) })
	defer t.watchdog.Stop()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, t.URL, nil)
	if err != nil {
		return err
	}
	request.Header.Set("Range", fmt.Sprintf("bytes=%d-", t.have)) // which also keeps a .gz from being unpacked on the way
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	switch span := response.Header.Get("Content-Range"); {
	case response.StatusCode == http.StatusRequestedRangeNotSatisfiable && t.have > 0:
		return nil // all of it is here
	case response.StatusCode == http.StatusOK: // this server cannot resume
		if err := t.file.Truncate(0); err != nil {
			return err
		}
		t.have = 0
	case response.StatusCode != http.StatusPartialContent:
		return fmt.Errorf("the server answered %q", response.Status)
	case !strings.HasPrefix(span, fmt.Sprintf("bytes %d-", t.have)):
		return fmt.Errorf("the server sent %q when asked for the bytes from %d", span, t.have)
	}
	if t.total = t.Bytes; response.ContentLength >= 0 {
		t.total = t.have + response.ContentLength
	}
	var body io.Reader = response.Body
	if t.Bytes > 0 {
		body = io.LimitReader(body, t.Bytes-t.have+1) // one more shows that it is too long
	}
	_, err = io.Copy(t, body)
	return err
}

func (t *transfer) Write(p []byte) (int, error) {
	t.watchdog.Reset(patience)
	n, err := t.file.Write(p)
	t.have += int64(n)
	t.progress(t.have, t.total)
	return n, err
}
