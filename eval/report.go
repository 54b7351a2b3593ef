package eval

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// A Report is the answer of `slotd eval`.
type Report struct {
	Size
	Development *Size        `json:"development,omitempty"` // the part that was searched
	Resamples   int          `json:"resamples"`
	Measures    []string     `json:"measures"` // in the order for a table
	Models      []Outcome    `json:"models"`
	Differences []Difference `json:"differences"`
}

// A Size is that of a corpus.
type Size struct {
	Utterances int `json:"utterances"`
	Calls      int `json:"calls"`
}

// Size counts the corpus's turns and calls.
func (c *Corpus) Size() Size { return Size{len(c.labels), c.calls} }

// An Outcome is how one model did.
type Outcome struct {
	Model string `json:"model"`
	Parameters
	Scores   map[string]Estimate `json:"scores"`
	Fillings []Filling           `json:"fillings,omitempty"` // with a mapping, best rank first
	Matches  []Match             `json:"matches,omitempty"`  // without one
	Trials   []Trial             `json:"trials,omitempty"`   // of the search
}

// Parameters holds those that a model uses, and no others.
type Parameters struct {
	Alpha *float64 `json:"alpha,omitempty"`
	N     int      `json:"neighbors,omitempty"`
	K     int      `json:"clusters,omitempty"`
}

// Settings writes the parameters for people: "α 0.2, N 100".
func (p Parameters) Settings() string {
	var parts []string
	if p.Alpha != nil {
		parts = append(parts, fmt.Sprint("α ", *p.Alpha))
	}
	if p.N > 0 {
		parts = append(parts, fmt.Sprint("N ", p.N))
	}
	if p.K > 0 {
		parts = append(parts, fmt.Sprint("K ", p.K))
	}
	return strings.Join(parts, ", ")
}

// A Trial is a model's AP on the development part.
type Trial struct {
	Parameters
	AP float64 `json:"AP"`
}

// A Difference is one model's scores less another's, with paired intervals.
type Difference struct {
	Model   string              `json:"model"`
	Against string              `json:"against"`
	Scores  map[string]Estimate `json:"scores"`
}

// samples gives each measure's value on the corpus and on the resamples.
func (r *run) samples() map[string]Sample {
	samples := map[string]Sample{}
	for measure, value := range r.score(r.ranking, nil) {
		sample := Sample{Value: value}
		if constant := measure == AP && r.mapper != nil && !r.reranks(); !constant {
			for _, scores := range r.scores {
				sample.Resampled = append(sample.Resampled, scores[measure])
			}
		}
		samples[measure] = sample
	}
	return samples
}

func report(c *Corpus, runs []*run, o Options) *Report {
	report, first := &Report{Size: c.Size(), Resamples: o.Resamples, Differences: []Difference{}}, runs[0].samples()
	if o.Search != nil {
		report.Development = new(o.Search.Development.Size())
	}
	for _, measure := range []string{Fill, Whole, Request, AP, APFHard, APFSoft} {
		if _, measured := first[measure]; measured {
			report.Measures = append(report.Measures, measure)
		}
	}
	for i, r := range runs {
		outcome, difference := r.outcome(), Difference{r.spec.Name, runs[0].spec.Name, map[string]Estimate{}}
		for measure, sample := range r.samples() {
			outcome.Scores[measure], difference.Scores[measure] = sample.Estimate(), sample.Minus(first[measure]).Estimate()
		}
		if report.Models = append(report.Models, outcome); i > 0 {
			report.Differences = append(report.Differences, difference)
		}
	}
	return report
}

// outcome has all but the scores.
func (r *run) outcome() Outcome {
	outcome := Outcome{Model: r.spec.Name, Parameters: r.parameters(), Scores: map[string]Estimate{}, Trials: r.trials}
	if r.mapper == nil {
		outcome.Matches = r.matcher.match(nil)
		return outcome
	}
	outcome.Fillings = r.mapper.fillings(r.ranking, nil)
	slices.SortStableFunc(outcome.Fillings, func(a, b Filling) int {
		return cmp.Compare(cmp.Or(a.Rank, math.MaxInt), cmp.Or(b.Rank, math.MaxInt))
	})
	return outcome
}
