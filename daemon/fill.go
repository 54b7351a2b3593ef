package daemon

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"

	"slotd/daemon/api"
	"slotd/ingest/format"
	"slotd/model"
)

// errMuchToFill bounds an answer, which the size of a body does not: its lines may be tiny, or gzipped.
var errMuchToFill = fmt.Errorf("one request may have %d utterances and %d MiB of their text: send them in parts", api.MaxFilled, api.MaxRequest>>20)

// handleFill tags a body in any input format.
func (d *Daemon) handleFill(w http.ResponseWriter, r *http.Request) error {
	p, q, err := d.queried(r)
	if err != nil {
		return err
	}
	tag, err := p.tagger(r.Context(), q)
	if err != nil {
		return err
	}
	answers, err := fill(r.Body, tag)
	if notSpeech, ok := errors.AsType[format.NotSpeechError](err); ok {
		return &api.Error{Message: "the body " + notSpeech.Reason, Usage: true}
	} else if err != nil {
		return err
	}
	return reply(w, answers)
}

func fill(body io.Reader, tag model.Tagger) ([]model.Mentions, error) {
	reader, err := format.NewReader(body, format.Position{})
	if err != nil {
		return nil, err
	}
	answers, size := []model.Mentions{}, 0
	for {
		record, err := reader.Next()
		switch {
		case errors.Is(err, io.EOF):
			return answers, nil
		case err != nil:
			return nil, err
		case record.Reason != "":
			return nil, &api.Error{Message: fmt.Sprintf("line %d: %s", record.Line, record.Reason), Usage: true}
		}
		u := &record.Utterance
		size += len(u.Text)
		for _, frame := range u.Frames {
			size += len(frame.Name) + len(frame.Filler)
		}
		if len(answers) == api.MaxFilled || size > api.MaxRequest {
			return nil, errMuchToFill
		}
		answers = append(answers, tag.Mentions(cmp.Or(u.ID, strconv.Itoa(record.Number)), u))
	}
}
