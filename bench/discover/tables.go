package main

import (
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"slotd/discover"
	"slotd/eval"
	"slotd/speech"
)

var measures = []string{eval.Fill, eval.Whole, eval.Request, eval.AP}

func headings(first string) []string { return append([]string{first}, measures...) }

func (s *study) usual() trial { return trial{params: discover.Defaults(), vectors: s.real} }

func (s *study) scores() ([][]string, error) {
	rows := [][]string{headings("Corpus")}
	for i, group := range []outcomes{s.usually.twelve(), s.usually.harder()} {
		for _, o := range group {
			rows = append(rows, outcomes{o}.row(o.name, measures...))
		}
		rows = append(rows, group.row([]string{"**The twelve**", "**The harder six**"}[i], measures...))
	}
	return rows, nil
}

// A change makes a trial differ from the usual one.
type change struct {
	title string
	apply func(*trial)
}

// compare gives the means for the usual trial, and for each change.
func (s *study) compare(heading, usual string, changes []change) ([][]string, error) {
	row := func(title string, all outcomes) []string {
		return append(all.twelve().row(title, measures...), all.harder().row("", eval.Fill, eval.AP)[1:]...)
	}
	rows := [][]string{append(headings(heading), "fill, harder", "AP, harder"), row(usual, s.usually)}
	for _, c := range changes {
		t := s.usual()
		c.apply(&t)
		all, err := t.onAll(s.ctx, s.corpora)
		if err != nil {
			return nil, err
		}
		rows = append(rows, row(c.title, all))
	}
	return rows, nil
}

// punctuation is what a recogniser leaves out. Marks inside numbers stay.
var punctuation = regexp.MustCompile(`[.,?!;]+(\D|$)`)

func strip(text string) string { return punctuation.ReplaceAllString(strings.ToLower(text), " $1") }

func (s *study) conditions() ([][]string, error) {
	return s.compare("Condition", "As published", []change{
		{"`builtin` vectors", func(t *trial) { t.vectors = s.builtin }},
		{"Callers' case and punctuation stripped", func(t *trial) {
			t.edit = func(u *speech.Utterance) { u.Text = strip(u.Text) }
		}},
		{"The prompts' too", func(t *trial) {
			t.edit = func(u *speech.Utterance) { u.Text, u.Prompt = strip(u.Text), strip(u.Prompt) }
		}},
	})
}

// noVectors is a set that has no word.
type noVectors struct{}

func (noVectors) Dim() int                        { return 1 }
func (noVectors) Vector(string) ([]float32, bool) { return nil, false }
func (noVectors) Has(string) bool                 { return false }

func (s *study) ablation() ([][]string, error) {
	never := math.Inf(1)
	clues := func(apply func(*discover.Seeding, *discover.Merging)) func(*trial) {
		return func(t *trial) { apply(&t.params.Seeding, &t.params.Merging) }
	}
	type seeding = *discover.Seeding
	type merging = *discover.Merging
	return s.compare("Left out", "Nothing", []change{
		{"Vectors", func(t *trial) { t.vectors = noVectors{} }},
		{"Prompts and replies", func(t *trial) { t.edit = func(u *speech.Utterance) { u.Prompt = "" } }},
		{"N-best lists", func(t *trial) { t.params.Rival = never }},
		{"Collocations", func(t *trial) { t.params.Glue, t.params.LinkedGlue, t.params.MinorWord = never, never, 0 }},
		{"Runs of rare words", func(t *trial) { t.params.RareWord = 0 }},
		{"Attached classes", func(t *trial) { t.params.Attached = never }},
		{"Clustering: callers' contexts", clues(func(s seeding, m merging) { s.Caller, m.Caller = 0, 0 })},
		{"Clustering: form and dictionary", clues(func(s seeding, m merging) { s.Form, m.Form, m.Adjectives = 0, 0, 0 })},
		{"Clustering: the system's words", clues(func(s seeding, m merging) { s.System, s.Prompt, m.System, m.Prompt = 0, 0, 0, 0 })},
		{"Clustering: being said together", clues(func(s seeding, m merging) { s.Together, m.InTurn, m.InCall, m.Adjacent = 0, 0, 0, 0 })},
		{"Clustering: caution with long lists", clues(func(s seeding, m merging) { s.Large, m.Lists = 0, 0 })},
		{"Merging: all of it", func(t *trial) { t.params.Merging.Doubt = never }},
		{"Merging: being repeated by the system", func(t *trial) { t.params.Merging.Echo = 0 }},
		{"Merging: names", func(t *trial) { t.params.Merging.Names, t.params.Title = 0, 0 }},
		{"Merging: shared beginnings", func(t *trial) { t.params.Merging.Begun = 0 }},
		{"Merging: carrier words", func(t *trial) { t.params.Merging.Carrier = 0 }},
		{"Frames of values", func(t *trial) { t.params.FrameWeight = 0 }},
		{"Sorting rare values", func(t *trial) { t.params.Sorting.Rare = 0 }},
		{"Merging units", func(t *trial) { t.params.Clash, t.params.SameUnit = 0, never }},
		{"Roles from pairs", func(t *trial) { t.params.Roles.Pairs, t.params.FinerRoles.Pairs = never, never }},
		{"Roles from frames", func(t *trial) { t.params.Journey = never }},
		{"Merging requests", func(t *trial) { t.params.Answered = 1.2 }},
	})
}

func (s *study) curve() ([][]string, error) {
	rows := [][]string{headings("Calls learnt from")}
	twelve := slices.DeleteFunc(slices.Clone(s.corpora), func(c *corpus) bool { return c.harder })
	for _, calls := range []int{30, 100, 300, 1000} {
		t := s.usual()
		t.calls = calls
		all, err := t.onAll(s.ctx, twelve)
		if err != nil {
			return nil, err
		}
		rows = append(rows, all.row(fmt.Sprint(calls), measures...))
	}
	return append(rows, s.usually.twelve().row("All", measures...)), nil
}

// streams are corpora to be read as one.
var streams = [][]string{
	{"woz2", "sgd-banks1", "sgd-flights1", "snips-getweather"},
	{"dstc2-manual", "atis", "sgd-banks1", "sgd-events2"},
	{"multiwoz21-hotel", "multiwoz21-train", "sgd-banks1", "sgd-events2", "sgd-restaurants1"},
}

func (s *study) mixed() ([][]string, error) {
	rows := [][]string{append(headings("Stream"), "Slots above the cut")}
	for _, names := range streams {
		var paths []string
		for _, name := range names {
			paths = append(paths, filepath.Join(s.folder, name+".jsonl"))
		}
		c, err := readCorpus(s.ctx, paths...)
		if err != nil {
			return nil, err
		}
		o, err := s.usual().on(s.ctx, c)
		if err != nil {
			return nil, err
		}
		rows = append(rows, append(outcomes{o}.row(strings.Join(names, ", "), measures...), o.realSlots()))
	}
	return rows, nil
}

func (s *study) slots() ([][]string, error) {
	rows := [][]string{{"Corpus", "Slots above the cut"}}
	for _, o := range s.usually {
		rows = append(rows, []string{o.name, o.realSlots()})
	}
	return rows, nil
}

// realSlots lists the slots above the cut, with "?" before a request.
func (o outcome) realSlots() string {
	var names []string
	for _, slot := range o.slots {
		if slot.Real {
			names = append(names, strings.Repeat("?", int(slot.Kind))+slot.Name)
		}
	}
	return strings.Join(names, ", ")
}
