package daemon

import (
	"fmt"
	"io"
	"strings"

	"slotd/ingest/format"
	"slotd/model"
)

// dump writes utterances as native input that, read as one file, gives them all again.
func dump(w io.Writer, corpus model.Corpus) error {
	var lines []byte
	ids := make(uniqueIDs)
	for utterances, err := range corpus {
		if err != nil {
			return err
		}
		lines = lines[:0]
		for _, u := range utterances {
			if u.Call == "" && u.ID != "" {
				u.ID = ids.claim(u.ID)
			}
			lines = format.AppendNative(lines, &u)
		}
		if _, err := w.Write(lines); err != nil {
			return err
		}
	}
	return nil
}

// uniqueIDs counts the uses of ids without a call. Those are unique only within
// their own file, and in one file the second would replace the first.
type uniqueIDs map[string]int

// claim gives id the first time, and then id#2, id#3 and so on.
func (uses uniqueIDs) claim(id string) string {
	id = strings.Clone(id) // or it would keep its whole record alive
	unique := id
	for uses[unique] > 0 {
		uses[id]++
		unique = fmt.Sprintf("%s#%d", id, uses[id])
	}
	uses[unique] = 1
	return unique
}
