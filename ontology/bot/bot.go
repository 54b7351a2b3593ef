// Package bot is a bot's ontology as plain data: its slots, their values, and
// example utterances. Package botfile reads and writes it in the bots' own formats.
package bot

// Ontology is what a bot knows, or what is to be added to it.
type Ontology struct {
	Format   string    `json:"format,omitempty"` // the format that it was read from
	Slots    []Slot    `json:"slots"`
	Examples []Example `json:"examples,omitempty"`
}

// Slot is a list of values, or something that a built-in type recognises.
type Slot struct {
	Name string `json:"name"` // as the bot spells it
	// Aliases are the bot's other names for it: those of the form slots or
	// parameters that an entity type fills.
	Aliases     []string `json:"aliases,omitempty"`
	Type        Type     `json:"type,omitempty"`
	Builtin     string   `json:"builtin,omitempty"` // the built-in type's own name, such as AMAZON.Date
	Informable  bool     `json:"informable"`        // callers give its value
	Requestable bool     `json:"requestable"`       // callers ask for its value
	Values      []Value  `json:"values,omitempty"`
}

// Type is what a built-in type covers. It is empty for a list of values and for free text.
type Type string

// The things that built-in types cover.
const (
	Date     Type = "date"
	Time     Type = "time"
	DateTime Type = "datetime" // dates and times alike
	Duration Type = "duration"
	Amount   Type = "amount" // of money
	Number   Type = "number"
	Ordinal  Type = "ordinal"
	Place    Type = "place"
	Address  Type = "address"
	Postcode Type = "postcode"
	Person   Type = "person"
	Phone    Type = "phone"
	Email    Type = "email"
	Other    Type = "other" // any other built-in type, or a regular expression
)

// Types lists them all.
func Types() []Type {
	return []Type{Date, Time, DateTime, Duration, Amount, Number, Ordinal, Place, Address, Postcode, Person, Phone, Email, Other}
}

// Value is one meaning, with the other ways to say it.
type Value struct {
	Text     string   `json:"value"`
	Synonyms []string `json:"synonyms,omitempty"` // never Text itself
	Calls    int64    `json:"calls,omitempty"`    // distinct calls that mention it; gives SRGS its weights
}

// Example is an utterance with its values marked.
type Example struct {
	Text   string `json:"text"`
	Intent string `json:"intent,omitempty"` // empty when unknown
	Spans  []Span `json:"spans,omitempty"`
}

// Span says that Text[Start:End], in bytes, gives Value to Slot.
type Span struct {
	Start int    `json:"start"`
	End   int    `json:"end"`
	Slot  string `json:"slot"`
	Value string `json:"value"`
}
