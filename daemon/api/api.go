// Package api is the daemon's socket: its messages, and a typed Client. It is
// JSON over HTTP on a Unix socket in the state folder.
package api

import (
	"fmt"
	"net/url"
	"strconv"
	"time"

	"slotd/index"
	"slotd/ingest"
	"slotd/model"
	"slotd/rank"
)

// Version begins every path. It changes when an old client could misread an answer.
const Version = "v1"

// MaxRequest is the most bytes that a request's body may have.
const MaxRequest = 32 << 20

// MaxFilled is the most utterances that one request may have tagged.
const MaxFilled = 100_000

// An Answer is the body of a successful response.
type Answer interface {
	Status | model.Ranking | model.Detail | []model.Mentions | []index.Listing | OntologyAnswer | UpkeepAnswer | struct{}
}

// The states of a daemon.
const (
	Starting = "starting" // opening its vectors; other requests wait
	Running  = "running"
	Paused   = "paused" // it cannot store, and keeps trying; queries work
)

// A Status is the answer of `status`.
type Status struct {
	Utterances int64   `json:"utterances"`
	Calls      int64   `json:"calls"`
	Rejected   int64   `json:"rejected"`
	Replaced   int64   `json:"replaced"`
	Forgotten  int64   `json:"forgotten"`
	LeftOut    int64   `json:"left_out"` // records that were ignored, or forgotten before they came
	Rate       float64 `json:"rate"`     // utterances a second, lately

	State   string    `json:"state"`
	PID     int       `json:"pid"`
	Started time.Time `json:"started"`
	Dir     string    `json:"dir"`
	Metrics string    `json:"metrics,omitempty"` // the TCP address of the metrics
	ingest.Status

	Rejections []Rejection `json:"rejections"` // the latest, oldest first
	Vectors    []Vectors   `json:"vectors"`
	Regrouped  Regrouping  `json:"regrouped,omitzero"`
	Tasks      []Task      `json:"tasks"`
}

// A Rejection is a record that could not be read.
type Rejection struct {
	File   string    `json:"file"`
	Line   int       `json:"line"`
	Reason string    `json:"reason"`
	Time   time.Time `json:"time"`
}

// Vectors describes a loaded vector set.
type Vectors struct {
	Name       string  `json:"name"`
	Words      int     `json:"words"`
	Dimensions int     `json:"dimensions"`
	Graph      bool    `json:"graph"`
	Fillers    int     `json:"fillers"`  // distinct, in the stored calls
	Coverage   float64 `json:"coverage"` // the share of those that have a vector
	Pending    int     `json:"pending"`  // fillers that wait for their exact neighbours
}

// A Regrouping says when the slots were last found afresh, and how long that took.
type Regrouping struct {
	Time    time.Time `json:"time"`
	Seconds float64   `json:"seconds"`
}

// HookTask is the name of the Task that runs the command of --on-change.
const HookTask = "on-change"

// A Task is long work in the background.
type Task struct {
	Name  string `json:"name"`
	Stage string `json:"stage"`
	Done  int64  `json:"done"`
	Total int64  `json:"total"`           // 0 if not known
	Error string `json:"error,omitempty"` // why it has stopped
}

// An Error is a request's failure, as the daemon words it.
type Error struct {
	Message string `json:"error"`
	Usage   bool   `json:"-"` // the request was at fault, not the daemon
}

func (e *Error) Error() string { return e.Message }

// A Query chooses a model. Its zero value is the default one, as the daemon was started.
type Query struct {
	Model     string
	Alpha     *float64
	Neighbors *int
	Clusters  *int
	Values    int  // the most to list for a slot; 0 means all
	Brief     bool // leave out of a ranking what model.Ranking.Brief does
}

// Over gives params with what the query changes.
func (q Query) Over(params rank.Params) rank.Params {
	if q.Alpha != nil {
		params.Alpha = *q.Alpha
	}
	if q.Neighbors != nil {
		params.N = *q.Neighbors
	}
	if q.Clusters != nil {
		params.K = *q.Clusters
	}
	return params
}

func (q Query) encode() url.Values {
	values := url.Values{"model": {q.Model}, "values": {strconv.Itoa(q.Values)}}
	encodeNumber(values, "alpha", q.Alpha)
	encodeNumber(values, "neighbors", q.Neighbors)
	encodeNumber(values, "clusters", q.Clusters)
	if q.Brief {
		values.Set("brief", "")
	}
	return values
}

func encodeNumber[T int | float64](values url.Values, key string, n *T) {
	if n != nil {
		values.Set(key, fmt.Sprint(*n))
	}
}

// ParseQuery reads the Query in a URL.
func ParseQuery(values url.Values) (Query, error) {
	var err error
	parseFloat := func(s string) (float64, error) { return strconv.ParseFloat(s, 64) }
	q := Query{
		Model:     values.Get("model"),
		Alpha:     parseNumber(values, "alpha", parseFloat, &err),
		Neighbors: parseNumber(values, "neighbors", strconv.Atoi, &err),
		Clusters:  parseNumber(values, "clusters", strconv.Atoi, &err),
		Brief:     values.Has("brief"),
	}
	if most := parseNumber(values, "values", strconv.Atoi, &err); most != nil {
		q.Values = *most
	}
	if q.Values < 0 && err == nil {
		err = &Error{fmt.Sprintf("values is %d, and must be 0 for all, or more", q.Values), true}
	}
	return q, err
}

// parseNumber gives nil for a key that is absent, and sets fault for one that is no number.
func parseNumber[T int | float64](values url.Values, key string, parse func(string) (T, error), fault *error) *T {
	if !values.Has(key) {
		return nil
	}
	n, err := parse(values.Get(key))
	if err != nil {
		*fault = &Error{fmt.Sprintf("%s must be a number, not %q", key, values.Get(key)), true}
	}
	return &n
}
