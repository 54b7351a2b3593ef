// Package synthetic makes up calls to a restaurant finder and other bots, for the
// demo, tests and benchmarks. No person said any of it.
package synthetic

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"slotd/ingest/format"
	"slotd/speech"
)

// A domain is one kind of bot, with what its callers say.
type domain struct {
	fillers  map[string]string // the choices for each {gap} of a sentence, commonest first
	open     []string          // the gaps that may take new words
	script   []step
	requests []request
}

// A step is a point of the dialogue: what the bot may say, and what a caller may answer.
type step struct {
	gap     string // the step is skipped once the caller has filled this
	chance  float64
	prompts []string
	answers []string
}

// A request is the ways to ask for something, and the bot's reply.
type request struct{ ways, reply string }

const hesitations = "||||um |uh |well "

var gaps = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\w+\}`) })

// A Caller makes one call after another, the same ones for the same seed.
type Caller struct {
	// Novelty is the chance that a cuisine is a word never heard before, so that the vocabulary keeps growing.
	Novelty float64
	// Craze, if set, is a cuisine that a third of the callers ask for.
	Craze string

	*domain
	novel  func(gap string) string // gives a word that the domain does not list
	random *rand.Rand
	clock  time.Time
	said   map[string]string // in this call
}

// NewCaller gives a Caller whose first call is on the first day of 2027.
func NewCaller(seed uint64) *Caller {
	c := &Caller{domain: restaurants(), random: rand.New(rand.NewPCG(seed, 0)), clock: time.Date(2027, 1, 1, 9, 0, 0, 0, time.UTC)}
	c.novel = func(string) string { return invent(c.random) }
	return c
}

// Call makes up the next call, with a random id.
func (c *Caller) Call() speech.Call {
	var call speech.Call
	id, taken := fmt.Sprintf("%016x", c.random.Uint64()), false
	c.said = make(map[string]string)
	for _, s := range c.script {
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
			request := c.requests[c.favourite(len(c.requests))]
			c.said["reply"] = request.reply
			return c.any(strings.Split(request.ways, "|"))
		case gap == "um":
			return c.any(strings.Split(hesitations, "|"))
		case gap == "reply" || c.said[gap] != "":
		case gap == "food" && c.Craze != "" && c.random.IntN(3) == 0:
			c.said[gap] = c.Craze
		case slices.Contains(c.open, gap) && c.random.Float64() < c.Novelty:
			c.said[gap] = c.novel(gap)
		default:
			choices := strings.Split(c.fillers[gap], "|")
			c.said[gap] = choices[c.favourite(len(choices))]
		}
		return c.said[gap]
	})
}

// favourite picks one of n, the early ones more often.
func (c *Caller) favourite(n int) int { return int(float64(n) * math.Pow(c.random.Float64(), 1.6)) }

func invent(random *rand.Rand) string {
	var word []byte
	for range 4 {
		word = append(word, "bdfgklmnprstvz"[random.IntN(14)], "aeiou"[random.IntN(5)])
	}
	return string(word)
}
