package srgs

import (
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"slotd/ontology/bot/internal/codec"
)

// An element is part of a grammar. One without a name is a run of text.
type element struct {
	name       string
	attributes []xml.Attr
	text       string
	children   []*element
	start, end int // offsets in the file
	closing    int // where its end tag starts
}

func parseXML(f *codec.File) (*element, error) {
	decoder := xml.NewDecoder(strings.NewReader(f.Text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	open := []*element{{}}
	for {
		start := int(decoder.InputOffset())
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, f.Errorf(int(decoder.InputOffset()), "%w", err)
		}
		parent := open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			e := &element{name: token.Name.Local, attributes: token.Attr, start: start}
			if parent.children, open = append(parent.children, e), append(open, e); len(open) > codec.MaxDepth {
				return nil, f.Errorf(start, "it nests more than %d deep", codec.MaxDepth)
			}
		case xml.EndElement:
			parent.closing, parent.end, open = start, int(decoder.InputOffset()), open[:len(open)-1]
		case xml.CharData:
			if strings.TrimSpace(string(token)) != "" {
				parent.children = append(parent.children, &element{text: string(token)})
			}
		}
	}
	if grammars := open[0].all("grammar"); len(grammars) == 1 {
		return grammars[0], nil
	}
	return nil, f.Errorf(0, "an SRGS file is one <grammar> element")
}

func (e *element) attribute(name string) string {
	if at := slices.IndexFunc(e.attributes, func(a xml.Attr) bool { return a.Name.Local == name }); at >= 0 {
		return e.attributes[at].Value
	}
	return ""
}

// all gives the children with a name.
func (e *element) all(name string) []*element {
	return slices.DeleteFunc(slices.Clone(e.children), func(child *element) bool { return child.name != name })
}

// content gives the text directly inside.
func (e *element) content() string {
	var text strings.Builder
	for _, child := range e.children {
		text.WriteString(child.text)
	}
	return strings.TrimSpace(text.String())
}

func (e *element) isOptional() bool { return strings.HasPrefix(e.attribute("repeat"), "0") }

// walk visits the element and all in it, and says whether a caller may leave each out.
func (e *element) walk(optional bool, visit func(e *element, optional bool)) {
	optional = optional || e.isOptional()
	visit(e, optional)
	for _, child := range e.children {
		child.walk(optional, visit)
	}
}
