package kv

import (
	"slotd/ingest"
	"slotd/speech"
)

// amend puts utterances in place of their stored selves. It brings back none that
// has gone, and undoes no other words that another file has sent since.
func (c *commit) amend(amended []speech.Utterance) error {
	for i := range amended {
		u := &amended[i]
		id := ingest.Identity{Call: u.Call, ID: u.ID}
		head, err := c.shelf.head(id.Call)
		if err != nil {
			return err
		}
		home, err := c.shelf.holder(id, head, rejected)
		if err != nil {
			return err
		}
		if home == nil {
			continue
		}
		if old := home.find(id); old.Time.Equal(u.Time) && (old.source != 0 || old.Text == u.Text) && !sameContent(old.Utterance, u) {
			c.count(home, old.Utterance, -1)
			old.Utterance, home.changed = u, true
			c.count(home, old.Utterance, +1)
		}
	}
	return nil
}
