package discover

import (
	"strings"
	"testing"
)

func TestValuesThatAreUsedAlikeShareASlot(t *testing.T) {
	checkFills(t, dinerModel(), map[string]string{
		"a cheap korean place in the west":    "price=cheap, food=korean, area=west",
		"expensive north african food":        "price=expensive, food=north african",
		"modern european food in the north":   "food=modern european, area=north",
		"show me a restaurant thanks goodbye": "",
	})
}

func TestCountriesAndStatesStayApart(t *testing.T) {
	m := mustLearn(script{[]string{"> will it (rain|snow|be hot) in ({country}|{state})"}, map[string]string{
		"country": "Peru|Kenya|Norway|Japan|Chile|Ghana|Nepal|Spain|Italy|Egypt|Laos|Cuba",
		"state":   "Ohio|Utah|Texas|Iowa|Maine|Idaho|Nevada|Oregon|Kansas|Alaska|Vermont|Montana",
	}}.calls(200))
	checkFills(t, m, map[string]string{"will it be in Kenya": "country=kenya", "will it be in Idaho": "state=idaho"})
}

func TestValuesThatTheVectorsLackClusterByContext(t *testing.T) {
	m := mustLearn(script{[]string{"which plan? > (switch me to|i want) the {plan} plan", "and your branch? > (near|at) {branch} please"}, map[string]string{
		"plan": "zorvex|quillix|brandor|mextra", "branch": "thrumley|oxwickle|fenmarsh|daleby",
	}}.calls(80))
	slots := map[int]string{}
	for value := range strings.FieldsSeq("zorvex quillix brandor mextra thrumley oxwickle fenmarsh daleby") {
		slots[mentionOf(t, m, value, value).Slot] += value[:1]
	}
	for _, initials := range slots {
		if initials != "zqbm" && initials != "tofd" {
			t.Errorf("slots by initials: %v", slots)
		}
	}
}

// nearness is a linkage of points on a line, which joins those whose means are less than 2 apart.
type nearness struct{ sums, sizes []float64 }

func (n nearness) margin(a, b int, _ float64) float64 {
	gap := n.sums[a]/n.sizes[a] - n.sums[b]/n.sizes[b]
	return 2 - max(gap, -gap)
}

func (n nearness) join(a, b int) { n.sums[a], n.sizes[a] = n.sums[a]+n.sums[b], n.sizes[a]+n.sizes[b] }

func TestTheNearestJoinFirst(t *testing.T) {
	// Alone, b is near enough to a. Once it has joined c, it is not.
	line := nearness{[]float64{0, 1.8, 2.8, 9}, []float64{1, 1, 1, 1}}
	var groups []*group
	for _, text := range []string{"a", "b", "c", "d"} {
		groups = append(groups, &group{members: []*lexeme{{text: text}}})
	}
	got := ""
	for _, members := range newClusters(groups).agglomerate(line) {
		for _, x := range members {
			got += x.text
		}
		got += " "
	}
	if got != "a bc d " {
		t.Errorf("got %q", got)
	}
}
