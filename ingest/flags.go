package ingest

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"slotd/ingest/format"
)

// fingerprint sums up the flags that decide what a file's records are. It is 0 for none.
// The hash is keyed, since a pattern may be a telephone number.
func fingerprint(input format.Options, ignore Ignore, veil Veil) uint64 {
	if input.Format == "" && input.DateOrder == "" && len(input.Columns)+len(input.Callers)+len(ignore.calls) == 0 {
		return 0
	}
	flags := fmt.Appendf(nil, "%q %q %q %q %q", input.Format, input.DateOrder, input.Columns,
		slices.Sorted(slices.Values(input.Callers)), slices.Sorted(slices.Values(ignore.calls)))
	return binary.BigEndian.Uint64(veil.Sum(flags)) | 1
}

// checkReadable comes before a file is read again with other flags. It refuses one
// of which they would make nothing, so that a mistaken flag takes nothing back.
func (c *content) checkReadable() error {
	reason, good := "it has no caller's turn", false
	err := c.each(format.Position{}, func(record *format.Record, _ format.Position) error {
		if good = good || record.Reason == ""; !good {
			reason = record.Reason
		}
		return nil
	})
	if refusal, ok := errors.AsType[format.NotSpeechError](err); ok {
		reason = refusal.Reason
	} else if err != nil || good {
		return err
	}
	return format.NotSpeechError{Reason: "is kept as it was read with other flags, since with these: " + reason}
}
