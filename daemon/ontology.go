package daemon

import (
	"net/http"

	"slotd/daemon/api"
	"slotd/ontology"
)

// ontologyRoutes are those of the maintainer's loop. Each takes its question as JSON.
func (d *Daemon) ontologyRoutes() []route {
	return []route{
		{http.MethodPost, "gaps", d.ofEdition(func(e *edition, q ontology.GapsQuery) ontology.Gaps { return e.catalog.Gaps(q) })},
		{http.MethodPost, "overview", d.ofEdition(func(e *edition, q ontology.GapsQuery) ontology.Overview { return e.catalog.Overview(q) })},
		{http.MethodPost, "export", d.ofEdition(func(e *edition, q ontology.ExportQuery) ontology.Export { return e.catalog.Export(q) })},
		{http.MethodGet, "baseline", d.ofEdition(func(e *edition, _ struct{}) api.Baseline {
			return api.Baseline{Ontology: *e.book.Baseline(), Alignments: e.catalog.Alignments()}
		})},
		{http.MethodGet, "decisions", d.ofEdition(func(e *edition, _ struct{}) []api.Decided { return api.Log(e.book) })},
		{http.MethodPost, "decisions", d.handleDecide},
		{http.MethodPost, "changes", d.handleChanges},
	}
}

// ofEdition makes the handler of a question that the present edition answers.
func (d *Daemon) ofEdition[Q api.Question, A api.Answer](answer func(*edition, Q) A) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		p, question, err := d.asked[Q](r)
		if err != nil {
			return err
		}
		e, err := p.look(r.Context())
		if err != nil {
			return err
		}
		return reply(w, answer(e, question))
	}
}

// handleDecide answers once the decision shows.
func (d *Daemon) handleDecide(w http.ResponseWriter, r *http.Request) error {
	p, request, err := d.asked[ontology.Request](r)
	if err != nil {
		return err
	}
	decision, err := p.curator.decide(r.Context(), request)
	if err == nil && decision.Regroups() {
		err = p.curator.chore.await(r.Context(), p.curator.chore.goal())
	}
	if err != nil {
		return err
	}
	return reply(w, api.Log(p.curator.edition.Load().book)[decision.Number-1])
}

func (d *Daemon) handleChanges(w http.ResponseWriter, r *http.Request) error {
	p, q, err := d.asked[api.ChangesQuery](r)
	if err != nil {
		return err
	}
	changes, err := p.curator.changes(r.Context(), q.After, q.Wait)
	if err != nil {
		return err
	}
	return reply(w, changes)
}
