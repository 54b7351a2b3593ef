package eval

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"slotd/ingest/format"
	"slotd/speech"
)

// largestCorpus bounds a labelled file, which is held in memory.
const largestCorpus = 1 << 30

// Read reads labelled files as one corpus. They are native input whose records
// also have "slots" and "requests". A bad record is an error, since leaving it
// out would change the figures.
func Read(paths ...string) (*Corpus, error) {
	r := reading{places: map[identity]int{}}
	for _, path := range paths {
		text, err := readText(path, largestCorpus)
		if err != nil {
			return nil, err
		}
		if err := r.addFile(path, text); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	for _, l := range r.labels {
		if len(l.slots)+len(l.requests) > 0 {
			unifyNames(r.labels)
			return newCorpus(r.utterances, r.labels), nil
		}
	}
	return nil, fmt.Errorf(`%s: no turn has labels, such as "slots": [{"slot": "food", "value": "thai"}] or "requests": ["phone"]`,
		strings.Join(paths, ", "))
}

// unifyNames gives each slot its commonest spelling, so that "Food " is no slot of its own.
func unifyNames(labels []label) {
	var names []*string
	for _, l := range labels {
		for i := range l.slots {
			names = append(names, &l.slots[i].Slot)
		}
		for i := range l.requests {
			names = append(names, &l.requests[i])
		}
	}
	counts, commonest := map[string]int{}, map[string]string{}
	for _, name := range names {
		counts[*name]++
	}
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		if best, seen := commonest[fold(name)]; !seen || counts[name] > counts[best] {
			commonest[fold(name)] = name
		}
	}
	for _, name := range names {
		*name = commonest[fold(*name)]
	}
}

// readText gives a file's text in UTF-8, with LF for every line ending.
func readText(path string, limit int64) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	tooBig := fmt.Errorf("%s is over the limit of %d MB", path, limit>>20)
	if info, err := file.Stat(); err == nil && info.Size() > limit {
		return "", tooBig
	}
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), limit+1))
	if int64(len(data)) > limit { // a pipe has no size
		return "", tooBig
	}
	return strings.ReplaceAll(strings.ReplaceAll(string(data), "\r\n", "\n"), "\r", "\n"), err
}

// A reading is a Corpus under way.
type reading struct {
	utterances []speech.Utterance
	labels     []label
	places     map[identity]int
}

// An identity is that of the store: a turn that is sent again replaces itself.
type identity struct{ call, path, id string }

func (r *reading) addFile(path, text string) error {
	reader, err := format.NewReader(strings.NewReader(text), format.Position{})
	if err != nil {
		return err
	}
	lines := strings.Split(text, "\n")
	for {
		record, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		l, err := labelOf(&record, lines[record.Line-1])
		if err != nil {
			return fmt.Errorf("line %d: %w", record.Line, err)
		}
		r.add(path, record.Utterance, l)
	}
}

func (r *reading) add(path string, u speech.Utterance, l label) {
	key := identity{call: u.Call, id: u.ID}
	if u.Call == "" {
		key.path = path
	}
	u.Call, u.ID = opaque(u.Call), opaque(u.ID)
	if at, sent := r.places[key]; sent && u.ID != "" {
		r.utterances[at], r.labels[at] = u, l
		return
	}
	r.places[key] = len(r.labels)
	r.utterances, r.labels = append(r.utterances, u), append(r.labels, l)
}

// opaque hides an id from the models, since some corpora's ids give labels away.
func opaque(id string) string {
	if id == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(id))
	return hex.EncodeToString(sum[:8])
}

var errLabelShape = errors.New(`a labelled turn is a JSON object, whose "slots" are like [{"slot": "food", "value": "thai"}] and whose "requests" are like ["phone"]`)

func labelOf(record *format.Record, line string) (label, error) {
	if record.Reason != "" {
		return label{}, errors.New(record.Reason)
	}
	var fields struct {
		Text  scalar
		Slots []struct {
			Slot  string
			Value *scalar
		}
		Requests []string
	}
	if json.Unmarshal([]byte(strings.Trim(line, "\ufeff\x00\x1a \t")), &fields) != nil {
		return label{}, errLabelShape
	}
	l := label{text: string(fields.Text), requests: fields.Requests}
	if l.text == "" {
		l.text = record.Utterance.Text
	}
	for _, s := range fields.Slots {
		if s.Slot == "" || s.Value == nil {
			return label{}, errLabelShape
		}
		l.slots = append(l.slots, speech.SlotValue{Slot: s.Slot, Value: string(*s.Value)})
	}
	return l, nil
}

// A scalar is a JSON string in normal form, or a number or truth value as written.
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	text := string(data)
	if strings.ContainsAny(text[:1], `"[{n`) {
		text = ""
		if err := json.Unmarshal(data, &text); err != nil {
			return err
		}
	}
	*s = scalar(norm.NFKC.String(text))
	return nil
}
