package main

import (
	"fmt"
	"os"
	"path/filepath"

	"slotd/ingest/format"
	"slotd/internal/must"
	"slotd/internal/synthetic"
	"slotd/speech"
)

// A layout is a way to write calls into files.
type layout struct {
	name, title string
	perFile     int // utterances, which are rounded up to whole calls
	reshape     func(*speech.Utterance)
}

var layouts = map[string]layout{
	"calls": {"calls", "Random call ids", 100_000, func(*speech.Utterance) {}},
	"bare":  {"bare", "No calls or ids", 100_000, func(u *speech.Utterance) { u.Call, u.ID = "", "" }},
	"ids":   {"ids", "Random ids and no calls", 100_000, func(u *speech.Utterance) { u.Call, u.ID = "", u.Call+"x"+u.ID }},
	"files": {"files", "A file for each call", 1, func(*speech.Utterance) {}},
}

// lines gives the next calls, until they have at least least utterances, and cuts them off at most.
func (l layout) lines(caller *synthetic.Caller, least, most int) (lines []byte, utterances int) {
	for utterances < min(least, most) {
		call := caller.Call()
		for _, u := range call[:min(len(call), most-utterances)] {
			l.reshape(&u)
			lines, utterances = format.AppendNative(lines, &u), utterances+1
		}
	}
	return lines, utterances
}

// folder gives a folder with so many utterances, which it makes only once.
func (l layout) folder(utterances int) string {
	folder := filepath.Join(*work, fmt.Sprintf("%s-%d", l.name, utterances))
	if _, err := os.Stat(folder); err == nil {
		for _, added := range must.Get(filepath.Glob(filepath.Join(folder, "added-*"))) {
			must.Do(os.Remove(added))
		}
		return folder
	}
	must.Do(os.MkdirAll(folder+".part", 0o755))
	caller := synthetic.NewCaller(1)
	for file := 0; utterances > 0; file++ {
		lines, n := l.lines(caller, l.perFile, utterances)
		must.Do(os.WriteFile(filepath.Join(folder+".part", fmt.Sprintf("%07d.jsonl", file)), lines, 0o644))
		utterances -= n
	}
	must.Do(os.Rename(folder+".part", folder))
	return folder
}

func folderBytes(folder string) (bytes int64) {
	for _, entry := range must.Get(os.ReadDir(folder)) {
		if info := must.Get(entry.Info()); info.Mode().IsRegular() {
			bytes += info.Size()
		}
	}
	return bytes
}
