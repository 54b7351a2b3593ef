package discover

import (
	"math"
	"slices"
	"testing"

	"slotd/internal/synthetic"
	"slotd/speech"
)

func TestTheCutIsWhereTheRealSlotsEnd(t *testing.T) {
	caller := synthetic.NewCaller(1)
	var demo []speech.Call
	for range 200 {
		demo = append(demo, caller.Call())
	}
	for _, c := range []struct {
		model *Model
		want  []string
	}{
		{coachModel(), []string{"bags", "city_from", "city_to", "date", "fare", "people", "wifi"}},
		{dinerModel(), []string{"address", "area", "food", "opening_hours", "phone_number", "price"}},
		{mustLearn(demo), []string{"address", "area", "date", "food", "opening_hours", "people", "phone_number", "price_range", "time"}},
	} {
		if got := realNames(c.model); !slices.Equal(got, c.want) {
			t.Errorf("the real slots are %v, want %v", got, c.want)
		}
	}
}

func TestSlotsAreInOrderOfTheSumOfTheirTerms(t *testing.T) {
	previous := math.Inf(1)
	for _, slot := range dinerModel().Slots() {
		if slot.Score > previous || slot.Score != sum(slot.Terms) || slot.Real != (slot.Score > 0) {
			t.Errorf("after a score of %v comes %+v", previous, slot)
		}
		previous = slot.Score
	}
}

func TestANewSubjectIsNotBuriedByAnOldOne(t *testing.T) {
	m := mustLearn(slices.Concat(diners.calls(1500), coaches.calls(20)))
	checkFills(t, m, map[string]string{"from Oslo to Lyon on Friday": "city_from=oslo, city_to=lyon, date=friday"})
}
