// Package botfile reads a bot's ontology from the bot's own files, and writes to them.
//
// Open recognises files, folders and zips by their content, and gives a Bot.
// Bot.Merge plans additions to its files, and Export plans new files. A Plan
// lists what the format cannot hold, and touches nothing until it is written.
package botfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"slotd/ontology/bot"
	"slotd/ontology/bot/internal/codec"
	"slotd/ontology/bot/internal/dialogflow"
	"slotd/ontology/bot/internal/dstc"
	"slotd/ontology/bot/internal/lex"
	"slotd/ontology/bot/internal/native"
	"slotd/ontology/bot/internal/rasa"
	"slotd/ontology/bot/internal/srgs"
	"slotd/ontology/bot/internal/table"
)

// formats are in the order in which they are tried.
func formats() []codec.Format {
	return []codec.Format{dstc.Format(), lex.Format(), dialogflow.ES(), dialogflow.CX(), native.Format(), srgs.Format(), rasa.Format(), table.Format()}
}

// Formats lists the formats' names.
func Formats() (names []string) {
	for _, format := range formats() {
		names = append(names, format.Name)
	}
	return slices.Sorted(slices.Values(names))
}

func formatNamed(name string) (codec.Format, error) {
	all := formats()
	if at := slices.IndexFunc(all, func(f codec.Format) bool { return f.Name == name }); at >= 0 {
		return all[at], nil
	}
	return codec.Format{}, fmt.Errorf("there is no format %q; the formats are %s", name, strings.Join(Formats(), ", "))
}

// A Bot is the ontology that some files hold between them.
type Bot struct {
	Ontology bot.Ontology // its Format is that of the first file
	Files    []string     // those that were read
	Notes    []string

	disk  *disk
	parts []part
}

// A part is the files of one format.
type part struct {
	format codec.Format
	files  []*codec.File
}

// Read gives the ontology in files, folders and zips.
func Read(paths ...string) (bot.Ontology, error) {
	b, err := Open(paths...)
	if err != nil {
		return bot.Ontology{}, err
	}
	return b.Ontology, nil
}

// Open reads files, folders and zips, and whatever must be read with them, such
// as the data beside a Rasa domain. Each path must hold part of an ontology.
func Open(paths ...string) (*Bot, error) {
	if len(paths) == 0 {
		return nil, errors.New("no file was named")
	}
	b := &Bot{disk: newDisk()}
	for _, path := range paths {
		if err := b.load(path); err != nil {
			return nil, err
		}
	}
	var all codec.Catalogue
	for i := range b.parts {
		p := &b.parts[i]
		if err := b.loadBeside(p); err != nil {
			return nil, err
		}
		project := &codec.Project{Files: p.files, Folders: b.disk.folders}
		document, err := parse(p.format, project)
		if err != nil {
			return nil, err
		}
		for _, s := range document.Ontology().Slots {
			all.Add(s)
		}
		for _, f := range p.files {
			b.Files = append(b.Files, f.Name())
		}
		b.Ontology.Examples, b.Notes = append(b.Ontology.Examples, document.Ontology().Examples...), append(b.Notes, project.Notes...)
	}
	b.Ontology.Format, b.Ontology.Slots = b.parts[0].format.Name, append([]bot.Slot{}, all.Ontology().Slots...)
	return b, nil
}

// Formats lists the formats of the bot's files.
func (b *Bot) Formats() (names []string) {
	for _, p := range b.parts {
		names = append(names, p.format.Name)
	}
	return names
}

func parse(format codec.Format, project *codec.Project) (codec.Document, error) {
	for _, f := range project.Files {
		if f.Err != nil {
			return nil, f.Err
		}
	}
	return format.Parse(project)
}

// load sorts a path's files into the parts.
func (b *Bot) load(path string) error {
	files, err := b.disk.load(path)
	if err != nil {
		return err
	}
	var found []part
	all := formats()
	for _, f := range files {
		if at := slices.IndexFunc(all, func(format codec.Format) bool { return format.Recognises(f) }); at >= 0 && foreign(f) == "" {
			found = include(found, all[at], f)
		}
	}
	// A project may keep tables, and earlier exports, that the bot does not read.
	for _, isLesser := range []func(part) bool{
		func(p part) bool { return p.format.Name == table.Format().Name },
		func(p part) bool { return p.format.BlankFolder == nil },
	} {
		if greater := slices.DeleteFunc(slices.Clone(found), isLesser); len(greater) > 0 {
			found = greater
		}
	}
	if len(found) == 0 {
		return unrecognised(path, files)
	}
	for _, p := range found {
		b.parts = include(b.parts, p.format, p.files...)
	}
	return nil
}

func (b *Bot) loadBeside(p *part) error {
	if p.format.Beside == nil {
		return nil
	}
	for _, path := range p.format.Beside(p.files) {
		files, err := b.disk.loadIfPresent(path)
		if err != nil {
			return err
		}
		p.add(slices.DeleteFunc(files, func(f *codec.File) bool { return !p.format.Recognises(f) }))
	}
	return nil
}

func include(parts []part, format codec.Format, files ...*codec.File) []part {
	at := slices.IndexFunc(parts, func(p part) bool { return p.format.Name == format.Name })
	if at < 0 {
		at, parts = len(parts), append(parts, part{format: format})
	}
	parts[at].add(files)
	return parts
}

func (p *part) add(files []*codec.File) {
	for _, f := range files {
		if !slices.Contains(p.files, f) {
			p.files = append(p.files, f)
		}
	}
}

// foreign says what to do about a file in a format that is easily taken for one of ours, or nothing.
func foreign(f *codec.File) string {
	switch {
	case f.HasKeys("rasa_nlu_data"), strings.HasPrefix(f.Text, "## intent:"):
		return "this is Rasa 1 data; convert it with `rasa data convert nlu -f yaml`"
	case filepath.Ext(f.Path) == ".jsonl":
		return "this is JSON Lines, as calls are, and no ontology; name the bot's own files"
	case f.HasKeys("metadata.importType"):
		return "this is a Lex V1 export; migrate the bot to Lex V2"
	case strings.HasPrefix(f.Text, "```"):
		return "take away the Markdown fence (```) around it"
	case strings.HasPrefix(f.Text, "#ABNF"):
		return "this is SRGS in its ABNF form; slotd reads the XML form"
	case filepath.Base(f.Path) == "[Content_Types].xml", strings.HasPrefix(f.Text, "\ufffd\ufffd\x11\ufffd"):
		return "this is a workbook; save its sheet as CSV"
	case filepath.Ext(f.Path) == ".blob":
		return "export the Dialogflow CX agent as a JSON package, not as a blob"
	}
	return ""
}

// unrecognised gives the likeliest reason why a path's files hold no ontology.
func unrecognised(path string, files []*codec.File) error {
	for _, f := range files {
		if advice := foreign(f); advice != "" {
			return fmt.Errorf("%s: %s", path, advice)
		}
	}
	if len(files) == 1 {
		f := files[0]
		if f.Err != nil {
			return f.Err
		}
		if strings.TrimSpace(f.Text) == "" {
			return fmt.Errorf("%s is empty", f.Name())
		}
		if _, err := f.Decode[json.RawMessage](); err != nil && (f.StartsWith("{[") || filepath.Ext(f.Path) == ".json") {
			return err
		}
	}
	return fmt.Errorf("%s holds no ontology in a format that slotd reads (%s)", path, strings.Join(Formats(), ", "))
}
