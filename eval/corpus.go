package eval

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"

	"slotd/speech"
)

// A Corpus is labelled calls.
type Corpus struct {
	labels []label
	calls  int
}

// A label is what the corpus's authors say of one turn.
type label struct {
	call     int    // counted from 0, in order of first appearance
	text     string // as in the file
	slots    []speech.SlotValue
	requests []string
}

// Read reads the labels of a JSON Lines file, a turn a line.
func Read(path string) (*Corpus, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	c, calls := &Corpus{}, map[string]int{}
	for decoder := json.NewDecoder(bufio.NewReader(file)); decoder.More(); {
		var record struct {
			Call, Text string
			Slots      []speech.SlotValue
			Requests   []string
		}
		if err := decoder.Decode(&record); err != nil {
			return nil, fmt.Errorf("%s: record %d: %w", path, len(c.labels)+1, err)
		}
		call, seen := calls[record.Call]
		if !seen || record.Call == "" {
			call, calls[record.Call] = c.calls, c.calls
			c.calls++
		}
		c.labels = append(c.labels, label{call, record.Text, record.Slots, record.Requests})
	}
	return c, nil
}

// An Induced is what a model made of a corpus's utterances.
type Induced struct {
	Ranking  []string             // the slots' names, best first
	Mentions [][]speech.SlotValue // of each utterance, in the corpus's order
}
