package table

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"slotd/ontology/bot"
	"slotd/ontology/bot/internal/codec"
)

// long is a table with a row for each value. A column that it lacks is -1.
type long struct {
	sheet
	body  []row
	width int

	slot, value, calls, kind, builtin, informable, requestable int
	synonyms                                                   []int
	bare                                                       bool // it has no headings: each cell after the value is a synonym
	repeatsValue                                               bool // the first of those is the value again

	lastRow map[string]row // of each slot, by Key
}

// headedLong finds the headings of a long table, or gives nil.
func headedLong(s sheet) *long {
	for i, r := range s.rows[:min(len(s.rows), titleRows)] {
		headings := make([]string, len(r.cells))
		for column, cell := range r.cells {
			headings[column] = strings.TrimRight(codec.Key(strings.NewReplacer("_", " ", "-", " ", "(s)", "").Replace(cell)), "s 0123456789:")
		}
		find := func(names ...string) int {
			for _, name := range names {
				if column := slices.Index(headings, name); column >= 0 {
					return column
				}
			}
			return -1
		}
		l := &long{
			sheet: s, body: s.rows[i+1:], width: len(headings),
			slot:  find("slot", "slot name", "slotname", "entity", "entity name", "entity type", "slot type"),
			value: find("value", "slot value", "entity value", "canonical", "canonical value", "reference value", "sample value"),
			calls: find("call"), kind: find("type"), builtin: find("builtin"), informable: find("informable"), requestable: find("requestable"),
		}
		for column, heading := range headings {
			if slices.Contains([]string{"synonym", "alia", "aliase", "variant"}, heading) {
				l.synonyms = append(l.synonyms, column)
			}
		}
		if l.slot < 0 && l.value >= 0 {
			l.slot, l.kind = find("name", "category", "field", "type"), -1
		}
		if l.value >= 0 && (l.slot >= 0 || r.filled() == 1+len(l.synonyms)) {
			return l
		}
	}
	return nil
}

func bareLong(s sheet, slot, value int, repeatsValue bool) *long {
	return &long{
		sheet: s, body: s.rows, width: value + 1, bare: true, repeatsValue: repeatsValue,
		slot: slot, value: value, calls: -1, kind: -1, builtin: -1, informable: -1, requestable: -1,
	}
}

func (l *long) read(into *codec.Catalogue, name func(string) string) error {
	l.lastRow = map[string]row{}
	slot := ""
	if l.slot < 0 {
		slot = l.Stem()
		into.AddList(slot)
		l.lastRow[codec.Key(slot)] = l.rows[len(l.rows)-1]
	}
	for _, r := range l.body {
		if heading := len(l.rows) - len(l.body) - 1; heading >= 0 && slices.Equal(r.cells, l.rows[heading].cells) {
			continue // tables pasted together
		}
		// A merged cell names its slot only in its first row.
		if slot = cmp.Or(r.cell(l.slot), slot); slot == "" {
			return l.Errorf(r.end, "the row has no slot")
		}
		v := bot.Value{Text: r.cell(l.value), Synonyms: l.synonymsOf(r)}
		digits := strings.NewReplacer(",", "", " ", "", "\u00a0", "").Replace(strings.TrimSuffix(r.cell(l.calls), ".0"))
		var err error
		if v.Calls, err = strconv.ParseInt(cmp.Or(digits, "0"), 10, 64); err != nil {
			return l.Errorf(r.end, "calls must be a whole number, not %q", r.cell(l.calls))
		}
		if !l.bare && len(l.synonyms) == 0 && strings.Join(r.cells[min(l.width, len(r.cells)):], "") != "" {
			return l.Errorf(r.end, "the row has more cells than there are headings; put quotes round a value that holds %q", l.comma)
		}
		s := bot.Slot{Name: name(slot), Type: typeNamed(r.cell(l.kind)), Builtin: r.cell(l.builtin), Values: []bot.Value{v}}
		if s.Requestable, err = l.flag(r, l.requestable, false); err != nil {
			return err
		}
		if s.Informable, err = l.flag(r, l.informable, v.Text != "" || !s.Requestable); err != nil {
			return err
		}
		into.Add(s)
		l.lastRow[codec.Key(slot)] = r
	}
	return nil
}

func (l *long) synonymsOf(r row) (synonyms []string) {
	if l.bare {
		return r.cells[min(l.value+1, len(r.cells)):]
	}
	for column, cell := range r.cells {
		// Synonyms typed without quotes run on past the last heading.
		if !slices.Contains(l.synonyms, min(column, l.width-1)) {
			continue
		}
		between := ",;\n"
		if strings.Contains(cell, "|") {
			between = "|"
		}
		synonyms = append(synonyms, strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune(between, r) })...)
	}
	return synonyms
}

func (l *long) flag(r row, column int, ifBlank bool) (bool, error) {
	switch strings.ToLower(r.cell(column)) {
	case "":
		return ifBlank, nil
	case "yes", "y", "true", "1", "x":
		return true, nil
	case "no", "n", "false", "0":
		return false, nil
	}
	return false, l.Errorf(r.end, "%q is neither yes nor no", r.cell(column))
}

// typeNamed ignores the words that people put in a column headed type, such as text or categorical.
func typeNamed(name string) bot.Type {
	if kind := bot.Type(strings.ToLower(name)); slices.Contains(bot.Types(), kind) {
		return kind
	}
	return ""
}

func (l *long) has(slot string) bool {
	_, ok := l.lastRow[codec.Key(slot)]
	return ok
}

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
