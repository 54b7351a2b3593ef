package botfile

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"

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
	if c.Created {
		c.diff = udiff.Unified("/dev/null", c.Path, "", c.Text)
		return c, nil
	}
	label := c.Path
	if f.StartsWith("{[") && !strings.Contains(strings.TrimSpace(f.Text), "\n") {
		f, label = f.LaidOut(c.Text), label+"\t(one line, laid out here)"
	}
	c.diff, err = f.Diff(c.Path, label)
	return c, err
}

// Diff gives the changes as a unified diff. JSON that is kept on one long line is laid out first.
func (p *Plan) Diff() string {
	var diff strings.Builder
	for _, c := range p.Changes {
		diff.WriteString(c.diff)
	}
	return diff.String()
}
