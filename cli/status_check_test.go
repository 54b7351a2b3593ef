package cli

import (
	"strings"
	"testing"
	"time"

	"slotd/daemon/api"
)

func TestJudgeWeighsEachFault(t *testing.T) {
	for problem, c := range map[string]struct {
		status api.Status
		want   health
	}{
		"":                {api.Status{Rejected: 9, Lag: 59}, healthy},
		"1m1s behind":     {api.Status{Lag: 61}, warning},
		"still starting":  {api.Status{State: api.Starting}, warning},
		"only scans":      {api.Status{Unwatched: "no watches"}, warning},
		"stored: no room": {api.Status{Paused: "no room", Lag: 61}, critical},
	} {
		if got, problems := judge(c.status, time.Minute); got != c.want || !strings.Contains(strings.Join(problems, ";"), problem) {
			t.Errorf("%q: got %d and %q, want %d", problem, got, problems, c.want)
		}
	}
}
