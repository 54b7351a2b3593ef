package ontology

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"slotd/index"
	"slotd/ingest/scrub"
	"slotd/internal/must"
	"slotd/internal/synthetic"
	"slotd/model"
	"slotd/ontology/bot"
	"slotd/speech"
)

var (
	vectors    = sync.OnceValue(func() *index.Set { return must.Get(index.Library{}.Load(background, index.Builtin, nil)) })
	background = context.Background()
	monday     = time.Date(2027, 1, 1, 9, 0, 0, 0, time.UTC)
)

// A world does what a daemon does with some calls, but for storing them.
type world struct {
	*testing.T
	*Catalog
	calls     []speech.Call
	structure *model.Structure // nil when the calls have changed
	roster    Roster
	book      Book
	notices   []Notice
	caller    *synthetic.Caller
}

// newWorld starts with synthetic calls to a restaurant finder, all on one day.
func newWorld(t *testing.T) *world {
	t.Parallel()
	w := &world{T: t, caller: synthetic.NewCaller(1)}
	w.traffic(150, monday)
	w.regroup()
	return w
}

func (w *world) traffic(calls int, day time.Time) {
	for range calls {
		call := w.caller.Call()
		for i := range call {
			scrub.Utterance(&call[i])
			call[i].Time = day.Add(time.Duration(i) * time.Second)
		}
		w.calls, w.structure = append(w.calls, call), nil
	}
}

// say adds so many calls of the same turns.
func (w *world) say(calls int, turns ...speech.Utterance) {
	for range calls {
		call := speech.Call(slices.Clone(turns))
		for i := range call {
			if call[i].Call = fmt.Sprint("said", len(w.calls)); call[i].Time.IsZero() {
				call[i].Time = monday
			}
		}
		w.calls, w.structure = append(w.calls, call), nil
	}
}

func wants(food string) speech.Utterance {
	return speech.Utterance{Prompt: "What kind of food would you like?", Text: "i would like " + food + " food"}
}

func (w *world) regroup() {
	if w.structure == nil {
		w.structure = must.Get(model.Learn(background, model.InMemory(slices.Concat(w.calls...)), vectors(), nil))
	}
	var kept Names
	if w.Catalog != nil {
		if kept = w.Shown(); kept == nil {
			kept = w.kept
		}
	}
	layout := NewLayout(w.structure, vectors(), w.roster, kept, w.book)
	counter := layout.NewCounter()
	for _, call := range w.calls {
		counter.Add(speech.Piece{Turns: call}, +1)
	}
	w.roster, w.Catalog = layout.Roster(), NewCatalog(layout, layout.NoCounts().With(counter), w.book, kept)
}

// news regroups, and gives what is then announced as "kind slot value".
func (w *world) news() (lines []string) {
	w.regroup()
	for _, n := range w.News(w.notices, monday) {
		w.notices, lines = append(w.notices, n), append(lines, strings.TrimSpace(fmt.Sprint(n.Kind, " ", n.Slot, " ", n.Value)))
	}
	return lines
}

func (w *world) do(r Request) {
	w.Helper()
	d, err := w.Decide(r, monday)
	if err != nil {
		w.Fatalf("%+v: %v", r, err)
	}
	if w.book = w.book.With(d); d.Regroups() {
		w.regroup()
	} else {
		w.Catalog = w.WithBook(w.book, w.kept)
	}
}

func list(name string, values ...string) bot.Slot {
	s := bot.Slot{Name: name, Informable: true}
	for _, v := range values {
		forms := strings.Split(v, "=")
		s.Values = append(s.Values, bot.Value{Text: forms[0], Synonyms: forms[1:]})
	}
	return s
}

func (w *world) load(slots ...bot.Slot) {
	w.Helper()
	w.do(Request{Action: Import, Baseline: &bot.Ontology{Slots: slots}})
}

// cuisine is a bot's list that lacks thai, greek and several more.
func cuisine(more ...string) bot.Slot {
	return list("Cuisine", append([]string{"Italian", "chinese", "indian", "french", "japanese", "mexican", "korean", "turkish"}, more...)...)
}

// slotOf gives the slot in which a value has the most mentions.
func (w *world) slotOf(value string) model.Slot {
	w.Helper()
	var best model.Slot
	var most int64
	for _, s := range w.Ranking(0).Slots {
		for _, v := range s.Values {
			if v.Value == value && v.Count > most {
				best, most = s, v.Count
			}
		}
	}
	if most == 0 {
		w.Fatalf("no slot has %q", value)
	}
	return best
}

// proposals gives every gap as "slot:value", "slot:value=synonym" or, for a new slot, "slot".
func (w *world) proposals() (all []string) {
	gaps := w.Gaps(GapsQuery{})
	for _, s := range gaps.Slots {
		all, gaps.Values = append(all, s.Name), append(gaps.Values, s.Values...)
	}
	for _, v := range gaps.Values {
		all = append(all, v.Slot+":"+v.Value)
	}
	for _, s := range gaps.Synonyms {
		all = append(all, s.Slot+":"+s.Value+"="+s.Text)
	}
	return all
}

func flatten(o bot.Ontology) (all []string) {
	for _, s := range o.Slots {
		all = append(all, s.Name)
		for _, v := range s.Values {
			all = append(all, s.Name+":"+v.Text)
			for _, synonym := range v.Synonyms {
				all = append(all, s.Name+":"+v.Text+"="+synonym)
			}
		}
	}
	return all
}

// expect checks that a list has each item, and nothing that ends as an item after a "-" does.
func (w *world) expect(got []string, items ...string) {
	w.Helper()
	for _, item := range items {
		if unwanted, ok := strings.CutPrefix(item, "-"); ok {
			if slices.ContainsFunc(got, func(s string) bool { return strings.HasSuffix(s, unwanted) }) {
				w.Errorf("%q is in %q", unwanted, got)
			}
		} else if !slices.Contains(got, item) {
			w.Errorf("%q is not in %q", item, got)
		}
	}
}
