package eval

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"slotd/internal/textfile"

	"golang.org/x/text/unicode/norm"
)

// A Mapping says which induced slots stand for which reference slots, many to
// many. In a name, only letters, digits and a request's "?" count, whatever
// their case: "locale by use" is Locale_by_use, and "price range" is pricerange.
type Mapping struct {
	pairs []pair
	slots map[string]bool // folded
}

type pair struct{ slot, reference string } // as written

func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '?' {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKC.String(name))
}

// Has reports whether an induced slot maps to any reference slot.
func (m *Mapping) Has(slot string) bool { return m.slots[fold(slot)] }

// find gives the name that a mapping's spelling means, or "" for none.
func find(names []string, spelling string) string {
	if slices.Contains(names, spelling) {
		return spelling
	}
	if at := slices.IndexFunc(names, func(name string) bool { return fold(name) == fold(spelling) }); at >= 0 {
		return names[at]
	}
	return ""
}

// largestMapping is far more than a row for each of FrameNet's frames takes.
const largestMapping = 1 << 20

// ReadMapping reads a table of two columns, the frame and the reference slot,
// parted by commas, semicolons or tabs. It may have comments that begin with
// "#", and the headings "frame" and "slot". Other columns, and anything above the
// headings, are then passed over.
func ReadMapping(path string) (*Mapping, error) {
	text, err := textfile.Read(path, largestMapping)
	if err != nil {
		return nil, err
	}
	m, err := parseMapping(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

// A row is a line's cells.
type row struct {
	line  int
	cells []string
}

func parseMapping(text string) (*Mapping, error) {
	rows, err := readRows(text)
	if err != nil {
		return nil, err
	}
	var heading row
	if at := slices.IndexFunc(rows, row.isHeading); at >= 0 {
		heading, rows = rows[at], slices.DeleteFunc(rows[at+1:], row.isHeading)
	}
	m, seen := &Mapping{slots: map[string]bool{}}, map[pair]bool{}
	for _, r := range rows {
		p := r.pair(heading)
		if !isName(p.slot) || !isName(p.reference) {
			return nil, fmt.Errorf("line %d is not a frame and a slot, such as Expensiveness,pricerange", r.line)
		}
		if key := (pair{fold(p.slot), fold(p.reference)}); !seen[key] {
			seen[key], m.slots[key.slot], m.pairs = true, true, append(m.pairs, p)
		}
	}
	if len(m.pairs) == 0 {
		return nil, errors.New("it maps nothing: write a frame and a slot on each line, such as Expensiveness,pricerange")
	}
	return m, nil
}

// isName keeps a line of JSON from passing as a row.
func isName(cell string) bool { return fold(cell) != "" && !strings.ContainsAny(cell, `{}[]"`) }

// filled gives the cells that are not empty.
func (r row) filled() []string {
	return slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return cell == "" })
}

// pair reads a row under a heading, which may be the zero row. It gives the zero
// pair if it cannot.
func (r row) pair(heading row) pair {
	slot, reference := slices.IndexFunc(heading.cells, namesSlots), slices.IndexFunc(heading.cells, namesReferences)
	switch filled := r.filled(); {
	case len(heading.filled()) > 2 && max(slot, reference) < len(r.cells):
		return pair{r.cells[slot], r.cells[reference]}
	case len(heading.filled()) > 2 || len(filled) != 2:
		return pair{}
	case slot > reference:
		return pair{filled[1], filled[0]}
	default:
		return pair{filled[0], filled[1]}
	}
}

func (r row) isHeading() bool {
	return slices.ContainsFunc(r.cells, namesSlots) && slices.ContainsFunc(r.cells, namesReferences)
}

func namesSlots(heading string) bool {
	return slices.Contains([]string{"frame", "frames", "induced", "inducedslot"}, fold(heading))
}

func namesReferences(heading string) bool {
	return slices.Contains([]string{"slot", "slots", "reference", "referenceslot"}, fold(heading))
}

func readRows(text string) (rows []row, err error) {
	// No name has any of the three, so there is no need to tell which one is meant.
	reader := csv.NewReader(strings.NewReader(strings.NewReplacer(";", ",", "\t", ",").Replace(text)))
	reader.Comment, reader.FieldsPerRecord, reader.TrimLeadingSpace, reader.LazyQuotes = '#', -1, true, true
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return nil, err
		}
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		if text := strings.Join(cells, ""); text != "" && text[0] != '#' {
			line, _ := reader.FieldPos(0)
			rows = append(rows, row{line, cells})
		}
	}
}
