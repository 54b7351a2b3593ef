package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/urfave/cli/v2"

	"slotd/daemon"
	"slotd/daemon/api"
	"slotd/ingest/format"
	"slotd/internal/inert"
	"slotd/rank"
	"slotd/speech"
)

// The demo's files, in its scratch folder.
const (
	demoCalls = "calls"
	demoBot   = "bot.json"
)

func demoCommand() *cli.Command {
	return &cli.Command{
		Name:      "demo",
		Usage:     "watch slots form and a gap turn up, on synthetic calls",
		ArgsUsage: "[FILE]",
		Description: describe("It runs a daemon of its own in a scratch folder, which it removes, and leaves your state and settings alone.\n"+
			"With a FILE it shows the slots of those calls forming instead.",
			"slotd demo", "slotd demo monday.jsonl"),
		Flags: []cli.Flag{&cli.DurationFlag{
			Name: "pause", Value: 2 * time.Second, Usage: "on a terminal, wait for `DURATION` after each step",
		}},
		Action: runDemo,
	}
}

// A demo is a daemon in a scratch folder, and the commands that a user would type at it.
type demo struct {
	ctx    context.Context
	pause  time.Duration
	client *api.Client
	err    error // the first; no step runs after it
}

func runDemo(c *cli.Context) error {
	// A closed terminal, or `slotd demo | head`, must not end the process before it has tidied up.
	signal.Ignore(syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(c.Context, syscall.SIGHUP)
	defer stop()
	d := &demo{ctx: ctx}
	if terminalWidth(c.App.Writer) != noLimit {
		d.pause = c.Duration("pause")
	}
	switch c.NArg() {
	case 0:
		return d.stage(d.playLoop)
	case 1:
		meter := newMeter()
		input, err := readFiles(c, meter, c.Args().First())
		if meter.close(); err != nil {
			return err
		}
		if noteSkipped(input); len(input.Utterances) == 0 {
			return fmt.Errorf("%s has no utterances", c.Args().First())
		}
		return d.stage(func() { d.playRanking(input.Utterances) })
	}
	return usagef(c, "give one file, or none")
}

// stage points this process at a scratch folder, and plays there.
func (d *demo) stage(play func()) (err error) {
	scratch, err := os.MkdirTemp("", "slotd-demo")
	if err != nil {
		return err
	}
	if scratch, err = filepath.Abs(scratch); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	dir := filepath.Join(scratch, "state")
	err = errors.Join(os.Mkdir(filepath.Join(scratch, demoCalls), 0o700), os.Chdir(scratch),
		os.Setenv(dirSetting().variable(), dir), os.Setenv(configVariable, os.DevNull))
	if err != nil {
		return err
	}

	ctx, stop := context.WithCancel(d.ctx)
	defer stop()
	ready, ended := make(chan struct{}), make(chan error, 1)
	go func() {
		ended <- daemon.Run(ctx, daemon.Config{
			Dir: dir, Folders: []string{demoCalls}, Params: rank.Defaults(),
			Log: slog.New(slog.DiscardHandler), Ready: func() { close(ready) },
		})
	}()
	d.printf("$ slotd serve %s/ &\n", demoCalls)
	select {
	case err := <-ended:
		return errors.Join(err, ctx.Err())
	case <-ready:
	}
	d.client = api.NewClient(dir)
	play()
	stop()
	return errors.Join(d.err, <-ended)
}

// do takes a step, unless one has failed.
func (d *demo) do(step func() error) {
	if d.err == nil {
		d.err = d.ctx.Err()
	}
	if d.err == nil {
		d.err = step()
	}
}

func (d *demo) printf(format string, args ...any) {
	d.do(func() error {
		_, err := fmt.Printf(format, args...)
		return err
	})
}

func (d *demo) say(text string) { d.printf("\n# %s\n", text) }

// run shows a command and runs it.
func (d *demo) run(args ...string) {
	typed := "slotd"
	for _, arg := range args {
		if !strings.HasPrefix(arg, "--") {
			arg = shellWords([]string{arg})
		}
		typed += " " + arg
	}
	d.printf("\n$ %s\n", inert.Line(typed))
	d.do(func() error { return execute(d.ctx, append([]string{"slotd"}, args...)) })
	d.do(func() error {
		select {
		case <-time.After(d.pause):
		case <-d.ctx.Done():
		}
		return d.ctx.Err()
	})
}

// arrive drops a file of calls into the watched folder, and waits until they count.
func (d *demo) arrive(name string, utterances []speech.Utterance) {
	var lines []byte
	for i := range utterances {
		lines = format.AppendNative(lines, &utterances[i])
	}
	d.do(func() error { return os.WriteFile(filepath.Join(demoCalls, name), lines, 0o600) })
	d.do(func() error {
		defer watchDaemon(d.ctx, d.client)()
		_, err := d.client.Sync(d.ctx)
		return err
	})
}
