package ontology

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"slotd/model"
	"slotd/ontology/bot"
	"slotd/speech"
)

func TestGapsAgainstABaseline(t *testing.T) {
	w := newWorld(t)
	before := w.slotOf("thai")
	w.say(4, wants("barbecue"))
	w.say(4, wants("pan asian"))
	w.say(5, wants("unintelligible"))
	w.say(3, wants("zorblese"), wants("zorblese"))
	w.say(2, wants("hungarian"), wants("hungarian"))
	w.load(cuisine("barbeque", "panasian", "martian"), list("budget", "cheap=affordable", "expensive"),
		bot.Slot{Name: "when", Informable: true, Type: bot.DateTime}, bot.Slot{Name: "addr", Requestable: true})

	if got := w.slotOf("thai"); got.Name != "Cuisine" || got.ID != before.ID || got.Status != model.Known {
		t.Errorf("%s %s has become %s %s, %s", before.ID, before.Name, got.ID, got.Name, got.Status)
	}
	w.expect(w.proposals(), "Cuisine:thai", "Cuisine:greek", "Cuisine:zorblese", "budget:moderate", w.slotOf("north").Name+":north",
		"Cuisine:barbeque=barbecue", "Cuisine:panasian=pan asian", w.slotOf("phone number").Name,
		"-:italian", "-:barbecue", "-:pan asian", "-affordable", "-unintelligible", "-hungarian", "-tomorrow", "-7 pm", "-address")
	gaps := w.Gaps(GapsQuery{Examples: true})
	if want := []Unsaid{{Slot: "Cuisine", Value: "martian"}}; !reflect.DeepEqual(gaps.Unsaid, want) {
		t.Errorf("unsaid: %v", gaps.Unsaid)
	}
	at := slices.IndexFunc(gaps.Values, func(v ValueGap) bool { return v.Value == "zorblese" })
	if got := gaps.Values[at]; got.Calls != 3 || !slices.Equal(got.Examples, []string{"i would like zorblese food"}) || !got.First.Equal(monday) {
		t.Errorf("%+v", got)
	}
	if !slices.IsSortedFunc(gaps.Values, func(a, b ValueGap) int { return int(b.Calls - a.Calls) }) {
		t.Errorf("not by calls: %v", gaps.Values)
	}
	seen := make(map[string]bool)
	firsts := slices.DeleteFunc(slices.Clone(gaps.Values), func(v ValueGap) bool { defer func() { seen[v.Slot] = true }(); return seen[v.Slot] })
	short := w.Gaps(GapsQuery{Examples: true, Values: 1})
	if !reflect.DeepEqual(short.Values, firsts) || short.Unlisted == 0 || short.Unlisted != len(gaps.Values)-len(firsts) {
		t.Errorf("one value a slot: %v and %d more, of %v", short.Values, short.Unlisted, gaps.Values)
	}
}

func TestKnownValuesSeedTheSearchForMore(t *testing.T) {
	w := newWorld(t)
	w.load(cuisine("thai", "greek", "spanish", "vietnamese", "lebanese", "portuguese"))
	for text, want := range map[string]bool{"i would like quietly food": true, "i would like restaurant food": false} {
		seeded := false
		for o := range openings(speech.AppendTokens(nil, text)) {
			seeded = seeded || o.after == "food" && w.layout.seeds.slot(o) != nil
		}
		if seeded != want {
			t.Errorf("%q: seeded is %v", text, seeded)
		}
	}
	if got := w.NewTagger()(nil, &speech.Utterance{Text: "i would like quietly food"}); !slices.Contains(got, speech.SlotValue{Slot: "Cuisine", Value: "quietly"}) {
		t.Errorf("tagged as %v", got)
	}
}

func TestCoverageIsTheShareOfMentions(t *testing.T) {
	w := newWorld(t)
	w.say(2, wants("hungarian"))
	w.load(cuisine())
	w.do(Request{Action: Accept, Slot: "cuisine", Values: []string{"thai"}})
	var all, known, accepted, rare float64
	for _, s := range w.Ranking(0).Slots {
		for _, v := range s.Values {
			n := float64(v.Count) * float64(count(!s.Minor))
			all, known, accepted = all+n, known+n*float64(count(v.Status == model.Known)), accepted+n*float64(count(v.Status == model.Accepted))
			rare += n * float64(count(v.Calls < LeastCalls && s.Type == "" && s.Kind == "informed" || s.Sensitive && s.Type == ""))
		}
	}
	got := w.Gaps(GapsQuery{}).Coverage
	near := func(a, b float64) bool { return math.Abs(a-b) < 0.005 }
	if got.Mentions != int64(all) || accepted == 0 || rare == 0 ||
		!near(got.Now, known/all) || !near(got.WithAccepted, (known+accepted)/all) || !near(got.WithProposals, 1-rare/all) {
		t.Errorf("got %+v; of %v mentions %v are known, %v accepted and %v rare", got, all, known, accepted, rare)
	}
}

func TestTheBotsOwnReadingDecidesWhatIsAGap(t *testing.T) {
	w := newWorld(t)
	read := func(food, as string) speech.Utterance {
		u := wants(food)
		u.Understood = &speech.Reading{Intent: "inform", Missed: as == "", Slots: []speech.SlotValue{{Slot: "cuisine", Value: as}}}
		u.NBest = []speech.Hypothesis{{Text: u.Text, Score: math.Log(3), Scored: true}, {Text: "i would like food", Score: 0, Scored: true}}
		return u
	}
	w.say(30, read("russian", "Russian"))
	w.say(30, read("cantonese", "chinese"))
	w.say(3, read("hungarian", ""))
	w.load(cuisine())
	w.expect(w.proposals(), "Cuisine:thai", "-russian", "-cantonese")
	if first := w.Gaps(GapsQuery{}).Values[0]; first.Value != "hungarian" || first.Missed != 3 || first.Confidence == nil || *first.Confidence != 0.75 {
		t.Errorf("the first gap is %+v", first)
	}
}

func TestTrendsAndSince(t *testing.T) {
	w := newWorld(t)
	friday := monday.AddDate(0, 0, -3)
	old, fresh := wants("russian"), wants("hungarian")
	old.Time = friday
	w.traffic(150, friday)
	w.say(40, old)
	w.say(25, fresh)
	w.load(cuisine("russian"))
	for value, want := range map[string]model.Direction{"russian": model.Falling, "hungarian": model.Rising, "italian": model.Steady} {
		values := w.slotOf(value).Values
		if got := values[slices.IndexFunc(values, func(v model.Value) bool { return v.Value == value })]; got.Trend.Direction != want {
			t.Errorf("%s: %+v", value, got.Activity)
		}
	}
	thai := func(g Gaps) int64 {
		return g.Values[slices.IndexFunc(g.Values, func(v ValueGap) bool { return v.Value == "thai" })].Calls
	}
	var want int64
	for _, call := range w.calls {
		want += int64(count(call[0].Time.After(friday.AddDate(0, 0, 1)) && slices.ContainsFunc(call, func(u speech.Utterance) bool { return strings.Contains(u.Text, "thai") })))
	}
	since := w.Gaps(GapsQuery{Since: monday})
	if thai(since) != want || thai(w.Gaps(GapsQuery{})) <= want || !slices.Contains(since.Unsaid, Unsaid{"Cuisine", "russian", friday}) {
		t.Errorf("since Monday, thai has %d calls, not %d; unsaid are %v", thai(since), want, since.Unsaid)
	}
}

func TestRolesGoToTheBotsOwnSlots(t *testing.T) {
	t.Parallel()
	cities := []string{"boston", "denver", "chicago"}
	findings := []*finding{mentioned(), mentioned()}
	for i, name := range []string{"city_to", "city_from"} {
		findings[i].Name, findings[i].mentions = name, 30
		for _, city := range cities {
			findings[i].values[city] = 10
		}
	}
	slotsOf := func(theirs ...bot.Slot) (names []string) {
		var slots []*slot
		for i := range theirs {
			slots = append(slots, &slot{bot: &theirs[i]})
		}
		for _, s := range (aligner{vectors(), findings}).align(slots) {
			names = append(names, s.bot.Name)
		}
		return names
	}
	for want, theirs := range map[string][]bot.Slot{
		"ToCity FromCity": {list("FromCity", cities...), list("ToCity", cities...)},
		"place place":     {list("place", cities...), list("drink", "tea", "coffee")},
		"where where":     {{Name: "where", Type: bot.Place}},
	} {
		if got := strings.Join(slotsOf(theirs...), " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestCountsCanBeTakenBack(t *testing.T) {
	w := newWorld(t)
	w.load(cuisine())
	removed, recount := w.layout.NewCounter(), w.layout.NewCounter()
	for i, call := range w.calls {
		if i%3 == 0 {
			removed.Add(speech.Piece{Turns: call}, -1)
		} else {
			recount.Add(speech.Piece{Turns: call}, +1)
		}
	}
	summary := func(counts Counts) (all [][2]int64) {
		for _, s := range w.WithCounts(counts).Ranking(0).Slots {
			all = append(all, [2]int64{s.Count, s.Calls})
			for _, v := range s.Values {
				all = append(all, [2]int64{v.Count, v.Calls})
			}
		}
		return all
	}
	if got, want := summary(w.Counts().With(removed)), summary(w.layout.NoCounts().With(recount)); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
