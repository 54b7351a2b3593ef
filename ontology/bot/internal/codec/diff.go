package codec

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// Diff gives the edits as a unified diff. Each stretch of edited lines is compared
// on its own, since a comparison of whole files loses its way among many changes.
func (f *File) Diff(from, to string) (string, error) {
	var lines []udiff.Edit
	udiff.SortEdits(f.edits)
	for rest := f.edits; len(rest) > 0; {
		start := strings.LastIndexByte(f.saved[:rest[0].Start], '\n') + 1
		end, stretch := start, []udiff.Edit(nil)
		for ; len(rest) > 0 && (stretch == nil || rest[0].Start < end || end == len(f.saved)); rest = rest[1:] {
			e := rest[0]
			if e.End >= end {
				line, _, _ := strings.Cut(f.saved[e.End:], "\n")
				end = min(e.End+len(line)+1, len(f.saved))
			}
			stretch = append(stretch, udiff.Edit{Start: e.Start - start, End: e.End - start, New: e.New})
		}
		after, err := udiff.Apply(f.saved[start:end], stretch)
		if err != nil {
			return "", err
		}
		for _, e := range udiff.Lines(f.saved[start:end], after) {
			lines = append(lines, udiff.Edit{Start: e.Start + start, End: e.End + start, New: e.New})
		}
	}
	return udiff.ToUnified(from, to, f.saved, lines, udiff.DefaultContextLines)
}

// LaidOut gives a JSON file with one item to a line, and with edits that lead to its edited text laid out likewise.
func (f *File) LaidOut(edited string) *File {
	// Laying out changes only white space, so a place is known by how much else precedes it.
	before, after := Indented(f.saved), Indented(edited)
	spread := &File{saved: before}
	udiff.SortEdits(f.edits)
	done, inBefore, inAfter := 0, 0, 0
	for _, e := range f.edits {
		kept := f.saved[done:e.Start]
		start, from := skipLike(before, inBefore, kept), skipLike(after, inAfter, kept)
		done, inBefore, inAfter = e.End, skipLike(before, start, f.saved[e.Start:e.End]), skipLike(after, from, e.New)
		spread.edits = append(spread.edits, udiff.Edit{Start: start, End: inBefore, New: after[from:inAfter]})
	}
	return spread
}

// skipLike moves an offset in text past as many bytes that are not white space as a passage has.
func skipLike(text string, at int, passage string) int {
	const blank = " \t\r\n"
	for i := range len(passage) {
		if strings.IndexByte(blank, passage[i]) < 0 {
			at = min(len(text), len(text)-len(strings.TrimLeft(text[at:], blank))+1)
		}
	}
	return at
}
