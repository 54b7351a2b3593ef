package format

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
)

// An inflater decompresses a gzip file. It ends a file that is cut short as if it
// were whole, and notes that it was not.
type inflater struct {
	in    *input
	plain *gzip.Reader
	size  int64 // of what it has given
}

func (f *inflater) Read(p []byte) (n int, err error) {
	if f.plain == nil {
		f.plain, err = gzip.NewReader(f.in.raw)
	}
	if err == nil {
		n, err = f.plain.Read(p)
	}
	f.size += int64(n)
	switch source := &f.in.source; {
	case f.size > max(maxInflated, maxRatio*source.size):
		return 0, NotSpeechError{fmt.Sprintf("decompresses to more than the limit of %d MiB and %d times its size: if it is real, decompress it", maxInflated>>20, maxRatio)}
	case err == nil, errors.Is(err, io.EOF), source.err != nil && !errors.Is(source.err, io.EOF):
		return n, err
	case errors.Is(err, io.ErrUnexpectedEOF):
		f.in.cutShort = true
		return n, io.EOF
	}
	return n, NotSpeechError{"is a damaged gzip file: test it with gzip -t"}
}

// inflate puts a decompressor between the file and its readers.
func (in *input) inflate() {
	in.buffer, in.at.Gzip = bufio.NewReaderSize(&untilError{r: &inflater{in: in}}, headSize), true
}

// verifyGzip decompresses the whole file, so that nothing is stored of one that
// is damaged or past the limit. It leaves the input at its start.
func (in *input) verifyGzip() error {
	if _, err := io.Copy(io.Discard, in.buffer); err != nil {
		return err
	}
	return in.seek(Position{Gzip: true})
}
