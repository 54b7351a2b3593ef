package discover

import (
	"math"
	"strings"

	"gonum.org/v1/gonum/blas/gonum"

	"slotd/english"
)

// Vectors gives the vectors of words. It must be safe for use by many goroutines.
type Vectors interface {
	Dim() int
	// Vector gives a slice that is the caller's to change, or nil and false.
	Vector(phrase string) ([]float32, bool)
	Has(phrase string) bool
}

// A vector is a direction in the space of meanings. It is nil for a word that the vectors lack.
type vector []float32

var blas gonum.Implementation

func (v vector) dot(other vector) float64 {
	if v == nil || other == nil {
		return 0
	}
	return float64(blas.Sdot(len(v), v, 1, other, 1))
}

// plus adds weight times other to v, in place unless v is nil.
func (v vector) plus(weight float64, other vector) vector {
	if other == nil {
		return v
	}
	if v == nil {
		v = make(vector, len(other))
	}
	blas.Saxpy(len(v), float32(weight), other, 1, v, 1)
	return v
}

// unit scales v to length 1, in place.
func (v vector) unit() vector {
	square := v.dot(v)
	if square == 0 {
		return nil
	}
	blas.Sscal(len(v), float32(1/math.Sqrt(square)), v, 1)
	return v
}

// meanings gives vectors from which what all words share is taken away.
type meanings struct {
	vectors Vectors
	centre  vector

	title      vector // a direction that no word has
	titleShare float64
}

func newMeanings(vectors Vectors, titleShare float64) *meanings {
	m := &meanings{vectors: vectors, titleShare: titleShare}
	var sum vector
	n := 0
	for text := range english.CommonWords() {
		if v := m.of(text); v != nil {
			sum, n = sum.plus(1, v), n+1
		}
	}
	for i := range vectors.Dim() {
		m.title = append(m.title, float32(always.then(key(i)).then(0)>>63)-0.5)
	}
	m.title = m.title.unit()
	const fewest = 30 // with fewer, their mean is not the centre of the language
	if n >= fewest {
		m.centre = m.centre.plus(1/float64(n), sum)
	}
	return m
}

// of gives the meaning of a word or phrase.
func (m *meanings) of(phrase string) vector {
	var sum vector
	for text := range strings.FieldsSeq(phrase) {
		if english.IsFunctionWord(text) && text != phrase {
			continue
		}
		v, _ := m.vectors.Vector(text)
		if v := vector(v).unit(); sum == nil {
			sum = v
		} else {
			sum.plus(1, v)
		}
	}
	if sum = sum.unit(); sum == nil {
		return nil
	}
	return sum.plus(-1, m.centre).unit()
}

// ofLexeme is of, but the words of a name need not mean what they do elsewhere:
// "Dancing Queen" is less about dancing or queens than it is like other titles.
func (m *meanings) ofLexeme(x *lexeme) vector {
	const own = 8 // a word that is said this often means what callers mean by it
	switch x.form {
	case addressForm:
		return m.of("street address")
	case partyForm:
		return m.of("friends family")
	}
	v := m.of(x.text)
	if entry, listed := english.Lookup(x.text); v == nil || !x.isName() || listed && entry.Proper {
		return v
	}
	words, borrowed := 0, 0
	for _, t := range x.tokens {
		words += count(t.content())
		borrowed += count(t.content() && t.ordinary() && t.said < own)
	}
	if share := m.titleShare * ratio(borrowed, words); share > 0 {
		return vector(nil).plus(1-share, v).plus(share, m.title).unit()
	}
	return v
}
