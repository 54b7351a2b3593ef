package synthetic

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"slotd/speech"
)

const (
	phoneLines  = 16   // calls that are under way at once
	rareChance  = 0.15 // that an open gap takes a value from its long tail
	asideChance = 0.15 // that a turn strays from the script
)

// A Crowd is the traffic of a contact centre: five domains, calls that overlap,
// and a vocabulary that keeps growing. The same seed gives the same traffic.
type Crowd struct {
	caller  *Caller
	domains []*domain
	english []string
	lines   [phoneLines]speech.Call // the turns that are still to come
	clock   time.Time
}

// NewCrowd gives a Crowd that strays into English words, given commonest first.
func NewCrowd(seed uint64, english []string, start time.Time) *Crowd {
	c := &Crowd{caller: NewCaller(seed), domains: []*domain{restaurants(), trains(), hotels(), shop(), clinic()}, clock: start}
	c.caller.Novelty, c.caller.novel = rareChance, c.rareValue
	// A listed value is said only as a value, so that a search of the text counts its mentions.
	listed := make(map[string]bool)
	for _, d := range c.domains {
		for _, choices := range d.fillers {
			for choice := range strings.SplitSeq(choices, "|") {
				listed[choice] = true
			}
		}
	}
	c.english = slices.DeleteFunc(slices.Clone(english), func(word string) bool { return listed[word] })
	return c
}

// Next gives the next turn of any call. There is one each second.
func (c *Crowd) Next() speech.Utterance {
	random := c.caller.random
	line := &c.lines[random.IntN(phoneLines)]
	if len(*line) == 0 {
		c.caller.domain = c.domains[c.caller.favourite(len(c.domains))]
		*line = c.caller.Call()
	}
	u := (*line)[0]
	*line, c.clock = (*line)[1:], c.clock.Add(time.Second)
	if u.Time = c.clock; random.Float64() < asideChance {
		aside := c.caller.any([]string{"because my %s is %s", "sorry the %s was %s", "and maybe %s or %s", "you know like %s %s"})
		u.Text += " " + fmt.Sprintf(aside, c.englishWord(), c.englishWord())
	}
	return u
}

// rank draws from a tail without end, in which n draws find about n^⅔ different ranks.
func (c *Crowd) rank(median float64) uint64 {
	return uint64(min(median/3*(math.Pow(1-c.caller.random.Float64(), -2)-1), math.MaxInt64))
}

// rareValue gives an invented word, the same one for the same gap and rank.
func (c *Crowd) rareValue(gap string) string {
	return invent(rand.New(rand.NewPCG(xxhash.Sum64String(gap), c.rank(30))))
}

// englishWord gives an English word or, past the last of those, an invented one.
func (c *Crowd) englishWord() string {
	rank := c.rank(1000)
	if rank < uint64(len(c.english)) {
		return c.english[rank]
	}
	return invent(rand.New(rand.NewPCG(0, rank)))
}
