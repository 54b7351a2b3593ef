package discover

import "testing"

func TestAStreetAddressIsOneUnit(t *testing.T) {
	checkUnits(t, mustLearn(nil),
		"to|221 West 4th Street|please", "at|18 mill lane suite 9|now", "3|nights|by|the|road", "2|tickets|one|way")
}
