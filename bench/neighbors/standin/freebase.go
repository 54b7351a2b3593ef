package main

import (
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/blas/blas32"
)

// The figures of knowledge-vectors-skipgram1000-en.bin.
const (
	freebaseWords   = 1_422_903
	freebaseDim     = 1000
	freebaseIDShare = 0.11 // keys that are /m/ ids and not /en/ names
	freebaseLength  = 0.997
	// freebaseCommon is how many common words are names of their own. It is a guess.
	freebaseCommon = 60_000
)

// freebase has real and mixed vectors, raised to 1,000 dimensions.
func freebase(m *mixer) standIn {
	return standIn{freebaseWords, freebaseDim, func(yield func(string, []float32) bool) {
		used, raise := keys{}, newRaiser(m)
		emit := func(key string, vector []float32) {
			if key = strings.ToLower(key); used.claim(key) {
				yield(key, raise(vector))
			}
		}
		for _, row := range m.common[:min(freebaseCommon, len(m.common))] {
			emit("/en/"+m.words[row], m.vectors[row])
		}
		for len(used) < freebaseWords {
			first := m.anyRow()
			second := m.near(first)
			key := "/en/" + m.words[first] + "_" + m.words[second]
			if m.Float64() < freebaseIDShare*freebaseWords/(freebaseWords-freebaseCommon) {
				key = "/m/0" + strconv.FormatUint(uint64(m.Uint32()), 32)
			}
			emit(key, m.mix(first, second))
		}
	}}
}

// newRaiser gives a sparse random projection, which roughly keeps cosines, plus
// noise in every dimension, so that the result does not lie in a subspace.
func newRaiser(m *mixer) func([]float32) []float32 {
	const noise = 0.3 // its length, against the vector's
	var terms [freebaseDim][4]int
	for i := range terms {
		for j := range terms[i] {
			terms[i][j] = m.IntN(m.set.Dim())
		}
	}
	raised := asVector(make([]float32, freebaseDim))
	return func(vector []float32) []float32 {
		for i, t := range &terms {
			raised.Data[i] = vector[t[0]] - vector[t[1]] + vector[t[2]] - vector[t[3]]
		}
		span := noise * blas32.Nrm2(raised) * float32(math.Sqrt(12.0/freebaseDim))
		for i := range raised.Data {
			raised.Data[i] += span * (m.Float32() - 0.5)
		}
		blas32.Scal(freebaseLength/blas32.Nrm2(raised), raised)
		return raised.Data
	}
}
