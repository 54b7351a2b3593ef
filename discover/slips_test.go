package discover

import "testing"

func TestOneEditApart(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"centre", "center"}: true, {"adress", "address"}: true, {"thai", "thaw"}: true, {"ab", "b"}: true, {"", "a"}: true,
		{"cheap", "cheaper"}: false, {"north", "south"}: false, {"abc", "cba"}: false,
	} {
		if oneEditApart(pair[0], pair[1]) != want || oneEditApart(pair[1], pair[0]) != want {
			t.Errorf("%v: want %v both ways round", pair, want)
		}
	}
}

func TestASlipActsAsTheWordThatWasMeant(t *testing.T) {
	checkFills(t, dinerModel(), map[string]string{
		"what is the adddress": "address=address",
		"an expnesive place":   "price=expensive",
	})
	if got := segmented(dinerModel(), "plate").tokens[0].text; got != "plate" {
		t.Errorf("a word of the dictionary was corrected to %q", got)
	}
}
