package format

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tidwall/gjson"

	"slotd/ingest/format/dialogue"
	"slotd/ingest/format/systems"
)

// A layout is the columns of objects that have the same keys.
type layout struct {
	columns
	keys  []string
	vague bool // a key may or may not be the speaker's, as each object's value has it
}

func keysOf(o systems.Object) []string {
	keys := make([]string, len(o))
	for i, m := range o {
		keys[i] = m.Key
	}
	return keys
}

// columnsOf matches an object's keys with fields.
func (j *objects) columnsOf(o systems.Object, cells []string) *columns {
	l := &j.layout
	if l.keys == nil || l.vague || !slices.EqualFunc(o, l.keys, func(m systems.Member, key string) bool { return m.Key == key }) {
		l.keys = keysOf(o)
		l.columns = j.options.findColumns(l.keys, cells)
		l.vague = slices.ContainsFunc(l.keys, func(key string) bool { return slices.Contains(vagueSpeakers, headingKey(key)) })
	}
	return &l.columns
}

// takeRow reads an object as a native record, or as a row whose keys are a table's
// headings. It gives no format for one that has no words.
func (v *visit) takeRow(value gjson.Result, o systems.Object, call string) (format string) {
	native := o.Has("text") || o.Has("nbest")
	if native && !v.loose && v.depth == 0 && !v.options.makesRow(o) {
		v.noteSpeaker(o)
		v.add(v.own(value, readNative), value)
		return Native
	}
	cells := make([]string, len(o))
	for i, m := range o {
		cells[i] = systems.Scalar(m.Value())
	}
	c := v.columnsOf(o, cells)
	r := c.pick(cells)
	if !native && (c.at[textField] < 0 || o[c.at[textField]].Value().Type == gjson.JSON) {
		return ""
	}
	turn, format := r.turn(v.log.Order), JSON
	if native {
		format = Native
	}
	if native && (!o.HasWords() || c.at[textField] < 0 || o.Has("nbest") || o.Has("frames") || o.Has("understood")) {
		// The row has the fields that a table may, and the native reader the rest.
		own := v.own(value, readNativeWords)
		turn.NBest, turn.Parsed, turn.Frames = own.NBest, own.Parsed, own.Frames
		turn.Understood, turn.Fault = cmp.Or(own.Understood, turn.Understood), cmp.Or(own.Fault, turn.Fault)
		if c.at[textField] < 0 {
			turn.Text = own.Text
		}
	}
	turn.Call = cmp.Or(turn.Call, call)
	if turn = v.labelled(turn, value); c.at[speakerField] < 0 {
		v.log.Add(turn)
	} else {
		speak(v.log, turn, r[speakerField], len(v.log.Cast) > 0)
	}
	return format
}

// makesRow reports whether the user has said that a native line is a table's row.
// Otherwise its other keys are ignored, whatever they are.
func (o *Options) makesRow(line systems.Object) bool {
	for _, heading := range o.Columns {
		if heading != "" && slices.ContainsFunc(line, func(m systems.Member) bool { return headingKey(m.Key) == headingKey(heading) }) {
			return true
		}
	}
	return o.Format == JSON
}

// noteSpeaker tells the user of a native line that may not be a caller's.
func (v *visit) noteSpeaker(line systems.Object) {
	if _, settled := v.options.Columns[fieldNames[speakerField]]; settled || v.log.Note != "" {
		return
	}
	for _, m := range line {
		if speaker := m.Value().Str; isSpeakerKey(m.Key) && v.options.isSide(speaker) && v.log.Cast.Role(speaker) != dialogue.Caller {
			v.log.Note = fmt.Sprintf(`every line counts as a caller's, since native input ignores %q: if it tells the system's turns, give --column speaker=%[1]s`, m.Key)
			return
		}
	}
}

func isSpeakerKey(key string) bool {
	return key == "speaker" || key == "role" || key == "speaker_label" || key == "channel" || key == "sender"
}
