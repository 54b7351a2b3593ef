package ontology

import (
	"slices"
	"strings"
	"unicode"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/text/unicode/norm"

	"slotd/english"
	"slotd/speech"
)

// A spelling is a value with all that spellings of it may differ in taken out:
// "Pan-Asian", "pan asian" and "panasian" have one, as have "barbeque" and "barbecue".
type spelling string

func spell(text string) spelling {
	var all strings.Builder
	for _, token := range speech.AppendTokens(nil, text) {
		all.WriteString(spellToken(token))
	}
	return spelling(all.String())
}

// hash lets a value be remembered without its words.
func (s spelling) hash() uint32 { return uint32(xxhash.Sum64String(string(s))) }

// longWord is the length from which a doubled letter no longer makes another word, as it does in "dessert".
const longWord = 8

// isPunctuation reports whether a token is a symbol that nobody says, as they do the "+" of "disney+".
func isPunctuation(token speech.Token) bool {
	return token.Kind == speech.Symbol && !strings.ContainsAny(token.Text, "&+#$£€%")
}

func spellToken(token speech.Token) string {
	switch {
	case token.Text == "&":
		return "and"
	case isPunctuation(token):
		return ""
	case token.Kind != speech.Word:
		return token.Text
	}
	letters := []rune(english.American(token.Text))
	if slices.ContainsFunc(letters, func(r rune) bool { return r > unicode.MaxASCII }) {
		letters = []rune(norm.NFD.String(string(letters)))
	}
	// Only the accents of European letters: in other scripts a mark makes another word.
	letters = slices.DeleteFunc(letters, func(r rune) bool { return r == '\'' || 0x300 <= r && r < 0x370 })
	word := string(letters)
	if n := len(word); n > 4 && word[n-1] == 's' && !strings.ContainsRune("sui", rune(word[n-2])) {
		word = word[:n-1]
	}
	if len(word) >= longWord-1 {
		word = strings.Replace(word, "que", "cue", 1)
	}
	if len(word) >= longWord {
		word = string(slices.Compact([]rune(word)))
	}
	return word
}

// plain gives text as a bot would match it: its words in lower case, without punctuation. It keeps its spelling.
func plain(text string) string {
	var room [8]speech.Token
	var words strings.Builder
	end := 0
	for _, token := range speech.AppendTokens(room[:0], text) {
		if isPunctuation(token) {
			continue
		}
		if words.Len() > 0 && token.Start > end {
			words.WriteByte(' ')
		}
		words.WriteString(token.Text)
		end = token.End
	}
	return words.String()
}

// transcribersMarks are what transcribers and recognisers write where there were no words.
var transcribersMarks = []string{
	"unintelligible", "inaudible", "indiscernible", "indistinct", "garbled", "crosstalk", "noise", "sil", "silence",
	"unk", "spn", "nsn", "cough", "coughing", "breathing", "laughter", "laughs", "static", "background",
}

// unsaid reports whether a value is a mask or a transcriber's mark, or has one in it.
func unsaid(value string) bool {
	if !strings.ContainsFunc(value, func(r rune) bool { return r < 'a' || r > 'z' }) { // as most values are one plain word
		return value == "" || slices.Contains(transcribersMarks, value)
	}
	var room [8]speech.Token
	tokens := speech.AppendTokens(room[:0], value)
	noise := func(t speech.Token) bool { return slices.Contains(transcribersMarks, t.Text) }
	switch {
	case slices.ContainsFunc(tokens, func(t speech.Token) bool {
		return t.Kind == speech.Mark || slices.Contains(transcribersMarks[:3], t.Text)
	}):
		return true
	default: // "white noise" and "static caravan" are things that callers want
		return !slices.ContainsFunc(tokens, func(t speech.Token) bool { return !noise(t) })
	}
}

// nameWords splits a slot's name: "toCity", "to_city" and "to.city" are all "to city".
func nameWords(name string) []string {
	var spaced []rune
	for i, r := range name {
		if unicode.IsUpper(r) && i > 0 && unicode.IsLower(spaced[len(spaced)-1]) {
			spaced = append(spaced, ' ')
		}
		spaced = append(spaced, r)
	}
	return strings.FieldsFunc(strings.ToLower(string(spaced)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
