package discover

import (
	"slices"
	"testing"
)

func TestTheCarrierOfASmallTaskStaysApartFromItsValues(t *testing.T) {
	eating := script{[]string{
		"What kind of food? > ({food}|{food} food|{food} food please|i would like {food} food|find {food} food|we want {food} food|how about {food} food)",
	}, map[string]string{"food": "chinese|french|greek|thai"}}
	m := mustLearn(slices.Concat(coaches.calls(400), eating.calls(120)))
	checkUnits(t, m, "chinese|food", "we|want|thai|food", "zorbian|food")
}
