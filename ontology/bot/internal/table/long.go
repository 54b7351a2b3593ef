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
	var oneSlot *long
	for i, r := range s.rows[:min(len(s.rows), titleRows)] {
		switch l := underHeadings(s, i); {
		case l.value < 0:
		case l.slot >= 0:
			return l
		case oneSlot == nil && r.filled() == 1+len(l.synonyms) && !s.isTitle(i):
			oneSlot = l
		}
	}
	return oneSlot
}

// isTitle reports whether a row has one cell, and stands over rows that have more.
func (s sheet) isTitle(at int) bool {
	return s.rows[at].filled() == 1 && at+2 < len(s.rows) && s.rows[at+1].filled() > 1 && s.rows[at+2].filled() > 1
}

// underHeadings gives the table that a sheet would be if a row were its headings.
func underHeadings(s sheet, at int) *long {
	headings := make([]string, len(s.rows[at].cells))
	for column, cell := range s.rows[at].cells {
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
		sheet: s, body: s.rows[at+1:], width: len(headings),
		slot:  find("slot", "slot name", "slotname", "entity", "entity name", "entity type", "slot type"),
		value: find("value", "slot value", "entity value", "canonical", "canonical value", "reference value", "sample value"),
		calls: find("call"), kind: find("type"), builtin: find("builtin"), informable: find("informable"), requestable: find("requestable"),
	}
	for column, heading := range headings {
		if slices.Contains([]string{"synonym", "alia", "aliase", "variant"}, heading) {
			l.synonyms = append(l.synonyms, column)
		}
	}
	if l.slot < 0 {
		l.slot, l.kind = find("name", "category", "field", "type"), -1
	}
	return l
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
		if l.isFurniture(r) {
			continue
		}
		// A merged cell names its slot only in its first row.
		if slot = cmp.Or(r.cell(l.slot), slot); slot == "" {
			return l.Errorf(r.end, "the row has no slot")
		}
		v := bot.Value{Text: r.cell(l.value), Synonyms: l.synonymsOf(r)}
		var err error
		if v.Calls, err = parseCount(r.cell(l.calls)); err != nil {
			return l.Errorf(r.end, "calls must be a whole number, not %q", r.cell(l.calls))
		}
		if l.overflows(r) {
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

// overflows reports whether a row has a cell that no heading accounts for, and that cannot be a synonym.
func (l *long) overflows(r row) bool {
	if l.bare || len(l.synonyms) > 0 {
		return false
	}
	return l.slot < 0 && r.filled() > 1 || strings.Join(r.cells[min(l.width, len(r.cells)):], "") != ""
}

// isFurniture reports whether a row is the headings again, as in tables pasted together, or a total of the calls.
func (l *long) isFurniture(r row) bool {
	if heading := len(l.rows) - len(l.body) - 1; heading >= 0 && slices.Equal(r.cells, l.rows[heading].cells) {
		return true
	}
	return r.filled() == 2 && r.cell(l.calls) != "" && strings.HasPrefix(codec.Key(r.cell(0)), "total")
}

// parseCount reads a whole number as spreadsheets show it.
func parseCount(cell string) (int64, error) {
	if n, err := strconv.ParseFloat(cell, 64); err == nil && strings.Contains(cell, "E+") {
		return int64(n), nil
	}
	return strconv.ParseInt(cmp.Or(strings.Join(strings.Fields(strings.ReplaceAll(strings.TrimSuffix(cell, ".0"), ",", "")), ""), "0"), 10, 64)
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
