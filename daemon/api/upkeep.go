package api

import (
	"context"
	"io"
	"net/http"
	"time"
)

// An UpkeepAnswer is the answer to a request that looks after the state.
type UpkeepAnswer interface {
	Forgotten | Compacted | Checked | Rebuilt
}

// A Forget is the request of `forget`. It may have both calls and a time.
type Forget struct {
	Calls  []string  `json:"calls,omitempty"` // as in the files, or as stored
	Before time.Time `json:"before,omitzero"`
}

// Forgotten is the answer of `forget`.
type Forgotten struct {
	Utterances int64 `json:"utterances"`
	Calls      int64 `json:"calls"`   // of which nothing is left
	Unknown    int   `json:"unknown"` // calls that were named and had nothing stored
	Erased     bool  `json:"erased"`  // false: the text has yet to leave the file, which sync and stop wait for
}

// Compacted is the answer of `compact`: the bytes of the state's file.
type Compacted struct {
	Before int64 `json:"before"`
	After  int64 `json:"after"`
}

// Checked is the answer of `check`.
type Checked struct {
	Utterances int64    `json:"utterances"` // as recounted
	Calls      int64    `json:"calls"`
	Problems   []string `json:"problems"` // none if the state is sound
}

// Rebuilt is the answer of `rebuild`.
type Rebuilt struct {
	Utterances int64 `json:"utterances"`
	Calls      int64 `json:"calls"`
}

// Forget takes calls out of the state for good.
func (c *Client) Forget(ctx context.Context, request Forget) (Forgotten, error) {
	return c.post[Forgotten](ctx, "forget", request)
}

// Compact gives the state's free space back to the file system.
func (c *Client) Compact(ctx context.Context) (Compacted, error) {
	return c.ask[Compacted](ctx, http.MethodPost, "compact", nil, nil)
}

// Check verifies the state and recounts it.
func (c *Client) Check(ctx context.Context) (Checked, error) {
	return c.ask[Checked](ctx, http.MethodGet, "check", nil, nil)
}

// Rebuild derives all counts again from the stored utterances.
func (c *Client) Rebuild(ctx context.Context) (Rebuilt, error) {
	return c.ask[Rebuilt](ctx, http.MethodPost, "rebuild", nil, nil)
}

// Backup writes a copy of the state's file.
func (c *Client) Backup(ctx context.Context, to io.Writer) error {
	return c.download(ctx, "backup", to)
}
