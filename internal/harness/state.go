package harness

import (
	"bytes"
	"encoding/binary"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/klauspost/compress/s2"
)

// longestRecord is the most bytes that StateHolds expects a record to have.
const longestRecord = 1 << 14

// StateHolds reports whether a text is anywhere in the state folder's bytes,
// free pages included, as it stands or in a compressed record.
func (u *User) StateHolds(text string) (found bool) {
	u.T.Helper()
	u.Check(filepath.WalkDir(u.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := os.ReadFile(path)
		found = found || bytes.Contains(data, []byte(text)) || packedHolds(data, []byte(text))
		return err
	}))
	return found
}

// packedHolds tries to unpack a block at every offset. It cannot know where one
// ends, so it looks at what the decoder has written by the time it objects.
func packedHolds(data, text []byte) bool {
	room := make([]byte, longestRecord)
	for at := range data {
		size, n := binary.Uvarint(data[at:])
		// A block begins with its unpacked size and a literal.
		if n <= 0 || size < uint64(len(text)) || size > longestRecord || at+n == len(data) || data[at+n]&3 != 0 {
			continue
		}
		clear(room[:size])
		_, _ = s2.Decode(room, data[at:min(len(data), at+longestRecord)])
		if bytes.Contains(room[:size], text) {
			return true
		}
	}
	return false
}
