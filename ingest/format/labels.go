package format

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/text/unicode/norm"

	"slotd/ingest/format/dialogue"
	"slotd/ingest/format/systems"
	"slotd/speech"
)

var (
	errLabelShape = errors.New(`a labelled turn is a JSON object, whose "slots" are like [{"slot": "food", "value": "thai"}] and whose "requests" are like ["phone"]`)
	errLabelCells = errors.New(`in a table, "slots" are like food=thai;area=north and "requests" are like phone;address`)
)

// isLabelsAlone knows a record that labels a turn of another file, as a line of --mentions does.
func isLabelsAlone(o systems.Object) bool {
	return o.Has("id") && (o.Get("slots").IsArray() || o.Get("requests").IsArray()) &&
		!slices.ContainsFunc(o, func(m systems.Member) bool {
			return m.Key == "nbest" || m.Key == "tokens" || slices.Contains(usualHeadings[textField], headingKey(m.Key))
		})
}

// labelsFile refuses lines of JSON that are all labels, however few.
func labelsFile(s *sample) string {
	if s.most(len(s.lines), func(line []byte) bool { return isLabelsAlone(systems.ObjectOf(gjson.ParseBytes(line))) }) {
		return "holds labels and no speech: give it to `slotd eval` with its log"
	}
	return ""
}

// readLabels reads the "slots" and "requests" of a JSON record.
func readLabels(slots, requests gjson.Result) (*dialogue.Labels, error) {
	if slots.Type != gjson.Null && !slots.IsArray() || requests.Type != gjson.Null && !requests.IsArray() {
		return nil, errLabelShape
	}
	labels := &dialogue.Labels{}
	for pair := range systems.OnePast(maxSlots, slots) {
		slot, value := pair.Get("slot"), pair.Get("value")
		if slot.Str == "" || value.Type == gjson.Null || value.Type == gjson.JSON {
			return nil, errLabelShape
		}
		labels.Slots = append(labels.Slots, speech.SlotValue{Slot: systems.Scalar(slot), Value: norm.NFC.String(systems.Scalar(value))})
	}
	for request := range systems.OnePast(maxSlots, requests) {
		if request.Type != gjson.String {
			return nil, errLabelShape
		}
		labels.Requests = append(labels.Requests, systems.Scalar(request))
	}
	if max(len(labels.Slots), len(labels.Requests)) > maxSlots {
		return nil, fmt.Errorf("the turn has more labels than the limit of %d", maxSlots)
	}
	return labels, nil
}

// readLabelCells reads a table's labels, which are lists as in JSON or as a person would type them.
func readLabelCells(slots, requests string) (*dialogue.Labels, error) {
	if strings.HasPrefix(slots, "[") || strings.HasPrefix(requests, "[") {
		c := cursors.Get().(*cursor)
		defer cursors.Put(c)
		for _, cell := range []string{slots, requests} {
			if c.whole([]byte(cell), "", skipValue); cell != "" && c.err != nil {
				return nil, errLabelCells
			}
		}
		return readLabels(gjson.Parse(slots), gjson.Parse(requests))
	}
	labels := &dialogue.Labels{}
	for pair := range strings.FieldsFuncSeq(slots, func(r rune) bool { return r == ';' || r == '|' }) {
		slot, value, isPair := strings.Cut(pair, "=")
		if slot = strings.TrimSpace(slot); !isPair || slot == "" || strings.Contains(value, "=") {
			return nil, errLabelCells
		}
		labels.Slots = append(labels.Slots, speech.SlotValue{Slot: slot, Value: norm.NFC.String(strings.TrimSpace(value))})
	}
	for request := range strings.FieldsFuncSeq(requests, func(r rune) bool { return r == ';' || r == '|' || r == ',' }) {
		labels.Requests = append(labels.Requests, strings.TrimSpace(request))
	}
	return labels, nil
}
