package cli_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"slotd/daemon/api"
	"slotd/internal/harness"
	"slotd/internal/shared"
	"slotd/model"
	"slotd/ontology"
	"slotd/ontology/bot"
	"slotd/ontology/bot/botfile"
	"slotd/speech"
)

// A realTurn is a line of a corpus. Its labels choose what a test hides and expects; the daemon never reads them.
type realTurn struct {
	ID     string             `json:"id"`
	Call   string             `json:"call"`
	Time   time.Time          `json:"time,omitzero"`
	Text   string             `json:"text"`
	Prompt string             `json:"prompt,omitempty"`
	NBest  json.RawMessage    `json:"nbest,omitempty"`
	Slots  []speech.SlotValue `json:"slots,omitempty"`
}

// realCalls reads a corpus's calls, in its order.
func realCalls(t testing.TB, name string) (calls [][]realTurn) {
	text, err := os.ReadFile(shared.Path(t, "corpora/"+name+".jsonl"))
	for line := range strings.Lines(string(text)) {
		var turn realTurn
		if err = json.Unmarshal([]byte(line), &turn); err != nil {
			break
		}
		if len(calls) == 0 || calls[len(calls)-1][0].Call != turn.Call {
			calls = append(calls, nil)
		}
		calls[len(calls)-1] = append(calls[len(calls)-1], turn)
	}
	if err != nil {
		t.Fatal(err)
	}
	return calls
}

// A feed writes calls to a user's folder, each with an id of its own and a synthetic time.
type feed struct {
	*harness.User
	calls int
}

func (f *feed) send(calls ...[]realTurn) {
	var text strings.Builder
	for _, call := range calls {
		f.calls++
		for i, turn := range call {
			turn.Call, turn.Slots = fmt.Sprint("call-", f.calls), nil
			turn.Time = time.Date(2026, 1, 1, 0, f.calls, i, 0, time.UTC)
			f.Check(json.NewEncoder(&text).Encode(turn))
		}
	}
	f.Write(fmt.Sprint(f.calls, ".jsonl"), text.String())
}

func realOntology(t *testing.T) bot.Ontology {
	o, err := botfile.Read(shared.Path(t, "formats/dstc2-pydial/ontology_dstc2.json"))
	if err != nil {
		t.Fatal(err)
	}
	return o
}

// gapsAgainst imports an ontology, and takes the import back so that the next is not read as a deletion.
func gapsAgainst(u *harness.User, o bot.Ontology) ontology.Gaps {
	client := api.NewClient(u.Dir)
	_, err := client.Decide(u.T.Context(), ontology.Request{Action: ontology.Import, Baseline: &o})
	u.Check(err)
	gaps, err := client.Gaps(u.T.Context(), ontology.GapsQuery{})
	u.Check(err)
	_, err = client.Decide(u.T.Context(), ontology.Request{Action: ontology.Undo})
	u.Check(err)
	return gaps
}

func TestRealGapsFindRemovedCuisines(t *testing.T) {
	for corpus, least := range map[string]struct{ found, early int }{"dstc2-manual": {9, 8}, "dstc2-asr": {7, 0}} {
		t.Run(corpus, func(t *testing.T) {
			calls, mentioned := realCalls(t, corpus), make(map[string]int)
			for _, call := range calls {
				said := make(map[string]bool)
				for _, turn := range call {
					for _, label := range turn.Slots {
						said[label.Value] = said[label.Value] || label.Slot == "food"
					}
				}
				for value, food := range said {
					if food && value != "dontcare" {
						mentioned[value]++
					}
				}
			}
			maps.DeleteFunc(mentioned, func(_ string, calls int) bool { return calls < 5 })
			cuisines := slices.Sorted(maps.Keys(mentioned))
			u := harness.New(t)
			(&feed{User: u}).send(calls...)
			u.Serve()
			u.Sync()
			// Callers say some of them another way than the ontology spells them.
			fold := strings.NewReplacer(" ", "", "que", "cue").Replace
			for seed := range uint64(5) {
				var removed, proposed []string
				for _, i := range rand.New(rand.NewPCG(seed, 0)).Perm(len(cuisines))[:10] {
					removed = append(removed, cuisines[i])
				}
				o := realOntology(t)
				food := &o.Slots[slices.IndexFunc(o.Slots, func(s bot.Slot) bool { return s.Name == "food" })]
				food.Values = slices.DeleteFunc(food.Values, func(v bot.Value) bool { return slices.Contains(removed, v.Text) })
				for _, gap := range gapsAgainst(u, o).Values {
					if gap.Slot == "food" {
						proposed = append(proposed, fold(gap.Value))
					}
				}
				among := func(proposed []string) []string {
					return slices.DeleteFunc(slices.Clone(removed), func(v string) bool { return slices.Contains(proposed, fold(v)) })
				}
				missed, late := among(proposed), among(proposed[:min(20, len(proposed))])
				t.Logf("seed %d: %d of 10 found among %d proposals, %d in the first twenty; missed %q", seed, 10-len(missed), len(proposed), 10-len(late), missed)
				if 10-len(missed) < least.found || 10-len(late) < least.early {
					t.Errorf("seed %d: removed %q, and proposed %q", seed, removed, proposed)
				}
			}

			o := realOntology(t)
			o.Slots = slices.DeleteFunc(o.Slots, func(s bot.Slot) bool { return s.Name == "area" })
			slots := slices.DeleteFunc(gapsAgainst(u, o).Slots, func(s ontology.SlotGap) bool { return len(s.Values) < 3 })
			if len(slots) == 0 || !slices.ContainsFunc(slots[0].Values, func(v ontology.ValueGap) bool { return v.Value == "north" }) {
				t.Errorf("with area removed, the new slots are %+v", slots)
			}
		})
	}
}

func TestRealSlotsKeepTheirIDs(t *testing.T) {
	calls, f := realCalls(t, "dstc2-asr"), &feed{User: harness.New(t)}
	f.Serve()
	var fifth map[string]string
	for batch := range 50 {
		f.send(calls[batch*len(calls)/50 : (batch+1)*len(calls)/50]...)
		f.Sync()
		homes, most := make(map[string]string), make(map[string]int64)
		for _, s := range f.JSON[model.Ranking]("slots").Slots {
			for _, v := range s.Values {
				if slices.Contains([]string{"chinese", "north", "cheap"}, v.Value) && v.Count > most[v.Value] {
					homes[v.Value], most[v.Value] = s.ID+" "+s.Name, v.Count
				}
			}
		}
		if batch == 4 {
			fifth = homes
			t.Log(homes)
		}
		if batch == 25 {
			f.Run("stop")
			f.Serve()
		}
		if batch >= 4 && (len(homes) != 3 || !maps.Equal(homes, fifth)) {
			t.Fatalf("after batch %d: %v; after the fifth: %v", batch+1, homes, fifth)
		}
	}
}

// slotEvents syncs, and gives the slots announced since it was last called.
func slotEvents(u *harness.User, after *int) []ontology.Change {
	u.Sync()
	changes, err := api.NewClient(u.Dir).Changes(u.T.Context(), api.ChangesQuery{After: *after})
	if u.Check(err); len(changes) > 0 {
		*after = changes[len(changes)-1].Number
	}
	return slices.DeleteFunc(changes, func(c ontology.Change) bool { return c.Kind != ontology.NewSlot })
}

func TestRealSteadyTrafficIsNoNews(t *testing.T) {
	calls, f, after := realCalls(t, "dstc2-asr"), &feed{User: harness.New(t)}, 0
	f.Serve()
	f.send(calls[:len(calls)-1000]...)
	slotEvents(f.User, &after)
	var events []ontology.Change
	for batch := range slices.Chunk(calls[len(calls)-1000:], 100) {
		f.send(batch...)
		events = append(events, slotEvents(f.User, &after)...)
	}
	if t.Logf("%d new slots", len(events)); len(events) > 2 {
		t.Errorf("%+v", events)
	}
}

func TestRealNewTopicIsAnnounced(t *testing.T) {
	restaurants, flights := realCalls(t, "dstc2-asr"), realCalls(t, "sgd-flights1")
	for name, copies := range map[string]int{"25 thousand": 1, "a million": 40} {
		t.Run(name, func(t *testing.T) {
			f, after := &feed{User: harness.New(t)}, 0
			for range copies {
				f.send(restaurants...)
			}
			f.Serve()
			slotEvents(f.User, &after)
			for n := 1; n <= 30; n++ {
				if f.send(append(slices.Clone(restaurants[9*n:9*n+9]), flights[n-1])...); n%10 != 0 {
					continue
				}
				for _, event := range slotEvents(f.User, &after) {
					city := func(v string) bool {
						return slices.Contains([]string{"chicago", "new york", "seattle", "los angeles", "atlanta", "las vegas", "san francisco"}, v)
					}
					if event.Type == "date" || slices.ContainsFunc(event.Values, city) {
						t.Logf("%s after %d calls, with %d utterances stored", event.Slot, n, f.Sync().Utterances)
						return
					}
				}
			}
			t.Error("no city or date slot was announced")
		})
	}
}
