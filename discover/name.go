package discover

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"slotd/english"
)

// nameSlots gives each slot a name of its own. Real informed slots choose first, and then the rest, best first.
func (m *Model) nameSlots(c *corpus, dossiers []dossier) {
	usual := promptNouns(c)
	namings, roles := make([]naming, len(dossiers)), make([]string, len(dossiers))
	inParallel(len(dossiers), func(i int) { namings[i], roles[i] = m.namingOf(i, dossiers, usual) })
	strongest := votes{}
	for i, n := range namings {
		for noun, vote := range n.nouns {
			strongest[noun] = max(strongest[noun], vote*float64(count(m.slots[i].Real)))
		}
	}
	taken := map[string]bool{}
	for _, first := range []bool{true, false} {
		for i := range m.slots {
			if slot := &m.slots[i]; first == (slot.Real && slot.Kind == Informed) {
				var choices []string
				for _, name := range namings[i].choices(strongest) {
					choices = append(choices, identifier(name, roles[i]))
				}
				if slot.Kind == Requested {
					choices = append(choices, identifier(choices[0], "asked"))
				}
				slot.Name = firstFree(choices, taken)
				taken[slot.Name] = true
			}
		}
	}
}

func firstFree(choices []string, taken map[string]bool) string {
	if i := slices.IndexFunc(choices, func(name string) bool { return !taken[name] }); i >= 0 {
		return choices[i]
	}
	for n := 2; ; n++ {
		if name := choices[0] + "_" + strconv.Itoa(n); !taken[name] {
			return name
		}
	}
}

// namingOf says what a slot might be called, and gives the word for its role if it has one.
func (m *Model) namingOf(slot int, dossiers []dossier, usual map[string]float64) (n naming, role string) {
	c, mentions := dossiers[slot].class, dossiers[slot].mentions
	if c.roles != nil {
		var others []instance
		for _, other := range c.slots {
			if other != slot && other != noSlot {
				others = append(others, dossiers[other].mentions...)
			}
		}
		role = roleName(mentions, others)
		// Every role is named from the same mentions, so that all get one noun.
		mentions = slices.Concat(dossiers[c.slots[0]].mentions, dossiers[c.slots[1]].mentions)
	}
	switch {
	case c.parts != nil:
		n.fallback = partNames[slices.Index(c.slots[:], slot)]
	case c.topic != nil:
		n.fallback = requestName(mentions)
	case c.noun != nil:
		n.fallback = countName(c.noun)
	case c.typ != Untyped:
		n.fallback = typedName(c.typ, mentions)
	default:
		n = m.nameValues(mentions, usual)
	}
	return n, role
}

// identifier joins the words of its parts with underscores.
func identifier(parts ...string) string {
	words := strings.FieldsFunc(strings.Join(parts, " "), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return cmp.Or(strings.Join(words, "_"), "slot")
}

func countName(noun *word) string {
	switch {
	case noun.isA(human | company):
		return "people"
	case noun.plural:
		return noun.text
	}
	return noun.text + "s"
}

// typedName is the name of the type, unless the values show a better one.
func typedName(typ Type, mentions []instance) string {
	var byType [types]int
	years, emails := 0, 0
	for _, at := range mentions {
		s := at.turn.said
		byType[s.units[at.from].typ]++
		years += count(s.first(at.from).sign&(year|decade) != 0)
		emails += count(s.first(at.from).sign&email != 0)
	}
	switch {
	case 5*min(byType[Date], byType[Time]) > len(mentions):
		return "date time"
	case typ == Number && 2*years > len(mentions):
		return "year"
	case 2*emails > len(mentions):
		return "email address"
	}
	return typ.String()
}

// requestName is the commonest way of asking, and a noun if there is one.
func requestName(mentions []instance) string {
	const nounBonus = 4
	names := tally[string]{}
	for _, at := range mentions {
		s := at.turn.said
		switch head := s.last(at.from); {
		case head.has(sortOf) && s.first(at.to).text == "of" && s.first(at.to+1).content():
			names[s.first(at.to+1).text+" type"] += nounBonus
		case strings.HasPrefix(head.text, "when"):
			names["time"]++
		case strings.HasPrefix(head.text, "where"):
			names["location"]++
		case at.clause.mood == askingWord && !head.is(english.Question):
			names["how "+head.text]++
		case head.mostly(english.Noun):
			names[at.value] += nounBonus
		default:
			names[at.value]++
		}
	}
	return names.top()
}

// roleName is the word near a role's mentions that most sets it apart from the other role.
func roleName(own, other []instance) string {
	here, there := roleWords(own), roleWords(other)
	best, highest := "other", 0.0
	for _, text := range here.ranked() {
		if lead := ratio(here[text], len(own)) - 2*ratio(there[text], len(other)); lead > highest {
			best, highest = text, lead
		}
	}
	return best
}

// roleWords counts the words before values, or after requests, that could name a role.
func roleWords(mentions []instance) tally[string] {
	const reach = 4
	words := tally[string]{}
	for _, at := range mentions {
		s := at.turn.said
		from, to := max(0, at.from-reach), at.from
		if at.asked {
			from, to = at.to, at.clause.to
		}
		for i := from; i < to; i++ {
			switch u, w := s.units[i], s.first(i); {
			case w.has(theirs) || w.possessive:
				words["their"] += 3
			case u.content && !u.name:
				words[w.entry.Lemma] += 3 // "leave" says more than "after"
			case i >= to-2 && (w.is(english.Preposition) || w.has(ours)):
				words[w.text] += 2
			}
		}
	}
	return words
}
