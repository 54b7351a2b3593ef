package discover

import "slotd/english"

// A nature is a set of the few kinds of thing that the rules need to know, by the dictionary.
type nature uint8

const (
	human   nature = 1 << iota // one person, or people
	company                    // people together: a party, a family
)

func natureOf(entry english.Entry) (n nature) {
	for kind := range entry.Kinds[0].Lineage() {
		switch name := kind.Name(); {
		case name == "person" || name == "people":
			n |= human
		case name == "social group" || name == "group" && kind == entry.Kinds[0]:
			n |= company
		}
	}
	return n
}

// isObject reports whether a noun mostly means something that is made: a restaurant, a ticket.
func isObject(noun string) bool {
	entry, _ := english.Lookup(noun)
	for kind := range entry.Kinds[0].Lineage() {
		if kind.Name() == "artifact" {
			return true
		}
	}
	return false
}

func (w *word) isA(n nature) bool { return w.nature&n != 0 }

// A region is a rank of place. Callers use all ranks alike, so only the dictionary tells them apart.
type region uint8

const (
	noRegion region = iota
	country
	state
	regions
)

func regionOf(entry english.Entry) region {
	for _, sense := range entry.Kinds {
		for kind := range sense.Lineage() {
			switch kind.Name() {
			case "country", "island":
				return country
			case "american state", "canadian province", "australian state":
				return state
			case "municipality":
				return noRegion
			}
		}
	}
	return noRegion
}
