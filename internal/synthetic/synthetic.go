// Package synthetic makes up calls to a restaurant finder, for the demo, tests
// and benchmarks. No person said any of it.
package synthetic

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"slotd/ingest/format"
	"slotd/speech"
)

// fillers gives the choices for each {gap} of a sentence, commonest first.
var fillers = map[string]string{
	"food": "italian|chinese|indian|thai|french|japanese|mexican|greek|korean|turkish|spanish|vietnamese|" +
		"lebanese|portuguese|ethiopian|moroccan|modern european|brazilian|persian|polish",
	"price": "cheap|expensive|moderate|affordable|inexpensive",
	"area":  "centre|north|south|east|west",
	"party": "two|four|three|six|five|eight|seven",
	"day":   "tomorrow|friday|saturday|tonight|sunday|next monday|thursday|tuesday",
	"time":  "7 pm|8 pm|6:30 pm|7:30 pm|noon|9 pm|half past six|1 pm",
	"name":  "Copper Kettle|Blue Lantern|Old Mill|Saffron House|Harbour Grill|Little Fig",
	"um":    "||||um |uh |well ",
}

// A step is a point of the dialogue: what the bot may say, and what a caller may answer.
type step struct {
	gap     string // the step is skipped once the caller has filled this
	chance  float64
	prompts []string
	answers []string
}

var script = []step{
	{"", 1, []string{"Hello, this is the restaurant finder. How can I help?"}, []string{
		"{um}i want a {price} restaurant", "{um}i am looking for {food} food in the {area}", "is there any {food} place in town",
		"find me a {price} {food} restaurant", "{um}i need somewhere to eat in the {area} of town", "hello i would like {food} food",
		"a {price} place in the {area} please", "{um}can you recommend a restaurant",
	}},
	{"food", 1, []string{"What kind of food would you like?", "Which cuisine do you prefer?"}, []string{
		"{um}{food}", "{food} food please", "{um}how about {food}", "i would like {food} food",
	}},
	{"area", 0.8, []string{"Which area of town do you have in mind?"}, []string{
		"{um}the {area}", "in the {area} please", "{area} part of town", "somewhere in the {area}",
	}},
	{"price", 0.7, []string{"What price range are you looking for?"}, []string{
		"{um}{price}", "something {price} please", "a {price} one", "it should be {price}",
	}},
	{"", 1, []string{"{name} serves {food} food in the {area}, and is {price}."}, []string{"{request}"}},
	{"", 0.5, []string{"{reply}"}, []string{"{request}"}},
	{"", 0.5, []string{"{reply}"}, []string{
		"book a table for {party} people {day}", "{um}can i reserve a table for {party} people at {time}", "i would like to book a table",
	}},
	{"party", -1, []string{"For how many people?"}, []string{"{party} people", "{um}{party}", "there are {party} of us"}},
	{"day", -1, []string{"On which day?"}, []string{"{day}", "{um}{day} please"}},
	{"time", -1, []string{"At what time?"}, []string{"at {time}", "{um}{time}", "around {time} please"}},
	{"", -1, []string{"Your table is booked for {party} people at {time} {day}. Which number can we reach you on?"}, []string{
		"it is 01632 960123", "call me on zero one six three two nine six zero four five six",
	}},
	{"", 1, []string{"{reply} Anything else?"}, []string{"thank you goodbye", "no that is all thanks", "{um}thanks bye"}},
}

var requests = []struct{ ways, reply string }{
	{"what is the address|can i have the address|could you give me their address", "The address is 12 Market Street."},
	{"what is the phone number|can i get their phone number|and the phone number please", "Their phone number is 01632 960789."},
	{"what are the opening hours|can you tell me their opening hours", "It is open daily from noon until late."},
}

var gaps = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\w+\}`) })

// A Caller makes one call after another, the same ones for the same seed.
type Caller struct {
	// Novelty is the chance that a cuisine is a word never heard before, so that the vocabulary keeps growing.
	Novelty float64
	// Craze, if set, is a cuisine that a third of the callers ask for.
	Craze string

	random *rand.Rand
	clock  time.Time
	said   map[string]string // in this call
}

// NewCaller gives a Caller whose first call is on the first day of 2027.
func NewCaller(seed uint64) *Caller {
	return &Caller{random: rand.New(rand.NewPCG(seed, 0)), clock: time.Date(2027, 1, 1, 9, 0, 0, 0, time.UTC)}
}

// Call makes up the next call, with a random id.
func (c *Caller) Call() speech.Call {
	var call speech.Call
	id, taken := fmt.Sprintf("%016x", c.random.Uint64()), false
	c.said = make(map[string]string)
	for _, s := range script {
		// A chance of -1 belongs to the last step that had one.
		if s.chance >= 0 {
			taken = c.random.Float64() < s.chance
		}
		if !taken || c.said[s.gap] != "" {
			continue
		}
		prompt := strings.TrimSpace(c.fill(c.any(s.prompts)))
		delete(c.said, "reply")
		c.clock = c.clock.Add(time.Duration(4+c.random.IntN(8)) * time.Second)
		call = append(call, speech.Utterance{
			Call: id, ID: strconv.Itoa(len(call) + 1), Time: c.clock, Prompt: prompt, Text: c.fill(c.any(s.answers)),
		})
	}
	return call
}

// Lines gives the next calls as native input, and how many utterances they have.
func (c *Caller) Lines(calls int) (lines []byte, utterances int) {
	for range calls {
		for _, u := range c.Call() {
			lines, utterances = format.AppendNative(lines, &u), utterances+1
		}
	}
	return lines, utterances
}

func (c *Caller) any(choices []string) string { return choices[c.random.IntN(len(choices))] }

func (c *Caller) fill(sentence string) string {
	return gaps().ReplaceAllStringFunc(sentence, func(gap string) string {
		switch gap = strings.Trim(gap, "{}"); {
		case gap == "request":
			request := requests[c.favourite(len(requests))]
			c.said["reply"] = request.reply
			return c.any(strings.Split(request.ways, "|"))
		case gap == "um":
			return c.any(strings.Split(fillers[gap], "|"))
		case gap == "reply" || c.said[gap] != "":
		case gap == "food" && c.Craze != "" && c.random.IntN(3) == 0:
			c.said[gap] = c.Craze
		case gap == "food" && c.random.Float64() < c.Novelty:
			c.said[gap] = c.newWord()
		default:
			choices := strings.Split(fillers[gap], "|")
			c.said[gap] = choices[c.favourite(len(choices))]
		}
		return c.said[gap]
	})
}

// favourite picks one of n, the early ones more often.
func (c *Caller) favourite(n int) int { return int(float64(n) * math.Pow(c.random.Float64(), 1.6)) }

func (c *Caller) newWord() string {
	var word []byte
	for range 4 {
		word = append(word, "bdfgklmnprstvz"[c.random.IntN(14)], "aeiou"[c.random.IntN(5)])
	}
	return string(word)
}
