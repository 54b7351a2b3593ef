package rasa

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"slotd/ontology/bot/internal/codec"
)

// scalar writes text so that any version of YAML reads it back as that text.
func scalar(text string) string {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	lower := strings.ToLower(text)
	if strings.IndexAny(lower, letters) == 0 && strings.Trim(lower, letters+"0123456789_-. '") == "" &&
		!slices.Contains([]string{"null", "true", "false", "yes", "no", "on", "off", "y", "n"}, lower) {
		return text
	}
	return codec.Compact(text)
}

func scalars(texts []string) []string {
	written := make([]string, len(texts))
	for i, text := range texts {
		written[i] = scalar(text)
	}
	return written
}

func indented(text, indent string) string {
	return indent + strings.ReplaceAll(text, "\n", "\n"+indent)
}

// bullets writes the items of a block list, or the lines of a block of examples.
func bullets(items []string) []string {
	written := make([]string, len(items))
	for i, item := range items {
		written[i] = "- " + strings.ReplaceAll(item, "\n", "\n  ")
	}
	return written
}

// addNames adds scalars to a list in either style.
func (n node) addNames(names []string) error {
	items := scalars(names)
	if len(items) == 0 || !n.exists() || n.Style&yaml.FlowStyle == 0 || len(n.Content) == 0 {
		return n.addBlocks(bullets(items))
	}
	// The parser gives no node's end, which is plain only for a scalar that is written as it reads.
	s, last := n.source, n.Content[len(n.Content)-1]
	start := s.offset(last)
	for _, quote := range []string{`"`, `'`, ""} {
		if written := quote + last.Value + quote; last.Kind == yaml.ScalarNode && strings.HasPrefix(s.Text[start:], written) {
			s.Insert(start+len(written), ", "+strings.Join(items, ", "))
			return nil
		}
	}
	s.Insert(s.offset(n.Content[0]), strings.Join(items, ", ")+", ")
	return nil
}

// addBlocks adds items or entries, each written from column 0, to the end of the list or mapping at a key, if there is one.
func (n node) addBlocks(blocks []string) error {
	if len(blocks) == 0 || !n.exists() {
		return nil
	}
	s, text := n.source, strings.Join(blocks, "\n")
	start := s.offset(n.Node)
	switch {
	case n.shared:
		return n.errorf("slotd cannot add to `%s`, which a YAML anchor shares with something else", n.key.Value)
	case len(n.Content) == 0:
		key := s.offset(n.key)
		end := s.LineEnd(key)
		colon := key + strings.IndexByte(s.Text[key:end], ':') + 1
		empty, _, _ := strings.Cut(s.Text[colon:end], " #")
		s.Replace(colon, colon+len(strings.TrimRight(empty, " \t")), "")
		s.Insert(end, "\n"+indented(text, s.Indent(key)+"  "))
	case n.Style&yaml.FlowStyle != 0:
		return n.errorf("slotd cannot add to `%s` while it is written in brackets; write one item to a line", n.key.Value)
	default:
		indent := s.Indent(start)
		s.Insert(s.blockEnd(start, len(indent), n.is(yaml.MappingNode)), "\n"+indented(text, indent))
	}
	return nil
}

// blockEnd gives the end of the last line of the block list or mapping whose first line holds start.
// Comments after it stay with what follows.
func (s *source) blockEnd(start, indent int, isMapping bool) int {
	end := s.LineEnd(start)
	at := end
	for line := range strings.Lines(s.Text[end:]) {
		content := strings.TrimSpace(line)
		depth := len(line) - len(strings.TrimLeft(line, " "))
		isBullet := content == "-" || strings.HasPrefix(content, "- ")
		switch {
		case content == "" || content[0] == '#' && depth <= indent:
		case depth > indent || depth == indent && (isMapping || isBullet):
			end = s.LineEnd(at)
		default:
			return end
		}
		at += len(line)
	}
	return end
}

// takesLines reports whether lines can be added to a node: it is a literal block with some already.
func (n node) takesLines() bool {
	return n.is(yaml.ScalarNode) && n.Style == yaml.LiteralStyle && !n.shared && strings.TrimSpace(n.Value) != ""
}

// addLines adds examples to a node that takesLines.
func (n node) addLines(examples []string) {
	s := n.source
	// The parser's lines and the value's are the same, bar their indentation.
	lines := strings.Count(strings.TrimRight(n.Value, " \t\n"), "\n")
	last := s.lines[min(n.Line+lines, len(s.lines)-1)]
	s.Insert(s.LineEnd(last), "\n"+indented(strings.Join(bullets(examples), "\n"), s.Indent(last)))
}

// addSection adds a key with its blocks to the end of the file.
func (s *source) addSection(key string, blocks []string) {
	end := s.LineEnd(len(strings.TrimRight(s.Text, " \t\r\n")))
	s.Insert(end, "\n\n"+key+":\n"+indented(strings.Join(blocks, "\n"), "  "))
}
