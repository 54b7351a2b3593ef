package eval

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"slotd/ingest"
)

// largestCorpus bounds the labelled files, which are held in memory.
const largestCorpus = 1 << 30

// Read reads labelled files as one corpus, with no options.
func Read(paths ...string) (*Corpus, error) {
	c, _, err := ReadWith(context.Background(), ingest.ReadOptions{}, paths...)
	return c, err
}

// ReadWith reads labelled files and folders, in any format, as one corpus, and lists a
// folder's strays. A bad record is an error, since leaving it out would change the figures.
func ReadWith(ctx context.Context, options ingest.ReadOptions, paths ...string) (*Corpus, []ingest.Passed, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	options.Input.Labelled = true
	options.Progress = func(done, _ int64) {
		if done > largestCorpus {
			stop(fmt.Errorf("the labelled files are over the limit of %d MB", largestCorpus>>20))
		}
	}
	input, err := ingest.ReadFiles(ctx, withLabelFiles(paths), options)
	if err != nil {
		return nil, nil, cmp.Or(context.Cause(ctx), err)
	}
	if len(input.Rejected) > 0 {
		first := input.Rejected[0]
		return nil, nil, fmt.Errorf("%s: line %d: %s", first.File, first.Line, first.Reason)
	}
	labels, err := labelsOf(input)
	if err != nil {
		return nil, nil, err
	}
	if !slices.ContainsFunc(labels, func(l label) bool { return len(l.slots)+len(l.requests) > 0 }) {
		return nil, nil, fmt.Errorf("%s: no turn has labels, %s", strings.Join(paths, ", "), labelExample)
	}
	for i := range input.Utterances {
		u := &input.Utterances[i]
		u.Call, u.ID = opaque(u.Call), opaque(u.ID)
	}
	return newCorpus(input.Utterances, labels), input.Passed, nil
}

// opaque hides an id from the models, since some corpora's ids give labels away.
func opaque(id string) string {
	if id == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(id))
	return hex.EncodeToString(sum[:8])
}
