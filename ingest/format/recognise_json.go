package format

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"io"
	"slices"

	"slotd/ingest/format/dialogue"
)

// preamble is how many lines may stand above such JSON: a comment, or what Vosk logs as it starts.
const preamble = 30

// isValues reports whether the sample is JSON that is not an object a line: an
// array, indented objects, objects with nothing between them, or one very long one.
func isValues(s *sample) bool {
	if beginsWithValues(s) {
		return true
	}
	top := s.lines[:min(len(s.lines), preamble+1)]
	at := slices.IndexFunc(top, func(line []byte) bool { return resemblesJSON(line) || string(line) == "[" })
	if at < 1 || !bytes.Contains(s.head, []byte(`"`)) {
		return false
	}
	rest := *s
	rest.head, rest.lines = s.head[s.starts[at]:], s.lines[at:]
	return beginsWithValues(&rest)
}

func beginsWithValues(s *sample) bool {
	first, alone := s.lines[0], len(s.lines) == 1
	switch {
	case first[0] == '[':
		end, valid := firstValue(trim(s.head))
		inner := trim(trim(s.head)[1:])
		return valid && (end > len(first) || alone) || bytes.HasPrefix(inner, []byte("{")) && resemblesJSON(inner[:min(len(inner), 80)])
	case first[0] != '{':
		return false
	case alone && !s.ends: // it may be a line past the limit, and not a document
		return !bytes.Contains(first[:min(len(first), maxName)], []byte(`"text"`)) && !bytes.Contains(first, []byte(`"nbest"`))
	}
	return isIndented(s) || isJoined(first)
}

// isIndented reports whether the first object goes on after its first line, or is about to.
func isIndented(s *sample) bool {
	first := s.lines[0]
	last := first[len(first)-1]
	switch {
	case len(s.lines) == 1:
		if bytes.IndexByte([]byte("{[,"), last) < 0 || !bytes.ContainsAny(s.head, "\r\n") {
			return false
		}
	case s.lines[1][0] == '{' && last != '[':
		return false
	case len(first) == 1 && s.lines[1][0] == '"':
		return true
	}
	end, valid := firstValue(trim(s.head))
	return valid && (end > len(first) || len(s.lines) == 1 && end == len(first))
}

// isJoined reports whether a line has one object straight after another, as a Firehose stream does.
func isJoined(line []byte) bool {
	if !bytes.Contains(line, []byte("}{")) && !bytes.Contains(line, []byte("} {")) {
		return false
	}
	end, valid := firstValue(line)
	return valid && bytes.HasPrefix(bytes.TrimSpace(line[end:]), []byte("{"))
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
	d, log := valueDecoder{options: o, loose: true, glance: true, known: true}, dialogue.Log{Labelled: o.Labelled}
	for range preamble + aFewLines {
		log.Begin(dialogue.Place{})
		e, err := d.decode(in, &log)
		if e.format != "" {
			return verdict{format: e.format, values: true, settled: true, checked: d.checked}
		} else if err != nil {
			break
		}
	}
	return verdict{format: JSON, values: true, vague: true}
}

// usualLine is the length past which a line is more likely a whole call than a native record.
const usualLine = 512

// A census counts a sample's lines of JSON, until two are records.
type census struct {
	format, checked string
	records, broken int
}

func takeCensus(s *sample, o *Options) census {
	c := census{format: Native}
	log := dialogue.Log{Labelled: o.Labelled}
	for _, line := range s.lines {
		if !resemblesJSON(line) {
			continue
		}
		e := entry{source: line}
		log.Begin(dialogue.Place{})
		j := objects{options: o, glance: true, foreign: len(line) > usualLine}
		j.readLine(&e, &log)
		own := e.format == Native || e.format == Semafor
		if e.format == "" || own && len(log.Turns) == 1 && log.Turns[0].Fault != nil && !errors.Is(log.Turns[0].Fault, errParserFailed) {
			c.broken++
			continue
		}
		if c.records == 0 || c.format == Native || c.format == Semafor {
			c.format, c.checked = e.format, j.checked
		}
		if c.records++; c.records == 2 {
			break
		}
	}
	return c
}

// speechlessJSON refuses lines of JSON of which none is even meant as a record:
// many, or a whole document on one, such as a call's metadata.
func speechlessJSON(s *sample) string {
	speechless := func(line []byte) bool {
		return !bytes.Contains(line, []byte(`"text"`)) && !bytes.Contains(line, []byte(`"nbest"`)) &&
			!bytes.Contains(line, []byte(`"frames"`))
	}
	if s.most(aFewLines+1, speechless) || len(s.lines) == 1 && speechless(s.lines[0]) && jsontext.Value(s.lines[0]).IsValid() {
		return otherJSON
	}
	return ""
}
