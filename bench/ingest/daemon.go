package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"slotd/daemon/api"
	"slotd/internal/must"
)

var background = context.Background()

// A daemon is a running slotd.
type daemon struct {
	*api.Client
	dir, folder string
	process     *exec.Cmd
}

// serve starts a daemon on an empty state. It does not wait for it.
func serve(folder string) *daemon {
	dir := filepath.Join(*work, "state")
	must.Do(os.RemoveAll(dir))
	d := &daemon{Client: api.NewClient(dir), dir: dir, folder: folder}
	d.start()
	return d
}

func (d *daemon) start() {
	d.process = exec.Command(*binary, "serve", "--dir", d.dir, d.folder)
	must.Do(d.process.Start())
}

func (d *daemon) kill() {
	_ = d.process.Process.Kill() // it may have been stopped
	_ = d.process.Wait()
}

// awaitCount asks for the status until it has so many utterances.
func (d *daemon) awaitCount(utterances int, pause time.Duration) {
	for deadline := time.Now().Add(30 * time.Minute); ; time.Sleep(pause) {
		status, err := d.Status(background)
		if err == nil && status.Utterances == int64(utterances) {
			return
		}
		if status.Utterances > int64(utterances) || time.Now().After(deadline) {
			panic(fmt.Sprintf("%d utterances are stored, not %d (%v)", status.Utterances, utterances, err))
		}
	}
}

// mentions sums the counts in the neisim ranking.
func (d *daemon) mentions() (n int64) {
	for _, slot := range must.Get(d.Slots(background, api.Query{Model: "neisim", Values: 1})).Slots {
		n += slot.Count
	}
	return n
}

// drop moves a new file into the folder, and gives the time from then until status and slots have counted it.
func (d *daemon) drop(name string, lines []byte, total int) time.Duration {
	before, outside := d.mentions(), filepath.Join(*work, name)
	must.Do(os.WriteFile(outside, lines, 0o644))
	return timed(func() {
		must.Do(os.Rename(outside, filepath.Join(d.folder, name)))
		if d.awaitCount(total, 200*time.Microsecond); d.mentions() <= before {
			panic("slots has not counted what status has")
		}
	})
}

func (d *daemon) proc(name string) string {
	return string(must.Get(os.ReadFile(fmt.Sprintf("/proc/%d/%s", d.process.Process.Pid, name))))
}

// memory gives the anonymous resident memory, in MB.
func (d *daemon) memory() int {
	_, rest, _ := strings.Cut(d.proc("status"), "RssAnon:")
	return must.Get(strconv.Atoi(strings.Fields(rest)[0])) * 1024 / 1e6
}

// cpu gives the processor time used so far.
func (d *daemon) cpu() time.Duration {
	const user, system, tick = 11, 12, 10 * time.Millisecond
	_, rest, _ := strings.Cut(d.proc("stat"), ") ")
	fields := strings.Fields(rest)
	return time.Duration(must.Get(strconv.Atoi(fields[user]))+must.Get(strconv.Atoi(fields[system]))) * tick
}

func timed(work func()) time.Duration {
	began := time.Now()
	work()
	return time.Since(began)
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }
