package main

import (
	"math"

	"slotd/rank"
)

// pairSums holds the sums over a frame's fillers from which every reading of
// equation 2 is made. A pair is ordered, and only fillers with a vector count.
type pairSums struct {
	fillers, mentions float64
	pairs             float64 // of similarities, over pairs of different fillers
	mentionPairs      float64 // the same, with each pair counted for every two mentions
	sameFiller        float64 // pairs of mentions of one filler, whose similarity is 1
}

// A reading is a way to understand h, and a weight for it.
type reading struct {
	title     string
	coherence func(pairSums) float64
	alpha     float64
}

func asPrinted(s pairSums) float64 { return (s.pairs + s.fillers) / (s.fillers * s.fillers) }

func readings() []reading {
	alpha := rank.Defaults().Alpha
	return []reading{
		{"As printed", asPrinted, alpha},
		{"α = 0.5", asPrinted, 0.5},
		{"All mentions", func(s pairSums) float64 { return (s.mentionPairs + s.sameFiller) / (s.mentions * s.mentions) }, alpha},
		{"h in place of log h", func(s pairSums) float64 { return math.Exp(asPrinted(s)) }, alpha},
		{"The sum, not the mean", func(s pairSums) float64 { return s.pairs + s.fillers }, alpha},
		{"No filler with itself", func(s pairSums) float64 { return s.pairs / (s.fillers * s.fillers) }, alpha},
		{"All mentions, no filler with itself", func(s pairSums) float64 { return s.mentionPairs / (s.mentions * s.mentions) }, alpha},
	}
}
