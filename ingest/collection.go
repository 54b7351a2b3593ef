package ingest

import (
	"maps"
	"os"
	"slices"
	"strconv"

	"slotd/ingest/format"
	"slotd/ingest/format/dialogue"
	"slotd/speech"
)

// A Collection is the utterances of some files, as a daemon would store them.
type Collection struct {
	Utterances []speech.Utterance
	Rejected   []Rejected
	Passed     []Passed
	Files      []File
	Stopped    bool // at ReadOptions.Most, perhaps before the end

	// These two are kept only if labels are asked for.
	Origins []Origin // of each utterance
	Apart   []Origin // of labels whose turn is in another file

	options ReadOptions
	records int   // read so far
	numbers []int // of each utterance's record
	places  map[Identity]int
	sums    map[string][]uint64 // by path
	files   map[inode]bool
	streams dialogue.Streams
}

// A Rejected is a record that could not be read.
type Rejected struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Reason string `json:"reason"`
}

// A File is one that was read, and how.
type File struct {
	Path string `json:"path"`
	format.Description
}

// An Origin is where a record lies, with its labels.
type Origin struct {
	File     string
	Line     int
	Call, ID string
	Labels   *dialogue.Labels
}

// ID gives the id of the i'th utterance or, if it has none, the number of its record.
func (c *Collection) ID(i int) string {
	if id := c.Utterances[i].ID; id != "" {
		return id
	}
	return strconv.Itoa(c.numbers[i])
}

// Holds reports whether path is one of the files that were read.
func (c *Collection) Holds(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && c.files[inodeOf(info)]
}

// makeRoom grows a full collection to what the bytes read so far promise. Growing step by step costs more than parsing.
func (c *Collection) makeRoom(done, total int64) {
	const least, boldest, margin = 1000, 64, 1.05
	n := len(c.Utterances)
	if n < least || n < cap(c.Utterances) {
		return
	}
	more := max(n/4, int(float64(n)*min(boldest, margin*float64(total)/float64(max(done, 1))))-n)
	c.Utterances = slices.Grow(c.Utterances, more)
	if more > n && len(c.places) > n/2 {
		places := make(map[Identity]int, n+more)
		maps.Copy(places, c.places)
		c.places = places
	}
}

func (c *Collection) add(path string, source uint64, record *format.Record) {
	if record.Reason != "" {
		c.Rejected = append(c.Rejected, Rejected{path, record.Line, record.Reason})
		return
	}
	u := &record.Utterance
	if c.options.Ignore.call(u.Call) {
		return
	}
	c.streams.Touch(u.Call)
	origin := Origin{path, record.Line, u.Call, u.ID, record.Labels}
	if record.Labels != nil && record.Labels.Apart {
		c.Apart = append(c.Apart, origin)
		return
	}
	if u.ID != "" {
		id := Identify(u, source, record.Number)
		if at, sent := c.places[id]; sent {
			if u.Time.IsZero() {
				u.Time = c.Utterances[at].Time
			}
			if c.Utterances[at] = *u; c.options.Input.Labelled {
				c.Origins[at] = origin
			}
			return
		}
		c.places[id] = len(c.Utterances)
	}
	if c.options.Input.Labelled {
		c.Origins = append(c.Origins, origin)
	}
	c.Utterances, c.numbers = append(c.Utterances, record.Utterance), append(c.numbers, record.Number)
}
