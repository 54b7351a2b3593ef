package model

import (
	"time"

	"slotd/speech"
)

// A Ranking is the answer of `slots` and `induce`.
type Ranking struct {
	Model string `json:"model"`
	Slots []Slot `json:"slots"` // best first
	// Dormant lists the slots that a daemon has shown and does not find at present.
	Dormant []Slot `json:"dormant,omitempty"`
	// Unlisted counts the slots that Brief has left out.
	Unlisted int `json:"unlisted,omitempty"`
}

// A Slot is one entry of a Ranking.
type Slot struct {
	Name     string  `json:"name"`
	Score    float64 `json:"score"`
	Count    int64   `json:"count"`
	Distinct int     `json:"distinct"` // values, whether listed or not

	// Only `discover` has these.
	Kind  string `json:"kind,omitempty"`  // informed or requested
	Type  string `json:"type,omitempty"`  // date, time and so on
	Minor bool   `json:"minor,omitempty"` // it lies past where the real slots end

	// Only a daemon's `discover` has these.
	ID        string `json:"id,omitempty"`
	Status    Status `json:"status,omitempty"`
	Sensitive bool   `json:"sensitive,omitempty"`
	*Activity

	Values []Value `json:"values"` // commonest first
}

// A Value is one value of a Slot.
type Value struct {
	Value  string `json:"value"`
	Count  int64  `json:"count"`
	Status Status `json:"status,omitempty"`
	*Activity
}

// A Status says where a slot or value stands with the maintainer.
type Status string

// The statuses.
const (
	New      Status = "new"   // the bot lacks it, and nobody has decided
	Known    Status = "known" // the bot has it
	Accepted Status = "accepted"
	Rejected Status = "rejected"
	Dormant  Status = "dormant"
)

// An Activity says how much a slot or value is said, and when, by event time.
type Activity struct {
	Calls int64     `json:"calls"` // distinct
	First time.Time `json:"first_seen,omitzero"`
	Last  time.Time `json:"last_seen,omitzero"`
	Trend Trend     `json:"trend"`
}

// A Trend compares the latest days with those before them.
type Trend struct {
	Direction Direction `json:"direction"`
	Recent    int64     `json:"recent"`   // calls in the latest days
	Expected  float64   `json:"expected"` // as many as there would be, had its share of all calls stayed the same
}

// A Direction is which way a Trend goes.
type Direction string

// The directions.
const (
	Unknown Direction = "unknown" // all calls are of one day
	Steady  Direction = "steady"
	Rising  Direction = "rising"
	Falling Direction = "falling"
)

// A Detail is the answer of `show`.
type Detail struct {
	Model string `json:"model"`
	Rank  int    `json:"rank"` // from 1; 0 for a dormant slot
	Of    int    `json:"of"`
	Slot
	Explanation
}

// An Explanation says why a slot has its score. Its evidence is counted in the sample that `discover` learnt from.
type Explanation struct {
	Formula  string     `json:"formula"`
	Terms    []Term     `json:"terms"`
	Contexts []Evidence `json:"contexts,omitempty"` // the words around its values, with "_" for the value
	Prompts  []Evidence `json:"prompts,omitempty"`  // that its values answer
	Frames   []Evidence `json:"frames,omitempty"`   // that its values evoke
	Variants []Variant  `json:"variants,omitempty"`
}

// A Term is one part of a score.
type Term struct {
	Name  string  `json:"name"`
	Value float64 `json:"value"`
	Adds  float64 `json:"adds"` // the terms' add up to the score
	Note  string  `json:"note,omitempty"`
}

// Evidence is something seen with a slot, and how often.
type Evidence struct {
	Text  string `json:"text"`
	Count int    `json:"count"`
}

// A Variant lists the other ways in which a value was said.
type Variant struct {
	Value string   `json:"value"`
	Forms []string `json:"forms"`
}

// Mentions is a line of `fill` or of `induce --mentions`.
type Mentions struct {
	ID    string             `json:"id"`
	Call  string             `json:"call,omitempty"`
	Text  string             `json:"text,omitempty"`
	Slots []speech.SlotValue `json:"slots"`
}
