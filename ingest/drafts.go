package ingest

import (
	"path/filepath"
	"strings"
	"time"
)

// isDraft reports whether a source was only the next version of the file that it has been
// renamed over. Not every temporary name can be told, so such a file may have been read as new.
func (t *tracker) isDraft(s *Source, c *content) (bool, error) {
	from, to := t.files.name(s.Path), t.files.name(c.path)
	if from == to || s.Records == 0 || filepath.Dir(from) != filepath.Dir(to) || isRotation(from, to) {
		return false, nil
	}
	replaced := t.sources.orphansBy(t.sources.orphans.atPath(c.path), 1)
	if len(replaced) == 0 {
		return false, nil
	}
	if replaced[0].Records < substantial { // the next caller may have said the same, unless the old name was short-lived
		history, err := t.writer.history(s.ID, 0)
		if err != nil || len(history.Arrivals) == 0 || time.Since(time.Unix(0, history.Arrivals[0])) > saveWindow {
			return false, err
		}
	}
	o, err := t.compare(replaced[0], c)
	if err != nil {
		return false, err
	}
	relation, err := o.asSuccessor()
	return relation == continues || relation == corrects, err
}

// isRotation reports whether a rename adds to the end of a name, or gives it a number or another one.
func isRotation(from, to string) bool {
	unnumbered := func(r rune) rune {
		if strings.ContainsRune("0123456789._-", r) {
			return -1
		}
		return r
	}
	return strings.HasPrefix(to, from) || !strings.HasPrefix(from, to) && strings.Map(unnumbered, from) == strings.Map(unnumbered, to)
}

// takeBackDraft leaves a source with no records and no claim to its file, even after a restart.
func (t *tracker) takeBackDraft(s *Source) error {
	t.release(s)
	t.sources.orphans.remove(s)
	err := t.takeBack(s)
	s.Stamp = Stamp{}
	t.sources.orphans.add(s)
	t.sources.save(s)
	return err
}
