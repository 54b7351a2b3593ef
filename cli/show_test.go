package cli_test

import (
	"math"
	"testing"

	"slotd/model"
)

func TestShowsTermsAddUpToTheScore(t *testing.T) {
	u := serving(t, syntheticCalls(1, 50))
	for _, kind := range model.Kinds() {
		ranking := u.JSON[model.Ranking]("slots", "--model", string(kind))
		detail := u.JSON[model.Detail]("show", ranking.Slots[2].Name, "--model", string(kind))
		sum, table := 0.0, u.Run("show", detail.Name, "--model", string(kind))
		for _, term := range detail.Terms {
			sum += term.Adds
			wantAll(t, table, term.Name)
		}
		if detail.Rank != 3 || detail.Score != ranking.Slots[2].Score || len(detail.Terms) == 0 || math.Abs(sum-detail.Score) > 1e-9 {
			t.Errorf("%s: %+v", kind, detail)
		}
	}
}

func TestShowFindsASlotAsPeopleTypeIt(t *testing.T) {
	u := serving(t, "a restaurant\n")
	wantAll(t, u.Run("show", "locale", "by", "use", "--model", "neisim"), "Locale_by_use: 1 of 1", "restaurant")
	u.Fails(1, "did you mean Locale_by_use?", "show", "locale_by", "--model", "neisim")
	u.Fails(1, "`slotd slots` lists them", "show", "weather")
	u.Fails(2, "there is no model", "show", "food", "--model", "best")
}
