package ontology

import (
	"slices"
	"testing"
)

func TestEachChangeIsAnnouncedOnce(t *testing.T) {
	w := newWorld(t)
	food := w.slotOf("thai").Name
	w.expect(w.news(), "slot "+food, "slot "+w.slotOf("tomorrow").Name, "-thai")
	w.say(2, wants("hungarian"))
	w.expect(w.news(), "-hungarian", "-slot "+food)
	w.say(1, wants("hungarian"))
	w.expect(w.news(), "value "+food+" hungarian")

	tuesday, craze := monday.AddDate(0, 0, 1), wants("greek")
	craze.Time = tuesday
	w.traffic(150, tuesday)
	w.expect(w.news(), "-greek", "-italian", "-surge "+food)
	w.say(60, craze)
	w.expect(w.news(), "surge "+food+" greek", "-italian")
	if again := w.news(); len(again) != 0 {
		t.Errorf("announced again: %q", again)
	}

	w.do(Request{Action: Rename, Slot: food, Name: "kitchen"})
	w.calls, w.structure = slices.Delete(w.calls, 150, 151), nil // a caller who said hungarian is forgotten
	w.regroup()
	var changes []string
	for _, c := range w.Changes(w.notices, 0) {
		changes = append(changes, string(c.Kind)+" "+c.Slot+" "+c.Value)
	}
	w.expect(changes, "slot kitchen ", "surge kitchen greek", "-hungarian")
}

func TestWhatTheBotHasIsNoNews(t *testing.T) {
	w := newWorld(t)
	w.load(cuisine())
	w.expect(w.news(), "value Cuisine thai", "-slot Cuisine", "-italian")
}
