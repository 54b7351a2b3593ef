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

	path   string // absolute
	before string
	data   []byte // Text in the file's encoding
}

// Diff gives the changes as a unified diff. JSON that is kept on one long line is laid out first.
func (p *Plan) Diff() string {
	var diff strings.Builder
	for _, c := range p.Changes {
		from, to, before, after := c.Path, c.Path, c.before, c.Text
		if c.Created {
			from = "/dev/null"
		} else if one := strings.TrimSpace(before); !strings.Contains(one, "\n") && strings.IndexAny(one, "{[") == 0 {
			to, before, after = to+"\t(one line, laid out here)", codec.Indented(before), codec.Indented(after)
		}
		diff.WriteString(udiff.Unified(from, to, before, after))
	}
	return diff.String()
}
