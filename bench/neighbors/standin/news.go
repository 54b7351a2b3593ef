package main

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// The figures of GoogleNews-vectors-negative300.bin.
const (
	newsWords     = 3_000_000
	newsLowerCase = 186_034   // keys with neither a capital nor an underscore
	newsPhrases   = 2_070_978 // keys with an underscore
	newsBytes     = 3_644_258_522
	newsKeyBytes  = newsBytes - len("3000000 300\n") - newsWords*(1+4*300)
)

var (
	newsLacks = strings.Fields("a of and to . , ? 's centre theatre colour favourite neighbourhood")
	digitRun  = regexp.MustCompile(`[0-9]{2,}`)
)

// news has real vectors for its lower-case words, and mixed ones for capitalised words and phrases.
func news(m *mixer) standIn {
	spelt := make([]string, len(m.words))
	for row, word := range m.words {
		spelt[row] = digitRun.ReplaceAllStringFunc(strings.ReplaceAll(strings.ToLower(word), "_", "-"),
			func(digits string) string { return strings.Repeat("#", len(digits)) })
	}
	return standIn{newsWords, m.set.Dim(), func(yield func(string, []float32) bool) {
		used, bytesLeft := keys{}, newsKeyBytes
		emit := func(key string, vector []float32) {
			if used.claim(key) {
				bytesLeft -= len(key)
				yield(key, vector)
			}
		}
		for i := 0; len(used) < newsLowerCase; i++ {
			row := m.anyRow()
			if i < len(m.common) {
				row = m.common[i]
			}
			if !slices.Contains(newsLacks, spelt[row]) {
				emit(spelt[row], m.vectors[row])
			}
		}
		for len(used) < newsWords-newsPhrases {
			row := m.anyRow()
			if key := capitalised(spelt[row]); key != spelt[row] {
				emit([]string{key, strings.ToUpper(key), key + "s"}[m.IntN(3)], m.mix(row, m.near(row)))
			}
		}
		for len(used) < newsWords {
			first, left := m.anyRow(), newsWords-len(used)
			second := m.near(first)
			key := capitalised(spelt[first]) + "_" + capitalised(spelt[second])
			// Lengths are held near the mean that is left, and to it at the end, so that the file's size is exact.
			mean, leeway := bytesLeft/left, min(4, left/1000)
			if key = key[:min(len(key), mean+leeway)]; len(key) >= mean-leeway && strings.Contains(key, "_") && utf8.ValidString(key) {
				emit(key, m.mix(first, second))
			}
		}
	}}
}

// capitalised leaves a word that does not start with an ASCII letter as it is.
func capitalised(word string) string {
	if word[0] < 'a' || word[0] > 'z' {
		return word
	}
	return strings.ToUpper(word[:1]) + word[1:]
}
