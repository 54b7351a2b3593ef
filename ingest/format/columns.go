package format

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"slotd/ingest/format/dialogue"
)

// A field is what a table's column, or a JSON row's key, may hold.
type field int

const (
	textField field = iota
	callField
	idField
	timeField
	dateField
	speakerField
	promptField
	intentField
	slotsField
	requestsField
	fieldCount
)

var fieldNames = [fieldCount]string{"text", "call", "id", "time", "date", "speaker", "prompt", "intent", "slots", "requests"}

// Fields lists the keys that Options.Columns may have.
func Fields() []string { return slices.Clone(fieldNames[:]) }

// usualHeadings gives each field's headings as headingKey spells them, the surest
// first. An "intent" may be a corpus's label, so it is the bot's only if the user says so.
var usualHeadings = [fieldCount][]string{
	textField: {
		"text", "transcript", "transcription", "utterance", "utterances", "utterancetext", "transcripttext", "inputtranscript",
		"userutterance", "callerutterance", "customerutterance", "usertext", "callertext", "customertext", "userinput", "usermessage",
		"asrtext", "hypothesis", "sentence",
	},
	callField: {
		"call", "callid", "sessionid", "conversationid", "dialogueid", "dialogid", "contactid", "callsid", "interactionid", "chatid",
		"session", "conversation", "dialogue", "senderid",
	},
	idField:       {"id", "utteranceid", "uttid", "messageid"},
	timeField:     {"time", "timestamp", "datetime", "createdat", "created", "starttime", "ts", "timeutc", "timestamputc"},
	dateField:     {"date", "calldate"},
	speakerField:  {"role", "participantrole", "speakerrole", "speakertype", "speaker", "speakerlabel", "speakername", "party", "participant"},
	promptField:   {"prompt", "botprompt", "agentprompt", "systemprompt", "systemutterance", "botutterance", "agentutterance"},
	slotsField:    {"slots"},
	requestsField: {"requests"},
}

// These headings mean a field only when the rest of the table bears that out.
var (
	vagueTexts    = []string{"message", "messagetext", "content", "body", "query", "input"}
	vagueSpeakers = []string{"channel", "channellabel", "channelid", "speakerid", "sender", "author", "from", "who", "side", "source", "type"}
	turnNumbers   = []string{"turnid", "turn", "turnindex", "turnnumber", "turnno"}
)

// headingKey is the same for "Call ID", "call_id" and "callId".
func headingKey(heading string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, heading)
}

// columns says where each field is in a row, or has -1.
type columns struct {
	at      [fieldCount]int
	missing string // a heading that --column gives and the table lacks
}

// findColumns matches headings with fields, given the cells of a first row if there is one.
func (o *Options) findColumns(headings, first []string) (c columns) {
	keys := make([]string, len(headings))
	for i, heading := range headings {
		keys[i] = headingKey(heading)
	}
	var given [fieldCount]bool
	for f, name := range fieldNames {
		var heading string
		if heading, given[f] = o.Columns[name]; given[f] && heading != "" {
			c.at[f] = columnOf(heading, headings, keys)
			if c.at[f] < 0 {
				c.missing = heading
			}
		} else {
			c.at[f] = -1
		}
	}
	find := func(f field, names []string, fits func(cell string) bool) {
		for _, name := range names {
			at := slices.Index(keys, name)
			if c.at[f] < 0 && at >= 0 && (!given[f] || o.Columns[fieldNames[f]] != "") && !slices.Contains(c.at[:], at) &&
				(fits == nil || at < len(first) && fits(first[at])) {
				c.at[f] = at
			}
		}
	}
	for f, names := range usualHeadings {
		find(field(f), names, nil)
	}
	find(speakerField, vagueSpeakers[:3], func(cell string) bool { return o.isSide(cell) || isChannelNumber(cell) })
	find(speakerField, vagueSpeakers, o.isSide)
	if (c.at[callField] >= 0 || c.at[speakerField] >= 0) && !slices.Contains(keys, "level") {
		find(textField, vagueTexts, nil) // a program's log has a "message" too
	}
	if c.at[callField] >= 0 && c.at[speakerField] < 0 {
		find(idField, turnNumbers, nil) // with speakers, one turn may be several rows
	}
	return c
}

// columnOf finds a column by its heading, or else by its number.
func columnOf(wanted string, headings, keys []string) int {
	if at := slices.Index(headings, wanted); at >= 0 {
		return at
	}
	if at := slices.Index(keys, headingKey(wanted)); at >= 0 && keys[at] != "" {
		return at
	}
	if n, err := strconv.Atoi(wanted); err == nil && n >= 1 && n <= len(headings) {
		return n - 1
	}
	return -1
}

// isSide reports whether a cell names one side of a call. A "channel" may be "voice" or "web" instead.
func (o *Options) isSide(cell string) bool {
	return len(cell) <= 20 && o.Callers.Role(cell) != dialogue.Unknown || dialogue.IsNumbered(cell)
}

func isChannelNumber(cell string) bool {
	return slices.Contains([]string{"0", "1", "2", "a", "b", "left", "right"}, strings.ToLower(cell))
}

// A row is the cell of each field.
type row [fieldCount]string

func (c *columns) pick(cells []string) (r row) {
	for f, at := range c.at {
		if at >= 0 && at < len(cells) {
			r[f] = strings.TrimSpace(cells[at])
		}
	}
	return r
}
