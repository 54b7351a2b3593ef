package daemon

import (
	"encoding/json"
	"errors"
	"net/http"

	"slotd/daemon/api"
)

type route struct {
	method, name string
	handle       handler
}

func (d *Daemon) routes() []route {
	return []route{
		{http.MethodGet, "status", d.handleStatus},
		{http.MethodPost, "sync", d.handleSync},
		{http.MethodGet, "slots", d.handleSlots},
		{http.MethodGet, "show", d.handleShow},
		{http.MethodPost, "fill", d.handleFill},
		{http.MethodGet, "dump", d.handleDump},
		{http.MethodPost, "forget", d.handleForget},
		{http.MethodPost, "compact", d.handleCompact},
		{http.MethodPost, "rebuild", d.handleRebuild},
		{http.MethodGet, "check", d.handleCheck},
		{http.MethodGet, "backup", d.handleBackup},
		{http.MethodPost, "neighbors", d.handleNeighbors},
		{http.MethodGet, "metrics", d.metricsHandler()},
	}
}

func (d *Daemon) handleStatus(w http.ResponseWriter, _ *http.Request) error {
	status, err := d.status()
	if err != nil {
		return err
	}
	return reply(w, status)
}

func (d *Daemon) handleSync(w http.ResponseWriter, r *http.Request) error {
	if err := d.sync(r.Context(), r.URL.Query().Has("stored")); err != nil {
		return err
	}
	return d.handleStatus(w, r)
}

// asked reads a request's question, for which an empty body stands for the zero value.
func (d *Daemon) asked[Q api.Question](r *http.Request) (p *pipeline, question Q, err error) {
	if r.ContentLength != 0 {
		decoder := json.NewDecoder(r.Body)
		decoder.DisallowUnknownFields()
		if err = decoder.Decode(&question); err == nil && decoder.More() {
			err = errors.New("something follows its JSON value")
		}
		if errors.As(err, new(*http.MaxBytesError)) {
			return nil, question, err
		} else if err != nil {
			return nil, question, &api.Error{Message: "the request is not understood: " + err.Error(), Usage: true}
		}
	}
	p, err = d.running(r.Context())
	return p, question, err
}

// queried gives a request's query, and the pipeline to ask.
func (d *Daemon) queried(r *http.Request) (*pipeline, api.Query, error) {
	q, err := api.ParseQuery(r.URL.Query())
	if err != nil {
		return nil, q, err
	}
	p, err := d.running(r.Context())
	return p, q, err
}

// query gives the result that a request asks about, and its query.
func (d *Daemon) query(r *http.Request) (result answerer, q api.Query, err error) {
	p, q, err := d.queried(r)
	if err == nil {
		result, err = p.result(r.Context(), q)
	}
	return result, q, err
}

func (d *Daemon) handleSlots(w http.ResponseWriter, r *http.Request) error {
	result, q, err := d.query(r)
	if err != nil {
		return err
	}
	ranking := result.Ranking(q.Values)
	if q.Brief {
		ranking = ranking.Brief()
	}
	return reply(w, ranking)
}

func (d *Daemon) handleShow(w http.ResponseWriter, r *http.Request) error {
	result, q, err := d.query(r)
	if err != nil {
		return err
	}
	detail, err := result.Show(r.URL.Query().Get("slot"), q.Values)
	if err != nil {
		return err
	}
	return reply(w, detail)
}

func (d *Daemon) handleDump(w http.ResponseWriter, r *http.Request) error {
	w.Header().Set("Content-Type", "application/jsonl")
	if err := dump(w, d.state.store.Utterances()); err != nil {
		if r.Context().Err() == nil {
			d.config.Log.Warn("dump failed", "error", err)
		}
		panic(http.ErrAbortHandler) // once the answer has begun, only a broken one can say that it failed
	}
	return nil
}
