// Package codec is what the ontology formats have in common.
//
// A Format recognises Files and parses those of a Project into a Document. Fit
// cuts an ontology down to the Additions that the Document lacks and its Limits
// allow, and the Document splices them into the files' text. A fresh export is
// the same thing done to the format's blank files.
package codec

import (
	"path/filepath"
	"slices"
	"strings"

	"slotd/ontology/bot"
)

// A Format is one way of saving an ontology.
type Format struct {
	Name   string
	Limits Limits
	// Recognises judges by content. A damaged file of the format should pass, so that Parse can name the damage.
	Recognises func(*File) bool
	// Beside, if set, gives the files and folders that must be read with these.
	Beside func([]*File) []string
	Parse  func(*Project) (Document, error)
	// BlankFile is an empty ontology in one file, and BlankFolder one in several, by path. Either may be missing.
	BlankFile   string
	BlankFolder map[string]string
	// Extensions are the usual endings of the one file's name. BlankFor has those whose BlankFile differs.
	Extensions []string
	BlankFor   map[string]string
}

// A Document is a parsed project that knows where things stand in its files.
type Document interface {
	Ontology() bot.Ontology
	// Add edits the project's files, and reports whatever it has no place for. It may be called once.
	Add(Additions) error
}

// Additions are what a document lacks, spelt as the document will spell them.
type Additions struct {
	Slots    []Addition
	Examples []bot.Example
}

// An Addition is a new slot, or more for a known one. Its Values are all new.
type Addition struct {
	bot.Slot
	IsNew    bool
	IsAsked  bool        // it is to be marked as requestable
	Extended []bot.Value // known values, with only their new synonyms
}

// A Project is the files of one bot, all in one format.
type Project struct {
	Report
	Files    []*File
	Folders  []string // where files may be created
	Present  []string // every file that was seen there, whether or not it is the bot's
	Fresh    bool     // the files are the format's blanks
	Reserved []string // names that Parse found to be taken by something other than a slot
}

// Covers reports whether a path lies in one of the project's folders.
func (p *Project) Covers(path string) bool {
	return slices.ContainsFunc(p.Folders, func(folder string) bool { return Within(folder, path) })
}

// Create adds a file, with the line endings of the others.
func (p *Project) Create(path, text string) *File {
	if len(p.Files) > 0 {
		text = strings.ReplaceAll(text, "\n", p.Files[0].newline)
	}
	f := NewFile(path, []byte(text))
	f.Created = true
	p.Files = append(p.Files, f)
	return f
}

// Within reports whether a path is a folder or lies in it.
func Within(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

// Language chooses which of a bot's languages to work in: English, if it has it.
func (p *Project) Language(languages []string) string {
	languages = slices.Compact(slices.Sorted(slices.Values(languages)))
	if len(languages) == 0 {
		return "en"
	}
	chosen := languages[0]
	for _, wanted := range []string{"en-", "en_", "en-us", "en_us"} {
		if at := slices.IndexFunc(languages, func(l string) bool { return strings.HasPrefix(strings.ToLower(l), wanted) }); at >= 0 {
			chosen = languages[at]
		}
	}
	if slices.Contains(languages, "en") {
		chosen = "en"
	}
	if len(languages) > 1 {
		p.Notef("of the bot's languages (%s) only %s is used; name another's files to use that", strings.Join(languages, ", "), chosen)
	}
	return chosen
}
