package tally

// A Row is one line of a table as plain data.
type Row struct {
	Key
	Entry
}

// Listed reports whether a row is of one value, and not the rest of its slot.
func (r Row) Listed() bool { return r.Value != unlisted }

// Rows gives all that the table has counted.
func (t Table) Rows() (rows []Row) {
	for name, slot := range t.slots {
		rest := slot.Count
		for value, entry := range slot.All() {
			rows, rest = append(rows, Row{Key{name, value}, entry}), rest-entry.Count
		}
		rows = append(rows, Row{Key{name, unlisted}, Entry{Count: rest}})
	}
	return rows
}

// TableOf gives a table with the counts of the one that rows came from, and no sieve.
func TableOf(rows []Row) Table {
	e := edit{slots: make(map[string]Slot)}
	for _, row := range rows {
		e.add(row.Key, row.Entry)
	}
	return e.Table
}
