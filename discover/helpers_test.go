package discover

import (
	"context"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"slotd/index"
	"slotd/speech"
)

// All calls in these tests are synthetic.

var builtin = sync.OnceValue(func() *index.Set {
	set, err := index.Library{}.Load(context.Background(), index.Builtin, nil)
	if err != nil {
		panic(err)
	}
	return set
})

// A script makes up calls. Each line is "prompt > text". In both, "(a|b)" is a
// choice, and "{gap}" is one of the gap's fillers, the same throughout a call.
type script struct {
	lines   []string
	fillers map[string]string
}

var choices, gaps = regexp.MustCompile(`\([^()]*\)`), regexp.MustCompile(`\{\w+\}`)

func (s script) calls(n int) []speech.Call {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(list string) string {
		all := strings.Split(list, "|")
		return all[random.IntN(len(all))]
	}
	calls := make([]speech.Call, n)
	for i := range calls {
		said := map[string]string{}
		for _, line := range s.lines {
			line = choices.ReplaceAllStringFunc(line, func(list string) string { return pick(strings.Trim(list, "()")) })
			line = gaps.ReplaceAllStringFunc(line, func(gap string) string {
				if said[gap] == "" {
					said[gap] = pick(s.fillers[strings.Trim(gap, "{}")])
				}
				return said[gap]
			})
			prompt, text, _ := strings.Cut(line, ">")
			calls[i] = append(calls[i], speech.Utterance{Prompt: strings.TrimSpace(prompt), Text: strings.Join(strings.Fields(text), " ")})
		}
	}
	return calls
}

const (
	towns = "Lisbon|Madrid|Oslo|Dublin|Vienna|Prague|Naples|Hamburg|San Sebastian|Lyon|Porto|Krakow"
	days  = "tomorrow|Friday|next Monday|March 3rd|the 12th|June 9th|Sunday"
)

var coaches = script{
	[]string{
		"> (I need a coach|Find me a coach|I want to travel) (from {from} to {to}|from {from} to {to}|to {to} from {from}|).",
		"Where are you leaving from? > ({from}|From {from}|I am leaving from {from}).",
		"Where are you going? > ({to}|To {to}|I am going to {to}).",
		"On which day? > ({day}|On {day} please).",
		"How many passengers? > ({party}|{party} people|For {party} passengers).",
		"And how many bags? > ({bags}|We have {bags} bags|{bags} bags).",
		"There is a coach from {from} to {to} on {day} for {party} passengers with {bags} bags. > (What is the fare?|How much is it?|Can you tell me the fare?)",
		"It costs $40 in all. > (Does it have wifi?|Is there wifi?)",
		"Yes, there is wifi on board. Anything else? > (No thanks.|Perfect, goodbye.|Wonderful, thank you.|Lovely, that is all for today.)",
	},
	map[string]string{"from": towns, "to": towns, "day": days, "party": "2|3|4|five|six", "bags": "2|3|four|five"},
}

var diners = script{
	[]string{
		"> (i want|find me|show me|give me) a ({price}|{price}|moderately priced) (restaurant|place) (in the {area}|)",
		"what kind of food would you like? > ({food}|{food} food|i would like {food} food|how about {food} food)",
		"at what price? > ({price}|something {price})",
		"which area do you prefer? > (the {area}|in the {area} please|somewhere in the {area})",
		"lotus is a {price} place serving {food} food in the {area}. > (what is the address|can i have the address|address please)",
		"it is at 4 mill lane. > (what is the phone number|what is their telephone number|and the phone number)",
		"you can call them on [number]. > what are the opening hours",
		"they are open daily until late. > (thanks goodbye|thank you bye)",
	},
	map[string]string{
		"price": "cheap|expensive|moderate",
		"area":  "north|south|east|west|centre|centre|center",
		"food":  "thai|greek|italian|korean|lebanese|polish|mexican|turkish|north african|modern european",
	},
}

var (
	coachModel = sync.OnceValue(func() *Model { return mustLearn(coaches.calls(120)) })
	dinerModel = sync.OnceValue(func() *Model { return mustLearn(diners.calls(150)) })
)

func mustLearn(calls []speech.Call) *Model {
	m, err := Learn(context.Background(), calls, builtin(), Defaults())
	if err != nil {
		panic(err)
	}
	return m
}

// queries makes a call of each text.
func queries(texts ...string) []speech.Call {
	var calls []speech.Call
	for _, text := range texts {
		calls = append(calls, speech.Call{{Text: text}})
	}
	return calls
}

// filled gives the mentions of real slots in u, as "slot=value" with commas between them.
func filled(m *Model, u speech.Utterance) string {
	var found []string
	for _, mention := range m.NewTagger().Tag(nil, &u) {
		if slot := m.Slots()[mention.Slot]; slot.Real {
			found = append(found, slot.Name+"="+mention.Value)
		}
	}
	return strings.Join(found, ", ")
}

// checkFills checks what the model makes of each "prompt > text", or plain text.
func checkFills(t *testing.T, m *Model, cases map[string]string) {
	t.Helper()
	for line, want := range cases {
		u := speech.Utterance{Text: line}
		if prompt, text, ok := strings.Cut(line, " > "); ok {
			u = speech.Utterance{Prompt: prompt, Text: text}
		}
		if got := filled(m, u); got != want {
			t.Errorf("%q gives %q, want %q", line, got, want)
		}
	}
}

// mentionOf gives the mention of said in text. The test ends if there is none.
func mentionOf(t *testing.T, m *Model, text, said string) Mention {
	t.Helper()
	mentions := m.NewTagger().Tag(nil, &speech.Utterance{Text: text})
	i := slices.IndexFunc(mentions, func(m Mention) bool { return m.Said == said })
	if i < 0 {
		t.Fatalf("%q is not among the mentions of %q: %v", said, text, mentions)
	}
	return mentions[i]
}

func slotNamed(t *testing.T, m *Model, name string) Slot {
	t.Helper()
	i := slices.IndexFunc(m.Slots(), func(s Slot) bool { return s.Name == name })
	if i < 0 {
		t.Fatalf("no slot is named %q; the real ones are %v", name, realNames(m))
	}
	return m.Slots()[i]
}

func realNames(m *Model) []string {
	var names []string
	for _, slot := range m.Slots() {
		if slot.Real {
			names = append(names, slot.Name)
		}
	}
	slices.Sort(names)
	return names
}

// segmented cuts text into units as the model does.
func segmented(m *Model, text string) *sentence {
	var s sentence
	m.NewTagger().read(&s, text)
	return &s
}

// checkUnits checks that the model cuts each text, without its bars, at the bars.
func checkUnits(t *testing.T, m *Model, texts ...string) {
	t.Helper()
	for _, want := range texts {
		s := segmented(m, strings.ReplaceAll(want, "|", " "))
		var units []string
		for i := range s.units {
			units = append(units, s.written(i, i+1))
		}
		if got := strings.Join(units, "|"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
