package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"slotd/daemon/api"
	"slotd/internal/inert"
)

// A health is the exit status of `status --check`, as Nagios and its heirs read it.
type health int

const (
	healthy health = iota
	warning
	critical
)

const usualMaxLag = time.Minute

func checkFlags() []cli.Flag {
	return []cli.Flag{
		&cli.BoolFlag{Name: "check", Usage: "print one line for a monitor, and exit with 0 for OK, 1 for WARNING or 2 for CRITICAL", DisableDefaultText: true},
		&cli.DurationFlag{Name: "max-lag", Value: usualMaxLag, Usage: "with --check, warn once a file has waited for `DURATION`"},
		&cli.DurationFlag{Name: "timeout", Value: 5 * time.Second, Usage: "with --check, give the daemon `DURATION` to answer"},
	}
}

// A verdict is the answer of `status --check --json`.
type verdict struct {
	Health   string   `json:"health"`
	Problems []string `json:"problems"`
}

func checkHealth(c *cli.Context, client *api.Client) error {
	ctx, cancel := context.WithTimeout(c.Context, c.Duration("timeout"))
	defer cancel()
	status, err := client.Status(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("the daemon did not answer in %s", c.Duration("timeout"))
	}
	level, problems := judge(status, c.Duration("max-lag"))
	if err != nil {
		level, problems = critical, []string{err.Error()}
	}

	v := verdict{[]string{"OK", "WARNING", "CRITICAL"}[level], problems}
	switch {
	case c.Bool("json"):
		err = printJSON(c.App.Writer, v)
	case level == healthy:
		_, err = fmt.Fprintf(c.App.Writer, "%s: %s\n", v.Health, stored(status))
	default:
		_, err = fmt.Fprintf(c.App.Writer, "%s: %s\n", v.Health, inert.Line(strings.Join(problems, "; ")))
	}
	if err != nil || level == healthy {
		return err
	}
	return exitStatus(level)
}

// judge gives what is wrong with a daemon that answers, the worst first.
func judge(s api.Status, maxLag time.Duration) (level health, problems []string) {
	problems = []string{}
	note := func(holds bool, weight health, problem string) {
		if holds {
			level, problems = max(level, weight), append(problems, problem)
		}
	}
	lag := time.Duration(s.Lag * float64(time.Second))
	note(s.Paused != "", critical, "nothing can be stored: "+s.Paused)
	note(s.State == api.Starting, warning, "the daemon is still starting")
	note(lag > maxLag, warning, fmt.Sprintf("%s behind, with %s to read", lag.Round(time.Second), backlog(s)))
	note(s.Unwatched != "", warning, "only scans find new files: "+s.Unwatched)
	for _, task := range s.Tasks {
		note(task.Error != "", warning, describeTask(task))
	}
	return level, problems
}
