package format

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"sync"

	"github.com/tidwall/gjson"

	"slotd/ingest/format/dialogue"
	"slotd/ingest/format/systems"
	"slotd/speech"
)

// errOtherShape is the reason for rejecting an object that no reader takes.
var errOtherShape = errors.New(`the record has neither a "text" string nor an "nbest" list, nor another shape that slotd reads`)

// objects reads the JSON objects of one file. Each is judged by itself, so a file may mix shapes.
type objects struct {
	options *Options
	loose   bool // they are not a line each, so not slotd's own format
	foreign bool // the last one was not native, so the next is unlikely to be
	glance  bool // only their formats are wanted

	checked string // one that recognition has found valid, so that a file of one call is checked only once
	layout  layout // of the last that was a row
}

// readLine reads a line of JSON, before which CloudWatch may have put a time.
func (j *objects) readLine(e *entry, log *dialogue.Log) {
	if e.source = withoutStamp(e.source); e.source[0] != '{' {
		log.Reject(errors.New("the line is not a JSON object"))
		return
	}
	j.read(e, log)
}

// read tells log what the JSON of an entry holds.
func (j *objects) read(e *entry, log *dialogue.Log) {
	c := cursors.Get().(*cursor)
	defer cursors.Put(c)
	if o := j.options; !j.foreign && !j.loose && !o.Labelled && len(o.Columns) == 0 && (o.Format == "" || o.Format == Native) {
		// Most lines are plainly native, and need only this one pass.
		if u := c.whole(e.source, log.Order, readNative); c.err == nil && !c.telltale {
			e.format, e.plain = Native, true
			log.Add(dialogue.Turn{Utterance: u})
			return
		}
	}
	defer c.reset(nil) // the pool must not keep a large document
	value := gjson.Parse(j.checked)
	if j.checked == "" || string(e.source) != j.checked {
		var err error
		if value, err = c.parse(e.source); err != nil {
			log.Add(dialogue.Turn{Fault: err, Line: e.line + c.faultLine})
			return
		}
	}
	if j.glance {
		j.checked = value.Raw
	}
	v := visit{objects: j, cursor: c, log: log}
	e.format = v.take(value, "")
	e.plain, j.foreign = v.plain && v.unwrapped == 0, e.format != Native
}

// parse checks a text that must be one value. Python's NaN and Infinity, which
// recognisers write for a score that they lack, are as good as null.
func (c *cursor) parse(text []byte) (gjson.Result, error) {
	if c.whole(text, "", skipValue); c.err != nil && (bytes.Contains(text, []byte("NaN")) || bytes.Contains(text, []byte("Infinity"))) {
		text = stringOrNotFinite().ReplaceAllFunc(text, func(match []byte) []byte {
			if match[0] == '"' {
				return match
			}
			return []byte("null")
		})
		c.whole(text, "", skipValue)
	}
	if c.err != nil {
		return gjson.Result{}, c.err
	}
	return gjson.Parse(string(text)), nil
}

var stringOrNotFinite = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"(?:[^"\\]|\\.)*"?|NaN|-?Infinity`)
})

func skipValue(c *cursor) speech.Utterance {
	c.value()
	return speech.Utterance{}
}

// A visit is the reading of one valid JSON value, and of those that it wraps.
type visit struct {
	*objects
	cursor    *cursor
	log       *dialogue.Log
	depth     int
	unwrapped int
	plain     bool
}

// take reads a value and names its format, if it has one. call is that of the value's wrapper.
func (v *visit) take(value gjson.Result, call string) (format string) {
	o := systems.ObjectOf(value)
	if call != "" && !o.Has("sender_id") && o.Has("event") {
		o = append(o, systems.Member{Key: "sender_id", Raw: string(gjson.AppendJSONString(nil, call))})
	}
	if shape := systems.ShapeOf(o, v.allows); shape != nil {
		if !v.glance {
			shape.Read(o, v.log)
		}
		return shape.Format
	}
	if inner := wrapped(o); inner != nil && v.depth < maxWrapping {
		return v.takeWrapped(o, inner, call)
	}
	switch {
	case v.log.Labelled && isLabelsAlone(o):
		turn := v.labelled(dialogue.Turn{}, value)
		if turn.Call, turn.ID = systems.Scalar(o.Get("call")), systems.Scalar(o.Get("id")); turn.Fault == nil {
			turn.Labels.Apart = true
		}
		v.log.Add(turn)
		return Native
	case v.allows(Semafor) && isSemafor(o):
		v.add(v.own(value, readSemafor), value)
		return Semafor
	case value.Type == gjson.String && v.allows(JSON):
		v.log.Add(dialogue.Turn{Call: call, Text: systems.Scalar(value)})
		return JSON
	case (v.options.Format == Native || v.options.Format == systems.Vosk) && (o.Has("text") || o.Has("nbest")):
		v.add(v.own(value, readNative), value) // Vosk may write a "text" alone
		return v.options.Format
	case v.allows(JSON):
		if format = v.takeRow(value, o, call); format != "" {
			return format
		}
	}
	if v.allows(JSON) || v.options.Format == Native {
		v.log.Reject(errOtherShape)
	} else {
		v.log.Reject(fmt.Errorf("the record does not have the shape of --format %s", v.options.Format))
	}
	return ""
}

// allows reports whether --format leaves a shape to be tried.
func (v *visit) allows(format string) bool {
	forced := v.options.Format
	return forced == "" || forced == format || forced == Text || forced == CSV || forced == TSV
}

// own reads one of the shapes that have a cursor's reader.
func (v *visit) own(value gjson.Result, read func(*cursor) speech.Utterance) dialogue.Turn {
	u := v.cursor.whole([]byte(value.Raw), v.log.Order, read)
	return dialogue.Turn{Utterance: u, Fault: v.cursor.err}
}

// add takes a turn that needs nothing from any other.
func (v *visit) add(turn dialogue.Turn, value gjson.Result) {
	v.plain = !v.loose
	v.log.Add(v.labelled(turn, value))
}

func (v *visit) labelled(turn dialogue.Turn, value gjson.Result) dialogue.Turn {
	if v.log.Labelled && turn.Fault == nil {
		turn.Labels, turn.Fault = readLabels(value.Get("slots"), value.Get("requests"))
	}
	return turn
}

// withoutStamp removes the time that CloudWatch's export puts before each entry.
func withoutStamp(line []byte) []byte {
	if isDigit(line[0]) && isStamped(line) {
		return line[bytes.IndexByte(line, '{'):]
	}
	return line
}

var isStamped = pattern(`^\d{4}-\d\d-\d\dT[\d:.]+Z\s+\{`)
