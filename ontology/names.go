package ontology

import (
	"fmt"
	"maps"
	"strings"
)

// settledCalls is how many calls a slot needs before its name is kept. One taken from fewer is often a poor one.
const settledCalls = 20

// Names holds, by id, the names by which slots have been shown. A slot then keeps
// its name, whatever later regroupings would call it.
type Names map[string]string

// nameSlots gives every slot a name of its own. Where two want one name, the bot's
// goes before the maintainer's, that before one that has been shown, and that before a new one.
func (l *Layout) nameSlots(r *rulings, kept Names) map[*slot]string {
	names, taken := make(map[*slot]string), make(map[string]bool)
	claim := func(wish func(*slot) string) {
		for _, s := range l.slots {
			if name := wish(s); names[s] == "" && name != "" && !taken[strings.ToLower(name)] {
				names[s], taken[strings.ToLower(name)] = name, true
			}
		}
	}
	bots := func(requested bool) func(*slot) string {
		return func(s *slot) string {
			if s.bot == nil || s.requested != requested {
				return ""
			}
			return s.bot.Name
		}
	}
	ours := func(wish func(*slot) string) func(*slot) string {
		return func(s *slot) string {
			if s.bot != nil || s.requested || !s.real() {
				return ""
			}
			return wish(s)
		}
	}
	shown := func(s *slot) string { return kept[s.id] }
	found := func(s *slot) string {
		switch {
		case s.given != "" && s.bot == nil:
			return s.given
		case s.lead != nil:
			return s.lead.Name
		}
		return s.bot.Name + "_request" // the bot's own name went to its values
	}
	claim(bots(false))
	claim(func(s *slot) string { return r.names[s] })
	// A bot may have a name only as something to ask for, and callers may also give its value.
	claim(ours(shown))
	claim(ours(found))
	claim(bots(true))
	claim(shown)
	claim(found)
	for n := 2; len(names) < len(l.slots); n++ {
		claim(func(s *slot) string { return fmt.Sprintf("%s_%d", found(s), n) })
	}
	return names
}

// Shown gives the names to keep now that somebody has seen the catalog, or nil if there is no new one.
func (c *Catalog) Shown() Names {
	var kept Names
	for _, s := range c.layout.slots {
		if c.kept[s.id] == "" && s.lead != nil && s.bot == nil && s.real() && c.counts.use(s.id).Calls >= settledCalls {
			if kept == nil {
				kept = make(Names)
				maps.Copy(kept, c.kept)
			}
			kept[s.id] = c.names[s]
		}
	}
	return kept
}
