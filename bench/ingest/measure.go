package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"slotd/daemon/api"
	"slotd/ingest/format"
	"slotd/internal/must"
	"slotd/internal/synthetic"
	"slotd/speech"
)

const (
	added      = 1000
	trials     = 21
	trialPause = 50 * time.Millisecond
	// idleWindow is how long the processor time of an idle daemon is watched.
	idleWindow = 30 * time.Second
)

func measureSize(l layout, utterances int) (c column) {
	folder := l.folder(utterances)
	input := folderBytes(folder)
	c.add("utterances stored", "%d", utterances)
	began, d := time.Now(), serve(folder)
	defer d.kill()
	d.awaitCount(utterances, 5*time.Millisecond)
	c.add("backlog, from the daemon's start", "%.0f a second", float64(utterances)/time.Since(began).Seconds())
	must.Get(d.Sync(background))
	c.add("memory after that", "%d MB", d.memory())
	state := folderBytes(d.dir)
	c.add("state, and its share of the JSON Lines", "%.1f MB, %.0f%%", float64(state)/1e6, 100*float64(state)/float64(input))

	want := d.mentions()
	must.Do(d.Stop(background))
	d.kill()
	c.add("restart, to the right neisim ranking", "%.0f ms", milliseconds(timed(func() {
		d.start()
		if d.awaitCount(utterances, time.Millisecond); d.mentions() != want {
			panic("the ranking has changed")
		}
	})))
	must.Get(d.Sync(background))

	d.addRepeatedly(&c, "1,000 more", l, added, false)
	d.addRepeatedly(&c, "the same amid regroupings", l, added, true)
	if l.name == "calls" {
		d.measureUpkeep(&c)
	}
	return c
}

// addRepeatedly times the dropping of files with n utterances: while the daemon has
// no other work or, if busy, while one sync after another has it scan and regroup.
func (d *daemon) addRepeatedly(c *column, name string, l layout, n int, busy bool) {
	ctx, cancel := context.WithCancel(background)
	defer cancel()
	go func() {
		for busy && ctx.Err() == nil {
			_, _ = d.Sync(ctx) // it is cancelled in the end
			time.Sleep(time.Millisecond)
		}
	}()
	stored := int(must.Get(d.Status(background)).Utterances)
	caller, times := synthetic.NewCaller(uint64(stored)+2), make([]time.Duration, trials)
	for i := range times {
		lines, _ := l.lines(caller, n, n)
		time.Sleep(trialPause)
		for !busy && len(must.Get(d.Status(background)).Tasks) > 0 {
			time.Sleep(trialPause)
		}
		times[i] = d.drop(fmt.Sprintf("added-%d-%d", stored, i), lines, stored+(i+1)*n)
	}
	slices.Sort(times)
	c.add(name+", median and worst", "%.1f ms, %.1f ms", milliseconds(times[trials/2]), milliseconds(times[trials-1]))
}

func (d *daemon) measureUpkeep(c *column) {
	must.Get(d.Sync(background))
	first := synthetic.NewCaller(1).Call()
	c.add("forget --call", "%.0f ms", milliseconds(timed(func() {
		if must.Get(d.Forget(background, api.Forget{Calls: []string{first[0].Call}})).Utterances != int64(len(first)) {
			panic("the call was not forgotten")
		}
	})))
	c.add("and then sync, which waits for its erasure", "%.0f ms", milliseconds(timed(func() { must.Get(d.Sync(background)) })))
	c.add("compact", "%.0f ms", milliseconds(timed(func() { must.Get(d.Compact(background)) })))
	c.add("check", "%.0f ms", milliseconds(timed(func() {
		if problems := must.Get(d.Check(background)).Problems; len(problems) > 0 {
			panic(problems[0])
		}
	})))
}

func measureIdle(files int) (c column) {
	folder := filepath.Join(*work, fmt.Sprintf("idle-%d", files))
	if _, err := os.Stat(folder); err != nil {
		must.Do(os.MkdirAll(folder+".part", 0o755))
		for i := range files {
			line := format.AppendNative(nil, &speech.Utterance{Call: fmt.Sprintf("c%x", i), ID: "1", Text: "a cheap restaurant"})
			must.Do(os.WriteFile(filepath.Join(folder+".part", fmt.Sprintf("%07d.jsonl", i)), line, 0o644))
		}
		must.Do(os.Rename(folder+".part", folder))
	}
	d := serve(layout{name: "idle"}.folder(files))
	defer d.kill()
	d.awaitCount(files, 100*time.Millisecond)
	c.add("old files", "%d", files)
	c.add("sync, which scans them all", "%.1f s", timed(func() { must.Get(d.Sync(background)) }).Seconds())
	before := d.cpu()
	time.Sleep(idleWindow)
	c.add("share of a core", "%.1f%%", 100*(d.cpu()-before).Seconds()/idleWindow.Seconds())
	c.add("memory", "%d MB", d.memory())

	const call = 8
	d.addRepeatedly(&c, "a new call", layouts["calls"], call, false)
	d.addRepeatedly(&c, "the same amid scans at full speed", layouts["calls"], call, true)
	return c
}

// measureWords streams calls in which every cuisine is a new word, as text and as a parser's filler.
func measureWords(utterances int) (c column) {
	const steps = 4
	for _, parsed := range []bool{false, true} {
		l := layout{reshape: func(*speech.Utterance) {}}
		caller := synthetic.NewCaller(1)
		if caller.Novelty = 1; parsed {
			l.reshape = func(u *speech.Utterance) {
				u.Parsed, u.Frames = true, []speech.Frame{{Name: "Food", Filler: u.Call + u.ID}}
			}
		}
		d := serve(layout{name: "words"}.folder(0))
		var memory []int
		for step := 1; step <= steps; step++ {
			lines, _ := l.lines(caller, utterances/steps, utterances/steps)
			must.Do(os.WriteFile(filepath.Join(d.folder, fmt.Sprintf("added-%d", step)), lines, 0o644))
			d.awaitCount(step*(utterances/steps), 50*time.Millisecond)
			must.Get(d.Sync(background))
			memory = append(memory, d.memory())
		}
		d.kill()
		c.add(fmt.Sprintf("MB after each %d utterances, parsed: %t", utterances/steps, parsed), "%v", memory)
	}
	return c
}
