package botfile

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/aymanbagabas/go-udiff/myers"

	"slotd/ontology/bot/internal/codec"
)

// A Loss is something that a format cannot hold as it is.
type Loss = codec.Loss

// A Plan is a set of changes to files, not yet made.
type Plan struct {
	Format  string
	Changes []Change
	Losses  []Loss
	Notes   []string // what is left to do in the bot

	disk *disk
}

// A Change is a file's new content.
type Change struct {
	Path    string // a zip counts as a folder
	Created bool
	Text    string

	path string // absolute
	data []byte // Text in the file's encoding
	diff string
}

// changeTo gives a file with its edits made. The diff is empty if they change nothing.
func changeTo(f *codec.File) (c Change, err error) {
	c = Change{Path: f.Name(), Created: f.Created, path: f.Path}
	var before string
	if before, c.Text, err = f.Edited(); err != nil {
		return c, err
	}
	if c.data, err = f.Encode(c.Text); err != nil || c.Text == before {
		return c, err
	}
	from, to, edits := c.Path, c.Path, []udiff.Edit(nil)
	switch line := strings.TrimSpace(before); {
	case c.Created:
		from, edits = "/dev/null", []udiff.Edit{{New: c.Text}}
	case f.StartsWith("{[") && !strings.Contains(line, "\n"):
		to, before = to+"\t(one line, laid out here)", codec.Indented(before)
		edits = compare(before, codec.Indented(c.Text))
	default:
		if edits, err = f.LineEdits(); err != nil {
			return c, err
		}
	}
	c.diff, err = udiff.ToUnified(from, to, before, edits, udiff.DefaultContextLines)
	return c, err
}

// compare gives the fewest edits between two texts or, if that would take too much memory, a rougher set.
func compare(before, after string) []udiff.Edit {
	const mostCells = 10_000_000 // Myers's method keeps a row as long as the texts for each edit
	old, now := strings.Count(before, "\n"), strings.Count(after, "\n")
	if (old+now)*(now-old) > mostCells {
		return udiff.Lines(before, after)
	}
	return myers.ComputeEdits(before, after)
}

// Diff gives the changes as a unified diff. JSON that is kept on one long line is laid out first.
func (p *Plan) Diff() string {
	var diff strings.Builder
	for _, c := range p.Changes {
		diff.WriteString(c.diff)
	}
	return diff.String()
}
