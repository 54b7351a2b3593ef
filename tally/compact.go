package tally

import (
	"slices"
	"strings"

	"github.com/tidwall/btree"
)

// Compact gives an equal table in a few large pieces of memory. One that was counted
// entry by entry lies among garbage, and keeps several times its size from being reused.
func (t Table) Compact() Table {
	compact := t
	compact.slots = make(map[string]Slot, len(t.slots))
	var a arena
	for name, slot := range t.slots {
		values := new(btree.Map[string, Entry])
		for value, entry := range slot.All() {
			values.Load(a.text(value), Entry{entry.Count, a.use(entry.Use)})
		}
		compact.slots[name] = Slot{slot.Count, values}
	}
	return compact
}

// A piece of an arena has room for pieceItems items, or for pieceBytes of text.
const pieceItems, pieceBytes = 1 << 12, 128 << 10

// An arena makes copies that lie side by side.
type arena struct {
	texts    *strings.Builder
	uses     []Use
	days     []DayCount
	examples []Packed
}

func (a *arena) text(s string) string {
	if a.texts == nil || a.texts.Len()+len(s) > a.texts.Cap() {
		a.texts = new(strings.Builder)
		a.texts.Grow(pieceBytes)
	}
	a.texts.WriteString(s)
	return a.texts.String()[a.texts.Len()-len(s):]
}

func (a *arena) use(u *Use) *Use {
	if u == nil {
		return nil
	}
	own := &place(&a.uses, *u)[0]
	own.Days, own.Examples = place(&a.days, u.Days...), place(&a.examples, u.Examples...)
	for i, example := range own.Examples {
		own.Examples[i] = Packed(a.text(string(example)))
	}
	return own
}

// place copies items to the end of a piece, or of a new one if that is full.
func place[T any](piece *[]T, items ...T) []T {
	if len(items) == 0 {
		return nil
	}
	if len(*piece)+len(items) > cap(*piece) {
		*piece = make([]T, 0, pieceItems)
	}
	*piece = append(*piece, items...)
	return slices.Clip((*piece)[len(*piece)-len(items):])
}
