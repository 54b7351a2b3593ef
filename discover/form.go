package discover

import (
	"slices"
	"strings"

	"slotd/english"
	"slotd/frame"
	"slotd/speech"
)

// A shape is a coarse sort of lexeme.
type shape uint8

const (
	verbShape shape = iota
	codeShape       // with digits in it: "m80"
	adverbShape
	adjectiveShape
	nounShape
	listedName
	oneWordName
	twoWordName
	longName
)

// describeForm fills the view of what a lexeme is, wherever it stands.
func (x *lexeme) describeForm() {
	const regionWeight = 4
	head := x.tokens[len(x.tokens)-1]
	entry, listed := english.Lookup(x.text)
	if !listed {
		entry = head.entry
	}
	x.listed, x.shape, x.seen[formView] = listed, x.shapeOf(entry, listed), 1

	form := &x.views[formView]
	form.add(1, ofShape.then(key(x.shape)), lastWord.then(head.stem))
	if len(x.tokens) > 1 {
		form.add(1, firstWord.then(x.tokens[0].stem))
	}
	if x.isCapitalised() {
		form.add(1, inCapitals)
	}
	if x.isVerb() {
		return
	}
	if listed {
		x.kind = entry.Kinds[0]
		if entry.Proper || x.capitals > 0 {
			x.region = regionOf(entry)
		}
	}
	if x.region != noRegion {
		form.add(regionWeight, ofRegion.then(key(x.region)))
	}
	// What the words of a title mean says nothing of what it is the title of.
	if !x.isName() || listed && (entry.Proper || !x.isCapitalised()) {
		addKinds(form, entry)
	}
}

func (x *lexeme) shapeOf(entry english.Entry, listed bool) shape {
	switch {
	case x.isVerb():
		return verbShape
	case len(x.tokens) == 1 && strings.ContainsAny(x.text, "0123456789"):
		return codeShape
	case entry.Share[english.Adverb] > 0.5:
		return adverbShape
	case listed && entry.Share[english.Adjective] >= 0.4:
		return adjectiveShape
	case !x.isName():
		return nounShape
	case listed && entry.Proper:
		return listedName
	}
	return oneWordName + shape(min(len(x.tokens), 3)-1)
}

// addKinds adds each kind that a noun falls under, the less for a rarer sense.
func addKinds(form *bag, entry english.Entry) {
	var kinds []english.Kind
	for rank, sense := range entry.Kinds {
		for kind := range sense.Lineage() {
			if !slices.Contains(kinds, kind) {
				kinds = append(kinds, kind)
				form.add(1/float32(1+rank), ofKind.then(key(kind)))
			}
		}
	}
}

// addFrames adds the frames that the lexeme has in an utterance.
func (x *lexeme) addFrames(u *speech.Utterance, weight float64) {
	for _, name := range framesOf(x.text, u) {
		if weight > 0 {
			x.views[formView].add(float32(weight), ofFrame.then(keyOf(name)))
		}
	}
}

// framesOf lists the frames that some words of u evoke and, as "Frame.Element",
// the elements that they end. Only a parser gives elements.
func framesOf(words string, u *speech.Utterance) []string {
	if !u.Parsed {
		if entry, ok := frame.Lookup(words); ok {
			return []string{entry.Frame}
		}
		return nil
	}
	var names []string
	for _, f := range u.Frames {
		if f.Filler == words {
			names = append(names, f.Name)
			continue
		}
		for _, element := range f.Elements {
			if strings.HasSuffix(" "+strings.ToLower(element.Text), " "+words) {
				names = append(names, f.Name+"."+element.Name)
			}
		}
	}
	return names
}
