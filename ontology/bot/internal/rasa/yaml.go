package rasa

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"

	"slotd/ontology/bot/internal/codec"
)

// maxAliased is how many nodes and bytes a file's aliases may stand for.
const maxAliased = 1 << 20

// A source is a parsed file.
type source struct {
	*codec.File
	root  *yaml.Node
	lines []int // where each starts
}

// A node is a YAML value, with its key if it has one. The zero node is a missing value, which has no entries or items.
type node struct {
	*yaml.Node
	key    *yaml.Node
	source *source
	shared bool // an anchor or alias makes it part of something else as well
}

func parseYAML(f *codec.File) (node, error) {
	var first, next yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(f.Text))
	err := decoder.Decode(&first)
	for err == nil {
		if err = decoder.Decode(&next); err == nil && len(next.Content[0].Content) > 0 {
			return node{}, fmt.Errorf("%s:%d: Rasa reads only one YAML document from a file", f.Name(), next.Line)
		}
	}
	if !errors.Is(err, io.EOF) {
		return node{}, fmt.Errorf("%s: this is not YAML: %s%s", f.Name(), strings.TrimPrefix(err.Error(), "yaml: "), invisibleFault(f.Text))
	}
	if len(first.Content) == 0 {
		return node{}, nil
	}
	s := &source{File: f, root: first.Content[0], lines: lineStarts(f.Text)}
	budget := maxAliased
	if problem := checkSize(s.root, 0, false, &budget); problem != "" {
		return node{}, fmt.Errorf("%s: %s", f.Name(), problem)
	}
	return node{source: s}.child(nil, s.root), nil
}

// invisibleFault points to a likely cause that neither the parser names nor an editor shows.
func invisibleFault(text string) string {
	for i, line := range strings.Split(text, "\n") {
		switch content := strings.TrimLeft(line, " "); {
		case strings.HasPrefix(content, "\t"):
			return fmt.Sprintf("; line %d is indented with a tab, and YAML needs spaces", i+1)
		case strings.HasPrefix(strings.TrimPrefix(content, "-"), "\u00a0") || strings.Contains(content, ":\u00a0"):
			return fmt.Sprintf("; line %d has a no-break space, and YAML needs a plain one", i+1)
		}
	}
	return ""
}

// lineStarts counts lines as the YAML parser does.
func lineStarts(text string) []int {
	starts := []int{0}
	for at, r := range text {
		if r == '\n' || r == '\u0085' || r == '\u2028' || r == '\u2029' || r == '\r' && !strings.HasPrefix(text[at:], "\r\n") {
			starts = append(starts, at+len(string(r)))
		}
	}
	return starts
}

// checkSize says what is wrong, if following a node's aliases would take too long.
func checkSize(n *yaml.Node, depth int, aliased bool, budget *int) string {
	if aliased {
		*budget -= 1 + len(n.Value)
	}
	switch {
	case depth > codec.MaxDepth:
		return fmt.Sprintf("it nests more than %d deep", codec.MaxDepth)
	case *budget < 0:
		return "its aliases stand for more than a mebibyte"
	case n.Alias != nil:
		return checkSize(n.Alias, depth+1, true, budget)
	}
	for _, child := range n.Content {
		if problem := checkSize(child, depth+1, aliased, budget); problem != "" {
			return problem
		}
	}
	return ""
}

func (n node) child(key, value *yaml.Node) node {
	if value.Alias != nil {
		value = value.Alias
	}
	return node{Node: value, key: key, source: n.source, shared: n.shared || value.Anchor != ""}
}

func (n node) exists() bool           { return n.Node != nil }
func (n node) is(kind yaml.Kind) bool { return n.exists() && n.Kind == kind }
func (n node) isNull() bool           { return n.is(yaml.ScalarNode) && n.Tag == "!!null" }

// text gives a scalar as it is written, and nothing for anything else.
func (n node) text() string {
	if !n.is(yaml.ScalarNode) || n.isNull() {
		return ""
	}
	return n.Value
}

func (n node) items() (items []node) {
	if n.is(yaml.SequenceNode) {
		for _, item := range n.Content {
			items = append(items, n.child(nil, item))
		}
	}
	return items
}

// entries gives a mapping's values: its own, and then those that "<<" merges in.
func (n node) entries() []node {
	var own, merged []node
	for i := 0; n.is(yaml.MappingNode) && i+1 < len(n.Content); i += 2 {
		value := n.child(n.Content[i], n.Content[i+1])
		if value.key.Tag != "!!merge" {
			own = append(own, value)
			continue
		}
		for _, base := range append(value.items(), value) {
			merged = append(merged, base.entries()...)
		}
	}
	return append(own, merged...)
}

func (n node) get(key string) node {
	for _, entry := range n.entries() {
		if entry.key.Value == key {
			return entry
		}
	}
	return node{}
}

// names reads a list whose items are names, each perhaps with its settings.
func (n node) names() (names []string) {
	for _, item := range n.items() {
		if settings := item.entries(); len(settings) > 0 {
			names = append(names, settings[0].key.Value)
		} else if item.text() != "" {
			names = append(names, item.text())
		}
	}
	return names
}

// want gives an error unless the node is missing, empty or of a kind.
func (n node) want(kind yaml.Kind, description string) error {
	if !n.exists() || n.isNull() || n.is(kind) {
		return nil
	}
	return n.errorf("`%s` must be %s", n.key.Value, description)
}

func (n node) errorf(format string, args ...any) error {
	return n.source.Errorf(n.source.offset(n.Node), format, args...)
}

// offset gives the place at which a node starts.
func (s *source) offset(n *yaml.Node) int {
	start, column := s.lines[max(0, min(n.Line, len(s.lines))-1)], 1
	for at := range s.Text[start:] {
		if column == n.Column {
			return start + at
		}
		column++
	}
	return len(s.Text)
}
