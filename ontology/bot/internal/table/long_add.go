package table

import (
	"slices"
	"strconv"
	"strings"

	"slotd/ontology/bot"
	"slotd/ontology/bot/internal/codec"
)

// add puts each row after the last of its slot. New synonyms get a row of their own, so that no row changes.
func (l *long) add(additions []codec.Addition, report *codec.Report) {
	// The last slot's rows go in before those of new slots, which follow them.
	for _, known := range []bool{true, false} {
		for _, a := range additions {
			switch {
			case l.has(a.Name) != known:
			case known:
				l.addRows(l.lastRow[codec.Key(a.Name)], a, report)
			case l.slot < 0:
				report.DropSlot(a.Name, "the table has no column for the slot")
			default:
				l.addRows(l.rows[len(l.rows)-1], a, report)
			}
		}
	}
}

func (l *long) addRows(after row, a codec.Addition, report *codec.Report) {
	if !l.bare && len(l.synonyms) == 0 {
		a = report.DropSynonyms(a, "the table has no column for synonyms")
	}
	if a.IsNew && a.Type != "" && l.kind < 0 {
		report.Drop(codec.Type, a.Name, "the table has no column for it", string(a.Type))
	}
	if a.IsAsked && l.requestable < 0 {
		report.Drop(codec.Mark, a.Name, "the table has no column for it", "requestable")
	}
	values := slices.Concat(a.Extended, a.Values)
	if len(values) == 0 && (a.IsNew || a.IsAsked && l.requestable >= 0) {
		values = []bot.Value{{}}
	}
	for i, v := range values {
		cells := make([]string, l.width)
		set := func(column int, text string) {
			if column >= 0 {
				cells[column] = text
			}
		}
		set(l.slot, a.Name)
		set(l.value, v.Text)
		set(l.kind, string(a.Type))
		set(l.builtin, a.Builtin)
		set(l.informable, yesOrNo(a.Informable))
		set(l.requestable, yesOrNo(a.Requestable))
		if v.Calls > 0 {
			set(l.calls, strconv.FormatInt(v.Calls, 10))
		}
		switch {
		case l.repeatsValue:
			cells = append(cells, codec.Phrases(v)...)
		case l.bare:
			cells = append(cells, v.Synonyms...)
		case len(v.Synonyms) > 0:
			if set(l.synonyms[0], joinSynonyms(a.Name, v.Synonyms, report)); cells[l.synonyms[0]] == "" && i < len(a.Extended) {
				continue
			}
		}
		l.insertRow(after, cells)
	}
}

func joinSynonyms(slot string, synonyms []string, report *codec.Report) string {
	var kept []string
	for _, synonym := range synonyms {
		if strings.Contains(synonym, "|") {
			report.Drop(codec.Synonym, slot, "a bar stands between synonyms in CSV", synonym)
		} else {
			kept = append(kept, synonym)
		}
	}
	if len(kept) == 1 && strings.ContainsAny(kept[0], ",;") {
		return kept[0] + "|" // which says that nothing else separates
	}
	return strings.Join(kept, "|")
}

func yesOrNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}
