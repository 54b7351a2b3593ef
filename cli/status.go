package cli

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/urfave/cli/v2"

	"slotd/daemon/api"
	"slotd/internal/inert"
	"slotd/internal/wording"
)

// listedProblems is how many rejected records, and how many files, are printed.
const listedProblems = 10

func statusCommand() *cli.Command {
	return &cli.Command{
		Name:        "status",
		Usage:       "give the totals, the backlog, and what could not be read",
		Description: describe("", "slotd status", "slotd status --json | jq .rejections", "slotd status --check --max-lag 5m"),
		Flags:       append(checkFlags(), jsonFlag()),
		Before:      noArguments,
		Action: withClient(func(c *cli.Context, client *api.Client) error {
			if c.Bool("check") {
				return checkHealth(c, client)
			}
			for _, name := range []string{"max-lag", "timeout"} {
				if c.IsSet(name) {
					return usagef(c, "--%s goes with --check", name)
				}
			}
			status, err := client.Status(c.Context)
			if err != nil {
				return err
			}
			if c.Bool("json") {
				return printJSON(c.App.Writer, status)
			}
			return printStatus(c.App.Writer, status)
		}),
	}
}

func printStatus(w io.Writer, s api.Status) error {
	t := newTable("", "")
	t.add("Daemon", fmt.Sprintf("%s, pid %d, up %s", s.State, s.PID, time.Since(s.Started).Round(time.Second)))
	t.add("State", s.Dir)
	for _, folder := range s.Folders {
		t.add("Watching", folder)
	}
	if s.Metrics != "" {
		t.add("Metrics", "http://"+s.Metrics+"/metrics")
	}
	t.add("Stored", stored(s))
	t.add("Rate", fmt.Sprintf("%s utterances a second", humanize.CommafWithDigits(s.Rate, 1)))
	t.add("Backlog", backlog(s))
	if r := s.Regrouped; !r.Time.IsZero() {
		t.add("Regrouped", fmt.Sprintf("%s ago, in %.1f s", time.Since(r.Time).Round(time.Second), r.Seconds))
	}
	for _, v := range s.Vectors {
		t.add("Vectors", describeVectors(v))
	}
	for _, task := range s.Tasks {
		if task.Error == "" {
			t.add("Working", describeTask(task))
		}
	}
	if err := t.print(w); err != nil {
		return err
	}

	var rejected, unfinished, passed, notes []string
	for _, r := range s.Rejections[max(0, len(s.Rejections)-listedProblems):] {
		rejected = append(rejected, fmt.Sprintf("%s:%d: %s", r.File, r.Line, r.Reason))
	}
	for _, u := range s.Unfinished {
		unfinished = append(unfinished, fmt.Sprintf("%s:%d", u.File, u.Line))
	}
	for _, p := range s.Passed {
		passed = append(passed, p.File+": "+p.Reason)
	}
	for _, n := range s.Notes {
		notes = append(notes, n.File+": "+n.Reason)
	}
	// These are not cut to the terminal: a path is for copying, and a reason comes last.
	_, problems := judge(s, usualMaxLag)
	_, err := io.WriteString(w, section("Problems", problems, len(problems))+
		section("Last rejected", rejected, int(s.Rejected))+
		section("Waiting for the rest of a line", unfinished, len(unfinished))+
		section("Passed over", passed, s.PassedOver)+
		section("Read, but check", notes, len(notes)))
	return err
}

func section(title string, lines []string, total int) string {
	if len(lines) == 0 {
		return ""
	}
	if lines = lines[:min(len(lines), listedProblems)]; total > len(lines) {
		title += fmt.Sprintf(" (%d of %s)", len(lines), number(total))
	}
	var out strings.Builder
	out.WriteString("\n" + title + ":\n")
	for _, line := range lines {
		out.WriteString("  " + inert.Line(line) + "\n")
	}
	return out.String()
}

func stored(s api.Status) string {
	text := fmt.Sprintf("%s in %s; %s rejected, %s replaced",
		counted(s.Utterances, "utterance"), counted(s.Calls, "call"), number(s.Rejected), number(s.Replaced))
	if s.Forgotten+s.LeftOut > 0 {
		text += fmt.Sprintf(", %s forgotten, %s left out", number(s.Forgotten), number(s.LeftOut))
	}
	return text
}

func backlog(s api.Status) string {
	if s.Backlog.Files == 0 {
		return "none"
	}
	return counted(s.Backlog.Files, "file") + ", " + humanize.Bytes(uint64(s.Backlog.Bytes))
}

func describeVectors(v api.Vectors) string {
	text := fmt.Sprintf("%s, %s × %d", v.Name, number(v.Words), v.Dimensions)
	if v.Graph {
		text += " with a graph"
	}
	if v.Fillers > 0 {
		text += fmt.Sprintf(", covers %s of %s", wording.Share(v.Coverage), counted(v.Fillers, "filler"))
	}
	if v.Pending > 0 {
		text += fmt.Sprintf(" (%s pending)", number(v.Pending))
	}
	return text
}

func describeTask(task api.Task) string {
	text := taskStage(task)
	switch {
	case task.Error != "":
		return text + ", failed: " + task.Error
	case task.Total > 0:
		return text + ", " + percent(task.Done, task.Total)
	}
	return text
}

func taskStage(task api.Task) string {
	if task.Stage == "" {
		return task.Name
	}
	return task.Name + ": " + task.Stage
}
