package format

import (
	"cmp"
	"encoding/xml"
	"errors"
	"math"
	"strconv"
	"strings"

	"slotd/ingest/format/dialogue"
	"slotd/speech"
)

// An inCarDatum is a turn of the Cambridge in-car corpus.
type inCarDatum struct {
	Transcription string `xml:"transcription"`
	Act           string `xml:"uact"`
	Number        string `xml:"turnnum"`
	Prompt        string `xml:"lastsys"`
	Audio         string `xml:"rec"`
	Recognised    *struct {
		Hypotheses []struct {
			Text  string `xml:",chardata"`
			Score string `xml:"p,attr"`
		} `xml:"hyp"`
	} `xml:"asrhyps"`
}

// inCarCalls finds the calls, which have no ids: a new one begins where the turns' numbers do.
type inCarCalls struct {
	first, number int    // the present call's first turn in the log, and its last turn's number
	particular    string // what sets the call apart from another with the same words
}

func (c *inCarCalls) turn(datum *inCarDatum, attributes []xml.Attr, log *dialogue.Log) (turn dialogue.Turn) {
	for _, attribute := range attributes {
		if attribute.Name.Local == "turnnum" {
			datum.Number = cmp.Or(datum.Number, attribute.Value)
		}
	}
	number, _ := strconv.Atoi(strings.TrimSpace(datum.Number)) // a turn with none is a call of its own
	if number <= c.number || c.number == 0 {
		c.end(log)
		c.particular = strconv.Itoa(len(log.Turns)) + datum.Audio
	}
	c.number, turn.Prompt = number, datum.Prompt
	if log.Labelled {
		turn.Labels = dialogue.ParseActs(datum.Act)
	}
	if datum.Recognised == nil {
		turn.Text = unshout(datum.Transcription)
		return turn
	}
	var nbest []speech.Hypothesis
	for _, h := range datum.Recognised.Hypotheses {
		score, err := strconv.ParseFloat(strings.TrimSpace(h.Score), 64)
		if h.Score != "" && (err != nil || math.IsNaN(score) || math.IsInf(score, 0)) {
			turn.Fault = errors.New(`a hypothesis's "p" must be a finite number`)
		}
		nbest = append(nbest, speech.Hypothesis{Text: unshout(h.Text), Score: score, Scored: h.Score != ""})
	}
	turn.Hear(nbest)
	return turn
}

// end names the call whose turns are the log's last.
func (c *inCarCalls) end(log *dialogue.Log) {
	if c.number > 0 && c.first < len(log.Turns) {
		dialogue.NameRecording(log.Turns[c.first:], c.particular)
	}
	c.first = len(log.Turns)
}
