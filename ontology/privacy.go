package ontology

import (
	"slices"
	"strings"
	"sync"

	"slotd/discover"
	"slotd/english"
	"slotd/ontology/bot"
	"slotd/speech"
	"slotd/tally"
)

// LeastCalls is how many distinct calls must say a value before it is shown to anybody but the data's owner.
const LeastCalls = 3

// oftenPrivate reports whether a third or more of the calls gave something as personal data.
func oftenPrivate(use *tally.Use) bool {
	return use != nil && use.Private > 0 && 3*use.Private >= use.Calls
}

// A cue is some words that are about personal data, where one of the others
// stands within three words before, or just after. With no others they always are.
type cue struct{ words, before, after string }

var cues = []cue{
	{words: "pin password passcode surname birth birthday birthdate born dob ssn cvv cvc"},
	{words: "name names", before: "your my first last full family maiden middle whose under recipient recipient's patient's passenger's"},
	{words: "what", after: "name"},
	{words: "address street postcode zip postal email", before: "your my our home delivery billing shipping mailing"},
	{words: "account card customer member membership policy passport licence license security insurance patient", after: "number code id"},
	{words: "live", before: "you"},
	{words: "live", after: "at"},
	{words: "speaking calling", before: "who whom who's"},
}

// A cueFinder finds cues quickly, since it reads every prompt at each regrouping.
type cueFinder struct {
	byWord map[string][]wordCue
	starts [1 << 15]bool // by the first three letters of a word
}

type wordCue struct{ before, after []string }

func startOf(text string) int { return int(text[0]&31)<<10 | int(text[1]&31)<<5 | int(text[2]&31) }

var finder = sync.OnceValue(func() *cueFinder {
	f := &cueFinder{byWord: make(map[string][]wordCue)}
	for _, c := range cues {
		for word := range strings.FieldsSeq(c.words) {
			f.byWord[word] = append(f.byWord[word], wordCue{strings.Fields(c.before), strings.Fields(c.after)})
			f.starts[startOf(word)] = true
		}
	}
	return f
})

// personal reports whether a prompt asks for personal data, or a caller announces it.
func personal(text string) bool {
	f := finder()
	for at := 0; at+3 <= len(text); at++ {
		if (at == 0 || text[at-1] < 'A') && f.starts[startOf(text[at:])] && f.cueAt(text, at) {
			return true
		}
	}
	return false
}

func (f *cueFinder) cueAt(text string, at int) bool {
	const reach = 40 // bytes, which hold the words that matter on either side
	var room [reach / 2]speech.Token
	after := speech.AppendTokens(room[:0], text[at:min(len(text), at+reach/2)])
	if len(after) == 0 {
		return false
	}
	for _, c := range f.byWord[after[0].Text] {
		before := speech.AppendTokens(after[len(after):], text[max(0, at-reach):at])
		if len(c.before)+len(c.after) == 0 || len(after) > 1 && slices.Contains(c.after, after[1].Text) ||
			slices.ContainsFunc(before[max(0, len(before)-3):], func(t speech.Token) bool { return slices.Contains(c.before, t.Text) }) {
			return true
		}
	}
	return false
}

// Examples of each sort of name, to which vectors can compare others.
var sorts = []struct {
	sort     bot.Type
	examples string
}{
	{bot.Person, "mary susan jennifer emma sarah maria"},
	{bot.Person, "john david michael peter james robert"},
	{bot.Person, "smith johnson miller wilson garcia patel"},
	{bot.Place, "chicago boston denver seattle atlanta houston"},
	{bot.Place, "london paris berlin tokyo sydney madrid"},
	{bot.Place, "france japan brazil canada kenya india"},
	{bot.Place, "texas ohio oregon florida nevada maine"},
}

// sortOf says whether most of a finding's values are people's names, places or street addresses.
func sortOf(f *finding, vectors discover.Vectors) bot.Type {
	const looked = 30
	if f.OfName { // which the vectors often lack
		return bot.Person
	}
	values, votes := f.top(looked), make(map[bot.Type]int)
	for _, value := range values {
		sort := sortOfValue(value, vectors)
		if votes[sort]++; 2*votes[sort] > len(values) {
			return sort
		}
	}
	return ""
}

func sortOfValue(value string, vectors discover.Vectors) (sort bot.Type) {
	if words := strings.Fields(value); len(words) > 1 && english.IsStreetWord(words[len(words)-1]) {
		return bot.Address
	}
	best := 0.55 // unrelated words stay well under it
	for _, s := range sorts {
		if likeness := cosine(vectors, value, s.examples); likeness > best {
			sort, best = s.sort, likeness
		}
	}
	return sort
}

func personalType(t bot.Type) bool {
	return slices.Contains([]bot.Type{bot.Person, bot.Address, bot.Postcode, bot.Phone, bot.Email}, t)
}
