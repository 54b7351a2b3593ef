package cli_test

import (
	"testing"
)

func TestClusteredRankingsFollowTheCalls(t *testing.T) {
	u := serving(t, syntheticCalls(1, 30))
	queries := [][]string{{"--model", "spectral"}, {"--model", "spectral", "-K", "3"}, {"--model", "kmeans,neisim"}}
	seen := map[string]bool{}
	check := func() {
		for _, query := range queries {
			live := u.Run(append([]string{"slots", "--json"}, query...)...)
			if batch := u.Run(append([]string{"induce", "--json", u.Calls}, query...)...); live != batch || seen[live] {
				t.Errorf("%v gives an earlier answer, or not that of induce:\n%s\n%s", query, live, batch)
			}
			seen[live] = true
		}
	}
	check()
	u.Write("more", syntheticCalls(2, 10))
	u.Sync()
	check()
}
