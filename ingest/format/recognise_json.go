package format

import (
	"bytes"
	"errors"
	"io"

	"github.com/go-json-experiment/json/jsontext"

	"slotd/ingest/format/dialogue"
)

// isValues reports whether the sample is JSON that is not an object a line: an
// array, indented objects, objects with nothing between them, or one very long one.
func isValues(s *sample) bool {
	first := s.lines[0]
	switch {
	case first[0] == '[':
		end, valid := firstValue(trim(s.head))
		inner := bytes.TrimLeft(trim(s.head)[1:], " \t\r\n")
		return valid && (end > len(first) || len(s.lines) == 1) && (len(inner) == 0 || inner[0] != 'n' && inner[0] != 't' && inner[0] != 'f' || end == len(first) && first[end-1] == ']') ||
			bytes.HasPrefix(inner, []byte("{")) && resemblesJSON(inner[:min(len(inner), 80)])
	case first[0] != '{':
		return false
	case len(s.lines) > 1 && (s.lines[1][0] != '{' || first[len(first)-1] == '['):
		end, valid := firstValue(trim(s.head))
		if len(first) == 1 && s.lines[1][0] == '"' || valid && end > len(first) {
			return true
		}
	case len(s.lines) == 1 && !s.ends:
		return !bytes.Contains(first[:min(len(first), maxName)], []byte(`"text"`)) && !bytes.Contains(first, []byte(`"nbest"`))
	case len(s.lines) == 1 && bytes.ContainsAny(s.head, "\r\n") && (len(first) == 1 || first[len(first)-1] == '[' || first[len(first)-1] == ','):
		_, valid := firstValue(first)
		return valid && first[len(first)-1] != ',' || valid && !bytes.HasSuffix(first, []byte("},"))
	}
	if !bytes.Contains(first, []byte("}{")) && !bytes.Contains(first, []byte("} {")) {
		return false
	}
	end, valid := firstValue(first)
	return valid && bytes.HasPrefix(bytes.TrimSpace(first[end:]), []byte("{"))
}

// firstValue finds the end of the JSON value that text begins with. One that is
// cut short is valid, and ends where text does.
func firstValue(text []byte) (end int, valid bool) {
	value, err := jsontext.NewDecoder(bytes.NewBuffer(text),
		jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)).ReadValue()
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return len(text), true
	}
	return len(value), err == nil
}

// recogniseValues names the format of the first value that has one. If the sample
// holds no whole value, that is left to the decoder.
func recogniseValues(s *sample, o *Options) verdict {
	in := newInput(bytes.NewReader(s.all))
	defer in.release()
	d, log := valueDecoder{objects: objects{options: o, loose: true}, known: true}, dialogue.Log{}
	for range aFewLines {
		log.Begin(dialogue.Place{})
		e, err := d.decode(in, &log)
		if e.format != "" {
			return verdict{format: e.format, values: true, settled: true}
		} else if err != nil {
			break
		}
	}
	return verdict{format: JSON, values: true, vague: true}
}

// A census counts a sample's lines of JSON, until two are records.
type census struct {
	format          string
	records, broken int
}

func takeCensus(s *sample, o *Options) census {
	c := census{format: Native}
	var log dialogue.Log
	for _, line := range s.lines {
		if !resemblesJSON(line) {
			continue
		}
		e := entry{source: line}
		log.Begin(dialogue.Place{})
		(&objects{options: o}).readLine(&e, &log)
		if e.format == "" || len(log.Turns) == 1 && log.Turns[0].Fault != nil && (e.format == Native || e.format == Semafor) && !errors.Is(log.Turns[0].Fault, errParserFailed) {
			c.broken++
			continue
		}
		if c.records == 0 || c.format == Native || c.format == Semafor {
			c.format = e.format
		}
		if c.records++; c.records == 2 {
			break
		}
	}
	return c
}

// speechlessJSON refuses many lines of JSON of which none is even meant as a record.
func speechlessJSON(s *sample) string {
	if s.most(aFewLines+1, func(line []byte) bool {
		return !bytes.Contains(line, []byte(`"text"`)) && !bytes.Contains(line, []byte(`"nbest"`)) &&
			!bytes.Contains(line, []byte(`"frames"`))
	}) {
		return otherJSON
	}
	return ""
}
