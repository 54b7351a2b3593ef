package ingest

import (
	"slices"
	"time"
)

const (
	// substantial is how many records in a row two callers do not share by chance.
	substantial = 8
	// mostCandidates bounds the orphans that one index offers for one file.
	mostCandidates = 32
	// saveWindow is how soon after a file goes another in its place counts as
	// the same one saved again, and not as the next caller under a reused name.
	saveWindow = 10 * time.Second
	// A file that is being rewritten is judged once it has been quiet for
	// quietTime, or after patience if it never is.
	quietTime = 250 * time.Millisecond
	patience  = 2 * time.Second
)

// A relation is what a file is to a known source.
type relation uint8

const (
	unrelated relation = iota
	continues          // it has all the source's records, and perhaps more
	corrects           // it has most of them
	copies             // it has some of them, and nothing else
)

// A match is a file's relation to a source, with which it begins alike for shared records.
type match struct {
	source   *Source
	relation relation
	shared   int
}

// recognise decides whose records a file holds, if no live source follows it.
// It gives errMoving if it is too early to tell.
func (t *tracker) recognise(c *content, first uint64) (match, error) {
	for _, kin := range []struct {
		candidates func(*content, uint64) ([]*Source, error)
		judge      func(*overlap) (relation, error)
	}{
		{t.predecessors, (*overlap).asSuccessor},
		{t.originals, (*overlap).asNamesake},
		{t.strangers, (*overlap).asStranger},
	} {
		candidates, err := kin.candidates(c, first)
		if err != nil {
			return match{}, err
		}
		for _, s := range candidates {
			o, err := t.compare(s, c)
			if err != nil {
				return match{}, err
			}
			if relation, err := kin.judge(o); relation != unrelated || err != nil {
				return match{s, relation, o.shared}, err
			}
		}
	}
	return match{}, nil
}

// predecessors gives the orphans that were last in this very file or at its path.
func (t *tracker) predecessors(c *content, _ uint64) ([]*Source, error) {
	found := t.sources.orphansBy(t.sources.orphans.atPath(c.path), 1)
	if s := t.sources.inFile(c.stamp.File); s != nil && s.orphaned() && s.Records > 0 && !slices.Contains(found, s) {
		found = slices.Insert(found, 0, s)
	}
	return found, nil
}

// originals gives the sources from whose names the file's derives.
func (t *tracker) originals(c *content, first uint64) ([]*Source, error) {
	var found []*Source
	for path := range originalPaths(c.path) {
		for i, s := range t.sources.orphansBy(t.sources.orphans.atPath(path), mostCandidates) {
			if i == 0 || s.mayBeginWith(first) { // the last to have gone may have had its first record corrected
				found = append(found, s)
			}
		}
		if s := t.sources.liveAt(path); s != nil && s.mayBeginWith(first) {
			found = append(found, s)
		}
	}
	return found, nil
}

// mayBeginWith allows for a first record that is open, and so may have changed.
func (s *Source) mayBeginWith(first uint64) bool {
	return s.Records > 0 && (s.First == first || s.Read.Records == 0)
}

// strangers gives the orphans of other names that may have the same records.
func (t *tracker) strangers(c *content, first uint64) ([]*Source, error) {
	found := t.sources.orphansBy(beginningWith(first), mostCandidates)
	if len(found) == 0 && (!c.small() || t.sources.orphans.count == 0) {
		return nil, nil // which spares a new file a second reading
	}
	err := c.survey()
	var digest uint64
	for _, sum := range c.sums {
		digest = chain(digest, sum)
	}
	return append(t.sources.orphansBy(withDigest(digest), 1), found...), err
}

// An overlap sets a file's records beside a source's.
type overlap struct {
	source  *Source
	content *content
	before  []uint64 // the source's fingerprints
	shared  int      // records with which both begin
	whole   bool     // the file has all of the source
	part    bool     // the source has all of the file
}

func (t *tracker) compare(s *Source, c *content) (*overlap, error) {
	if err := c.survey(); err != nil {
		return nil, err
	}
	history, err := t.writer.history(s.ID, 0)
	if err != nil {
		return nil, err
	}
	before := history.Sums
	o := &overlap{source: s, content: c, before: before, shared: commonPrefix(before, c.sums)}
	o.whole = o.shared == len(before)
	if !o.whole && s.Open != 0 && o.shared >= s.Read.Records {
		o.whole, err = c.beginsWith(s) // its last line may have been finished since
	}
	o.part = o.shared == len(c.sums) || o.shared > 0 && o.shared >= c.closed
	return o, err
}

// asSuccessor judges a file that has taken the source's place.
func (o *overlap) asSuccessor() (relation, error) {
	written := o.content.stamp.modified()
	resaved := o.source.Awaited || written.Before(o.source.released().Add(saveWindow))
	if o.whole && resaved || o.surelyWhole() {
		return continues, nil
	}
	if time.Since(written).Abs() < quietTime && time.Since(o.source.released()) < patience {
		return unrelated, errMoving
	}
	kept := unchanged(o.before, o.content.sums)
	switch {
	case 2*kept > len(o.before) && (kept >= substantial || resaved && 2*kept > len(o.content.sums)):
		return corrects, nil
	case o.part && o.shared >= substantial:
		return copies, nil // a slow save or restore, which will be judged again as it grows
	}
	return unrelated, nil
}

// asNamesake judges a file whose name derives from the source's.
func (o *overlap) asNamesake() (relation, error) {
	switch {
	case o.whole && o.source.orphaned():
		return continues, nil
	case o.part:
		return copies, nil
	case !o.source.orphaned():
		return unrelated, nil
	}
	if kept := unchanged(o.before, o.content.sums); 2*kept > len(o.before) && kept >= substantial {
		return corrects, nil // and then rotated, before either was seen
	}
	return unrelated, nil
}

// asStranger judges a file that has nothing but its records to tie it to an orphan.
func (o *overlap) asStranger() (relation, error) {
	switch {
	case o.surelyWhole():
		return continues, nil
	case o.part && o.shared >= substantial:
		return copies, nil // it is being restored, and will be judged again as it grows
	}
	return unrelated, nil
}

// surelyWhole rules out a longer call that merely begins with the same greeting.
func (o *overlap) surelyWhole() bool {
	return o.whole && (o.shared == len(o.content.sums) || o.shared >= substantial)
}
