package format

import (
	"cmp"
	"errors"
	"strconv"
	"strings"
	"unicode/utf16"

	"slotd/ingest/format/dialogue"
	"slotd/speech"
)

// An xmlSentence is a sentence as SEMAFOR 2 writes it.
type xmlSentence struct {
	Text *string  `xml:"text"`
	Sets []xmlSet `xml:"annotationSets>annotationSet"`
}

type xmlSet struct {
	Frame  string `xml:"frameName,attr"`
	Layers []struct {
		Name   string     `xml:"name,attr"`
		Labels []xmlLabel `xml:"labels>label"`
	} `xml:"layers>layer"`
}

// An xmlLabel's offsets count as Java does, in UTF-16 units, and the end is inclusive.
type xmlLabel struct {
	Name  string `xml:"name,attr"`
	Start string `xml:"start,attr"`
	End   string `xml:"end,attr"`
}

func (s *xmlSentence) turn() dialogue.Turn {
	units := utf16.Encode([]rune(*s.Text))
	p := parse{parsed: true}
	for i := 0; i < len(s.Sets) && p.fault == nil; i++ {
		p.fault = cmp.Or(s.Sets[i].addTo(&p, units), p.fault)
	}
	return p.turn(joinPenn(strings.Fields(*s.Text)))
}

func (set *xmlSet) addTo(p *parse, units []uint16) error {
	frame, size := speech.Frame{Name: set.Frame}, 0
	var words []string
	var first, last int
	for _, layer := range set.Layers {
		for _, label := range layer.Labels {
			if label.Start == "" && label.End == "" || layer.Name != "Target" && layer.Name != "FE" {
				continue // a role that the sentence leaves unsaid, or a layer of syntax
			}
			start, errStart := strconv.Atoi(label.Start)
			end, errEnd := strconv.Atoi(label.End)
			if errStart != nil || errEnd != nil || start < 0 || end < start || end >= len(units) {
				return errors.New("a label's start and end do not lie within the sentence")
			}
			if size += end - start; size > maxRecord {
				return errLargeRecord
			}
			tokens := tokensOf(units[start : end+1])
			if layer.Name == "FE" {
				frame.Elements = append(frame.Elements, speech.Element{Name: label.Name, Text: joinPenn(tokens)})
				continue
			}
			if len(words) == 0 {
				first = start
			}
			words, last = append(words, tokens...), end
		}
	}
	if len(words) == 0 {
		return errors.New("an annotation set has no target")
	}
	// The next token tells half a contraction, and a full stop within a line stays on its word.
	next := tokensOf(units[last+1 : min(len(units), last+8)])
	frame.Filler = strings.TrimSuffix(filler(span{tokens: words}, next), ".")
	p.add(float64(first), float64(last), frame)
	return nil
}

func tokensOf(units []uint16) []string { return strings.Fields(string(utf16.Decode(units))) }
