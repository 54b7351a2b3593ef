// Package textfile reads the small files that people write by hand.
package textfile

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/dustin/go-humanize"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read gives a file's text in UTF-8, with LF for every line ending. It reads no more than limit bytes.
func Read(path string, limit int) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), int64(limit)+1))
	if len(data) > limit {
		return "", fmt.Errorf("%s is over the limit of %s", path, humanize.IBytes(uint64(limit)))
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), err
}
