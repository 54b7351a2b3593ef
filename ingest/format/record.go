package format

import (
	"slotd/ingest/format/dialogue"
	"slotd/speech"
)

// A Position is where reading resumes. The zero value is the start of a file.
// It holds nothing that anybody said.
type Position struct {
	Format  string // empty until there is a complete record
	Offset  int64  // bytes read; in a gzipped or UTF-16 file, bytes of its plain UTF-8 form
	Line    int    // line endings read
	Records int    // records read, rejected ones included

	// Skip is how many records have been read of the entry at Offset, such as a
	// tracker or a recording, that holds several.
	Skip int `json:",omitempty"`
	// Recall is where an earlier entry lies from which a later one may take its
	// prompt. Resuming reads again from there, at most dialogue.Reach bytes back.
	Recall dialogue.Place `json:",omitzero"`

	// Settled says that more lines cannot change the format. Until then each
	// NewReader recognises the file afresh, so that a misleading first line does
	// not decide how the rest is read.
	Settled bool `json:",omitempty"`
	Values  bool `json:",omitempty"` // the file is JSON that is not an object a line
	InArray bool `json:",omitempty"` // Offset lies between two elements of a JSON array
	Gzip    bool `json:",omitempty"`
	UTF16   bool `json:",omitempty"`
	AfterCR bool `json:",omitempty"` // an LF at Offset belongs to the line before
}

func (p *Position) place() dialogue.Place {
	return dialogue.Place{Offset: p.Offset, Line: p.Line + 1, InArray: p.InArray, AfterCR: p.AfterCR}
}

// A Record is an utterance, or something that should have been one.
type Record struct {
	Number    int // from 1; counts rejected records too, but not blank lines or the system's turns
	Line      int // from 1
	Utterance speech.Utterance
	Reason    string           // not empty: rejected, and why; never quotes unmasked input
	Labels    *dialogue.Labels // nil unless Options.Labelled asks for them
	Note      string           // the file's Description.Note so far

	// Open marks a last record that more bytes could change, such as a line with no
	// newline yet. Unfinished marks an open one that is cut short; it has a Reason.
	Open, Unfinished bool

	// Sum tells whether a file saved again has the same record. It is a hash of
	// a plain line or else of the utterance, and never of what was masked, since
	// a hash of private digits could be searched for them.
	Sum uint64
}

// A NotSpeechError reports a file that slotd does not read.
type NotSpeechError struct {
	Reason string // what the file looks like, and what to do
}

func (e NotSpeechError) Error() string { return e.Reason }

// A Description says how a file is being read.
type Description struct {
	Format  string            `json:"format"`
	Gzip    bool              `json:"gzip"`
	UTF16   bool              `json:"utf16"`
	Columns map[string]string `json:"columns,omitempty"` // a table's heading for each of Fields that it has
	Note    string            `json:"note,omitempty"`    // how it may be misread, and which flag would settle that
}
