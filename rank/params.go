package rank

import "fmt"

// Params holds every setting of the papers' models.
type Params struct {
	// Alpha trades frequency (at 0) against coherence, in equation 1 of either paper.
	Alpha float64
	// N is how many neighbours describe a filler in NeiSim. With more, looser
	// relatives overlap, and each filler costs more memory.
	N int
	// K is how many word clusters the 2013 models make. With more, fewer
	// utterances look alike, and the eigenvectors take longer.
	K int
	// Links is how many nearest words each is joined to for spectral clustering.
	// With fewer the graph falls apart, and with more its clusters blur.
	Links int
	// Starts is how many times k-means is run, of which the tightest is kept.
	Starts int
	// Seed starts the random choices of the 2013 models.
	Seed uint64
}

// Defaults gives the 2014 paper's α and N. The 2013 paper does not give its K;
// this one was chosen on DSTC2's development part.
func Defaults() Params { return Params{Alpha: 0.2, N: 100, K: 10, Links: 10, Starts: 10, Seed: 1} }

// The largest N and K. Memory grows with N times the fillers, and with K times
// the vocabulary.
const (
	MaxN = 10_000
	MaxK = 200
)

// Validate names the first setting that is out of range.
func (p Params) Validate() error {
	switch {
	case !(p.Alpha >= 0 && p.Alpha <= 1): // written so that NaN fails
		return fmt.Errorf("alpha is %v, and must be from 0 to 1", p.Alpha)
	case p.N < 1 || p.N > MaxN:
		return fmt.Errorf("the number of neighbours is %d, and must be from 1 to %d", p.N, MaxN)
	case p.K < 1 || p.K > MaxK:
		return fmt.Errorf("the number of clusters is %d, and must be from 1 to %d", p.K, MaxK)
	case p.Links < 1 || p.Starts < 1:
		return fmt.Errorf("there are %d links and %d starts, and must be at least one of each", p.Links, p.Starts)
	}
	return nil
}
