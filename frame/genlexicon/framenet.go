package main

import (
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"slotd/speech"
)

// A release is what the lexicon needs of FrameNet.
type release struct {
	frames    []frameFile
	documents []document
	forms     map[lexemeKey][]string // a lexeme's inflected forms
}

type frameFile struct {
	Name  string        `xml:"name,attr"`
	Units []lexicalUnit `xml:"lexUnit"`
}

// A lexicalUnit is one sense of a word or phrase.
type lexicalUnit struct {
	ID        int      `xml:"ID,attr"`
	POS       string   `xml:"POS,attr"`
	Lexemes   []lexeme `xml:"lexeme"`
	Sentences struct {
		Annotated int `xml:"annotated,attr"`
	} `xml:"sentenceCount"`
}

type lexeme struct {
	Name  string `xml:"name,attr"`
	POS   string `xml:"POS,attr"`
	Order int    `xml:"order,attr"`
	Head  bool   `xml:"headword,attr"`
}

type lexemeKey struct{ name, pos string }

type formsFile struct {
	Lexemes []struct {
		Name  string   `xml:"Name,attr"`
		POS   string   `xml:"POS,attr"`
		Forms []string `xml:"WordForm"`
	} `xml:"Lexeme"`
}

// A document is running text with every target annotated. Unlike the example
// sentences of a lexical unit, it shows how common each sense is.
type document struct {
	Sentences []sentence `xml:"sentence"`
}

type sentence struct {
	Text string `xml:"text"`
	Sets []struct {
		Unit   int    `xml:"luID,attr"`
		Frame  string `xml:"frameName,attr"`
		Layers []struct {
			Name   string  `xml:"name,attr"`
			Labels []label `xml:"label"`
		} `xml:"layer"`
	} `xml:"annotationSet"`
}

// A label marks the characters from Start to End, both included.
type label struct {
	Name  string `xml:"name,attr"`
	Start int    `xml:"start,attr"`
	End   int    `xml:"end,attr"`
}

func readRelease(folder string) (release, error) {
	var r release
	var err error
	if r.frames, err = readAll[frameFile](folder, "frame/*.xml"); err != nil {
		return r, err
	}
	if r.documents, err = readAll[document](folder, "fulltext/*.xml"); err != nil {
		return r, err
	}
	tables, err := readAll[formsFile](folder, "miscXML/lexeme_to_wordformR1.7.xml")
	if err != nil {
		return r, err
	}
	r.forms = map[lexemeKey][]string{}
	for _, l := range tables[0].Lexemes {
		key := lexemeKey{l.Name, l.POS}
		r.forms[key] = append(r.forms[key], l.Forms...)
	}
	return r, nil
}

func readAll[File frameFile | document | formsFile](folder, pattern string) ([]File, error) {
	paths, err := filepath.Glob(filepath.Join(folder, pattern))
	if err != nil || len(paths) == 0 {
		return nil, fmt.Errorf("%s is not FrameNet 1.7: it has no %s", folder, pattern)
	}
	files := make([]File, len(paths))
	for i, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		if err := xml.Unmarshal(data, &files[i]); err != nil {
			return nil, fmt.Errorf("reading %s: %w", path, err)
		}
	}
	return files, nil
}

// A use is an annotated target in running text.
type use struct {
	form  string
	next  string // the token after it, if any
	unit  int
	frame string
}

// A taggedWord is a word of running text with its Penn Treebank tag, in lower case.
type taggedWord struct{ form, tag string }

// annotations gives a sentence's targets and its tagged words.
func (s sentence) annotations() (uses []use, tagged []taggedWord) {
	text := []rune(s.Text)
	for _, set := range s.Sets {
		for _, layer := range set.Layers {
			var words []string
			end := -1
			for _, l := range layer.Labels {
				if l.Start > l.End || l.End >= len(text) {
					continue
				}
				word := string(text[l.Start : l.End+1])
				if layer.Name == "PENN" {
					tagged = append(tagged, taggedWord{spell(word), strings.ToLower(l.Name)})
				}
				words, end = append(words, word), max(end, l.End)
			}
			if layer.Name == "Target" && end >= 0 {
				next, _, _ := strings.Cut(spell(string(text[end+1:])), " ")
				uses = append(uses, use{spell(strings.Join(words, " ")), next, set.Unit, set.Frame})
			}
		}
	}
	return uses, tagged
}

// spell writes text as the tagger looks it up: its tokens but for hyphens, with
// one space between them.
func spell(text string) string {
	var words []string
	for _, token := range speech.AppendTokens(nil, text) {
		if token.Text != "-" {
			words = append(words, token.Text)
		}
	}
	return strings.Join(words, " ")
}
