package kv

import (
	"encoding/json"
	"time"

	bolt "go.etcd.io/bbolt"
)

// Totals sums up the state.
type Totals struct {
	Version        uint64      `json:"version"` // rises with each commit that changes an utterance
	Utterances     int64       `json:"utterances"`
	Calls          int64       `json:"calls"`
	Rejected       int64       `json:"rejected"`
	Replaced       int64       `json:"replaced"`
	LeftOut        int64       `json:"left_out"`        // records that were ignored, or forgotten before they came
	Forgotten      int64       `json:"forgotten"`       // utterances that were stored and then forgotten
	ForgottenCalls int64       `json:"forgotten_calls"` // of which nothing was then left
	Rejections     []Rejection `json:"rejections"`      // the latest, oldest first

	// Horizon is the time before which nothing is stored any more.
	Horizon time.Time `json:"horizon,omitzero"`
	Sweep   Sweep     `json:"sweep,omitzero"`
	// Forgettings counts the transactions that forgot something. The text that
	// the first Erased of them removed has also left the file's free pages.
	Forgettings uint64 `json:"forgettings"`
	Erased      uint64 `json:"erased"`
}

// A Rejection is a record that could not be read.
type Rejection struct {
	Source uint64    `json:"source"`
	Number int       `json:"number"`
	File   string    `json:"file"`
	Line   int       `json:"line"`
	Reason string    `json:"reason"`
	Time   time.Time `json:"time"`
}

// Totals gives the totals as of the last commit.
func (s *Store) Totals() (totals Totals, err error) {
	err = s.view(func(tx *bolt.Tx) error {
		totals, err = readTotals(tx)
		return err
	})
	return totals, err
}

func readTotals(tx *bolt.Tx) (totals Totals, err error) {
	data, err := tableOf(tx, metaBucket).get(totalsKey)
	if data != nil && json.Unmarshal(data, &totals) != nil {
		err = damagedf("the totals cannot be read")
	}
	return totals, err
}

func writeTotals(tx *bolt.Tx, totals Totals) error {
	data, err := json.Marshal(totals)
	if err != nil {
		return err
	}
	return tableOf(tx, metaBucket).put(totalsKey, data)
}
