package format

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"slotd/ingest/format/dialogue"
	"slotd/ingest/format/systems"
	"slotd/ingest/format/when"
)

// The formats that this package reads itself. Package systems has the others.
const (
	Native     = "native"
	Semafor    = "semafor"
	SemaforXML = "semafor-xml"
	Sesame     = "open-sesame"
	InCar      = "in-car"
	Kaldi      = "kaldi"
	CSV        = "csv"
	TSV        = "tsv"
	JSON       = "json" // objects whose keys are a table's headings
	Text       = "text"
)

// Formats lists the formats, as Options.Format and Position.Format name them.
func Formats() []string {
	return []string{
		Native, Text, CSV, TSV, JSON, systems.Rasa, systems.Lex, systems.DSTC2, InCar,
		systems.Whisper, systems.Vosk, systems.Transcribe, Kaldi, Semafor, SemaforXML, Sesame, systems.Transformer,
	}
}

// Options settle what a file's content leaves open. The zero value leaves all to the content.
type Options struct {
	Format string // read every file as this one of Formats

	// Columns gives a table's column for any of Fields: its heading, its number
	// from 1, or nothing if the field is to be left out.
	Columns map[string]string

	Callers   dialogue.Cast
	DateOrder when.Order
	Labelled  bool // give each Record its Labels

	// Overhear is given the exchanges of a Lex log, for a dialogue.Streams, including
	// those that are read again on resuming. It may be nil.
	Overhear func(*dialogue.Exchange)
}

// Validate names the flag that is wrong, if any is.
func (o Options) Validate() error {
	if o.Format != "" && !slices.Contains(Formats(), o.Format) {
		return fmt.Errorf("there is no --format %q; the formats are %s", o.Format, strings.Join(Formats(), ", "))
	}
	for _, name := range slices.Sorted(maps.Keys(o.Columns)) {
		if !slices.Contains(Fields(), name) {
			return fmt.Errorf("--column has no field %q; the fields are %s", name, strings.Join(Fields(), ", "))
		}
	}
	if heading, given := o.Columns[fieldNames[textField]]; given && strings.TrimSpace(heading) == "" {
		return fmt.Errorf("--column %s needs a heading or a number", fieldNames[textField])
	}
	if slices.ContainsFunc(o.Callers, func(name string) bool { return strings.TrimSpace(name) == "" }) {
		return errors.New("--caller needs the name of a speaker or channel, such as spk_1")
	}
	if o.DateOrder != "" && o.DateOrder != when.DayFirst && o.DateOrder != when.MonthFirst {
		return fmt.Errorf("--date-order is %q, and must be %s or %s", o.DateOrder, when.DayFirst, when.MonthFirst)
	}
	return nil
}
