package botfile

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"slotd/ontology/bot"
	"slotd/ontology/bot/internal/codec"
)

// Merge plans to add to the bot's files whatever they lack of an ontology. It removes and renames nothing.
// The format may be empty if the files have only one.
func (b *Bot) Merge(additions bot.Ontology, format string) (*Plan, error) {
	names := b.Formats()
	at := slices.Index(names, format)
	switch {
	case format == "" && len(names) > 1:
		return nil, fmt.Errorf("the files are in several formats (%s): name those of one", strings.Join(names, ", "))
	case format != "" && at < 0:
		return nil, fmt.Errorf("the files are %s, not %s", strings.Join(names, " and "), format)
	}
	p := b.parts[max(at, 0)]
	project := &codec.Project{Folders: b.disk.folders, Present: slices.Collect(maps.Keys(b.disk.files))}
	for _, f := range p.files {
		project.Files = append(project.Files, new(*f)) // edits go to the copies
	}
	return newPlan(p.format, project, additions, b.disk)
}

func newPlan(format codec.Format, project *codec.Project, wanted bot.Ontology, target *disk) (*Plan, error) {
	document, err := parse(format, project)
	if err != nil {
		return nil, err
	}
	had := document.Ontology()
	additions := codec.Fit(wanted, had, format.Limits, project)
	fitLosses := len(project.Losses)
	if err := document.Add(additions); err != nil {
		return nil, err
	}
	plan := &Plan{Format: format.Name, Losses: append([]Loss{}, project.Losses...), Notes: append([]string{}, project.Notes...), disk: target}
	result := &codec.Project{Folders: project.Folders}
	for _, f := range project.Files {
		if f.Created && slices.Contains(project.Present, f.Path) {
			return nil, fmt.Errorf("%s is in the way of a new file, and holds something else: move it", f.Name())
		}
		change, err := changeTo(f)
		if err != nil {
			return nil, fmt.Errorf("add to %s: %w", f.Name(), err)
		}
		if change.diff != "" {
			plan.Changes = append(plan.Changes, change)
		}
		result.Files = append(result.Files, codec.NewFile(f.Path, change.data))
	}
	if len(plan.Changes) == 0 && len(additions.Slots) == 0 {
		return plan, nil
	}
	if err := verify(format, result, had, additions, project.Losses[fitLosses:]); err != nil {
		return nil, fmt.Errorf("nothing was written, since the files would not read back as they should: %w", err)
	}
	return plan, nil
}

// verify reads the edited files, and checks that they hold all that they had and all that was added.
// Splicing text cannot foresee every way of writing a file, and a bot must never be damaged.
func verify(format codec.Format, result *codec.Project, had bot.Ontology, additions codec.Additions, losses []Loss) error {
	document, err := parse(format, result)
	if err != nil {
		return err
	}
	lost := map[[2]string]bool{} // by slot and text; a whole slot has no text
	for _, loss := range losses {
		lost[[2]string{loss.Slot, loss.Text}] = true
	}
	expected := slices.Clone(had.Slots)
	for _, a := range additions.Slots {
		if !lost[[2]string{a.Name, ""}] {
			expected = append(expected, bot.Slot{Name: a.Name, Values: slices.Concat(a.Values, a.Extended)})
		}
	}
	has := codec.NewIndex(document.Ontology().Slots)
	for _, s := range expected {
		found := has.Find(s.Name)
		if found == nil {
			// Rasa names an entity that fills no slot by itself, until it is given one.
			if s.Builtin != "" {
				continue
			}
			return fmt.Errorf("the slot %q is missing", s.Name)
		}
		for _, v := range s.Values {
			for _, phrase := range codec.Phrases(v) {
				if !found.Knows(phrase) && !lost[[2]string{s.Name, phrase}] {
					return fmt.Errorf("%q is missing from %s", phrase, s.Name)
				}
			}
		}
	}
	return nil
}
