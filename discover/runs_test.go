package discover

import "testing"

func TestUnseenNamesAreOneUnit(t *testing.T) {
	checkUnits(t, coachModel(),
		"to|Upper Thrumley Cross|please",
		"to|Vale of the Winds|on|Friday",
		"to|upper thrumley|please",
		"to|Stoke-on-Trent",
		"to|221 Quillon Road",
		"from|Thrumley|to|Brackwater",
		"to|Thrumley|Madrid", // a name that stands by itself ends no other
		"for|3|Oslo|passengers",
	)
}

func TestAWholeNameTakesInNoMore(t *testing.T) {
	checkUnits(t, mustLearn(nil), "ring|zorbina's|office", "with|zorbina|and|quillon")
}
