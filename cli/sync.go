package cli

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"slotd/daemon/api"
)

func syncCommand() *cli.Command {
	return &cli.Command{
		Name:  "sync",
		Usage: "wait until the folders are stored and the models are current",
		Description: describe("After it, `slotd slots` equals `slotd induce` on the stored utterances.",
			"cp monday.jsonl calls/ && slotd sync && slotd slots"),
		Flags: []cli.Flag{
			jsonFlag(),
			&cli.BoolFlag{Name: "stored", Usage: "wait only until all is stored and counted, not for the slots to be regrouped", DisableDefaultText: true},
		},
		Before: noArguments,
		Action: withClient(func(c *cli.Context, client *api.Client) error {
			sync := client.Sync
			if c.Bool("stored") {
				sync = client.SyncStored
			}
			done := watchDaemon(c.Context, client)
			status, err := sync(c.Context)
			if done(); err != nil {
				return err
			}
			if c.Bool("json") {
				return printJSON(c.App.Writer, status)
			}
			summary := stored(status)
			if status.PassedOver > 0 {
				summary += "; " + counted(status.PassedOver, "file") + " passed over (see `slotd status`)"
			}
			_, err = fmt.Fprintln(c.App.Writer, summary)
			return err
		}),
	}
}

// watchDaemon shows on a terminal what the daemon is busy with, until done is called.
func watchDaemon(ctx context.Context, client *api.Client) (done func()) {
	ctx, cancel := context.WithCancel(ctx)
	meter := newMeter()
	go func() {
		var largest int64 // the backlog at its worst
		for meter.shown() {
			time.Sleep(meterPeriod / 2)
			status, err := client.Status(ctx)
			status.Tasks = slices.DeleteFunc(status.Tasks, func(t api.Task) bool { return t.Name == api.HookTask }) // nothing waits for it
			largest = max(largest, status.Backlog.Bytes)
			switch {
			case err != nil:
				return
			case status.Backlog.Files > 0 && status.State != api.Starting:
				meter.report("reading", largest-status.Backlog.Bytes, largest)
			case len(status.Tasks) > 0:
				task := status.Tasks[len(status.Tasks)-1]
				meter.report(taskStage(task), task.Done, task.Total)
			default:
				meter.report("ranking", 0, 0)
			}
		}
	}()
	return func() {
		cancel()
		meter.close()
	}
}
