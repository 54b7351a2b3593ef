package api

import (
	"context"

	"slotd/index"
)

// UsualNeighbors is what an N of zero stands for.
const UsualNeighbors = 10

// A NeighborQuery asks for the N words nearest to each of Words.
type NeighborQuery struct {
	Words []string `json:"words"`
	N     int      `json:"n"`
	Exact bool     `json:"exact"` // scan, even if there is a graph
}

// Neighbors looks words up in the daemon's first vector set.
func (c *Client) Neighbors(ctx context.Context, q NeighborQuery) ([]index.Listing, error) {
	return c.post[[]index.Listing](ctx, "neighbors", q)
}
