package api

import (
	"context"
	"encoding/json"
	"net/http"

	"slotd/ontology"
	"slotd/ontology/bot"
)

// A Question is the body of a request.
type Question interface {
	ontology.GapsQuery | ontology.ExportQuery | ontology.Request | ChangesQuery | Forget | NeighborQuery | struct{}
}

// An OntologyAnswer is an Answer about the ontology.
type OntologyAnswer interface {
	ontology.Gaps | ontology.Overview | ontology.Export | Baseline | Decided | []Decided | []ontology.Change
}

// A Baseline is the bot's ontology as last imported, and what became of its slots.
type Baseline struct {
	bot.Ontology
	Alignments []ontology.Alignment `json:"alignments"`
}

// A Decided is an entry of the log of decisions.
type Decided struct {
	ontology.Decision
	Summary string `json:"summary"`
	Undone  bool   `json:"undone,omitempty"`
}

// Log words a book's decisions, and leaves out what is only for the daemon.
func Log(book ontology.Book) []Decided {
	log := make([]Decided, len(book))
	for i, d := range book {
		log[i] = Decided{Decision: d, Summary: d.String()}
		log[i].Baseline, log[i].Hashes, log[i].Spared = nil, nil, nil
		if d.Action == ontology.Undo {
			log[d.Undoes-1].Undone = true
			log[i].Summary += " (" + log[d.Undoes-1].Summary + ")"
		}
	}
	return log
}

// A ChangesQuery asks for the changes after a number.
type ChangesQuery struct {
	After int  `json:"after"`
	Wait  bool `json:"wait"` // until there is one
}

// Gaps gives what callers say that the bot lacks.
func (c *Client) Gaps(ctx context.Context, q ontology.GapsQuery) (ontology.Gaps, error) {
	return c.post[ontology.Gaps](ctx, "gaps", q)
}

// Overview gives the whole ontology, with nothing in it that is withheld.
func (c *Client) Overview(ctx context.Context, q ontology.GapsQuery) (ontology.Overview, error) {
	return c.post[ontology.Overview](ctx, "overview", q)
}

// Export gives the baseline with what is to be added to it.
func (c *Client) Export(ctx context.Context, q ontology.ExportQuery) (ontology.Export, error) {
	return c.post[ontology.Export](ctx, "export", q)
}

// Baseline gives the bot's ontology as last imported. It has no slots if none was.
func (c *Client) Baseline(ctx context.Context) (Baseline, error) {
	return c.ask[Baseline](ctx, http.MethodGet, "baseline", nil, nil)
}

// Decide makes a decision, an import among them. It returns once that is stored and shows in every answer.
func (c *Client) Decide(ctx context.Context, request ontology.Request) (Decided, error) {
	return c.post[Decided](ctx, "decisions", request)
}

// Decisions gives the log, oldest first.
func (c *Client) Decisions(ctx context.Context) ([]Decided, error) {
	return c.ask[[]Decided](ctx, http.MethodGet, "decisions", nil, nil)
}

// Changes gives new slots, new values and surges, oldest first.
func (c *Client) Changes(ctx context.Context, q ChangesQuery) ([]ontology.Change, error) {
	return c.post[[]ontology.Change](ctx, "changes", q)
}

func (c *Client) post[A Answer, Q Question](ctx context.Context, route string, question Q) (answer A, err error) {
	body, err := json.Marshal(question)
	if err != nil {
		return answer, err
	}
	return c.ask[A](ctx, http.MethodPost, route, nil, body)
}
