package index

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"slotd/index/internal/hnsw"
	"slotd/index/internal/kernel"
	"slotd/internal/parallel"
)

const (
	// TargetRecall is the share of the true 100 nearest rows that a calibrated search finds.
	TargetRecall  = 0.98
	calibratedFor = 100
	// queriesPerKind is the size of each of the two samples: words, and means of two words.
	queriesPerKind = 400
)

// widths are those that calibration chooses from.
var widths = [...]float32{0.02, 0.03, 0.04, 0.05, 0.06, 0.07, 0.08, 0.09, 0.1, 0.12, 0.14, 0.17, 0.2, 0.25, 0.3, 0.4, 0.6, 1}

// A Calibration is how wide a graph's searches are, and what that was measured to give.
type Calibration struct {
	Phrases Setting `json:"phrases"` // for Nearest
	Vectors Setting `json:"vectors"` // for Search
}

// A Setting is a search width and its recall@100 against the exact scan. Recall
// is measured on words and on means of two words, and is the lower of the two.
type Setting struct {
	Width  float32 `json:"width"`
	Recall float64 `json:"recall"`
}

// Calibration gives the graph's calibration, if the set has a graph.
func (s *Set) Calibration() (Calibration, bool) {
	if g := s.graph.Load(); g != nil {
		return g.file.Meta.Calibration, true
	}
	return Calibration{}, false
}

// A trial is a sample of queries, with the right answers.
type trial struct {
	graph   *hnsw.Graph
	rows    [][]uint32
	queries [][]float32
	truth   [][]Neighbor
}

func (s *Set) calibrate(ctx context.Context, graph *hnsw.Graph, p Progress) (c Calibration, err error) {
	random, t := rand.New(rand.NewPCG(1, 2)), trial{graph: graph}
	for i := range 2 * queriesPerKind {
		rows, query := []uint32{random.Uint32N(uint32(s.Len())), random.Uint32N(uint32(s.Len()))}, make([]float32, s.Dim())
		if i < queriesPerKind || !s.mean(query, rows) { // two opposite vectors have no mean
			rows = rows[:1]
			s.mean(query, rows)
		}
		t.rows, t.queries = append(t.rows, rows), append(t.queries, query)
	}
	p.report(StageCalibrate, 0, 3)
	if t.truth, err = s.Exact(ctx, t.queries, calibratedFor); err != nil {
		return c, err
	}
	p.report(StageCalibrate, 1, 3)
	if c.Phrases, err = t.narrowest(ctx); err != nil {
		return c, err
	}
	p.report(StageCalibrate, 2, 3)
	clear(t.rows) // a bare vector has no rows to start from
	c.Vectors, err = t.narrowest(ctx)
	p.report(StageCalibrate, 3, 3)
	return c, err
}

// narrowest finds the least width that reaches the target by two standard errors,
// so that other queries than the sample's reach it too. If none does, the width
// is 0, which stands for the exact scan.
func (t *trial) narrowest(ctx context.Context) (Setting, error) {
	best := Setting{Recall: 1}
	for low, high := 0, len(widths); low < high; {
		middle := low + (high-low)/3 // wide searches are the slow ones to try
		recalls, err := t.recalls(ctx, widths[middle])
		if err != nil {
			return best, err
		}
		words, wordsError := meanAndError(recalls[:queriesPerKind])
		pairs, pairsError := meanAndError(recalls[queriesPerKind:])
		if min(words-2*wordsError, pairs-2*pairsError) >= TargetRecall {
			best, high = Setting{Width: widths[middle], Recall: math.Round(min(words, pairs)*1e4) / 1e4}, middle
		} else {
			low = middle + 1
		}
	}
	return best, nil
}

func (t *trial) recalls(ctx context.Context, width float32) ([]float64, error) {
	recalls := make([]float64, len(t.queries))
	return recalls, parallel.Jobs(ctx, len(t.queries), func(w *hnsw.Searcher, i int) {
		_ = w.Query.Set(t.queries[i]) // Exact accepted it
		truth := t.truth[i]
		found := w.Search(t.graph, t.rows[i], calibratedFor, width)
		// Counting by cosine lets a row stand for another that ties with it.
		right := slices.IndexFunc(found, func(m kernel.Match) bool { return m.Cosine() < truth[len(truth)-1].Similarity })
		if right < 0 {
			right = len(found)
		}
		recalls[i] = float64(right) / float64(len(truth))
	})
}

// meanAndError gives a sample's mean and the standard error of that mean.
func meanAndError(sample []float64) (mean, standardError float64) {
	mean, deviation := stat.MeanStdDev(sample, nil)
	return mean, stat.StdErr(deviation, float64(len(sample)))
}
