package systems

import (
	"cmp"
	"errors"
	"iter"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"slotd/ingest/format/dialogue"
	"slotd/ingest/format/when"
	"slotd/speech"
)

// isDSTC2Log knows the log.json of a call in the second and third Dialog State Tracking Challenges.
func isDSTC2Log(o Object) bool {
	return o.Has("session-id") && o.Get("turns").IsArray() && !isDSTC2Labels(o)
}

func isDSTC2Labels(o Object) bool {
	if !o.Has("session-id") {
		return false
	}
	first := ObjectOf(o.Get("turns").Get("0"))
	return !first.Has("input") && (first.Has("transcription") || first.Has("semantics") || first.Has("goal-labels"))
}

// dstc2Turns yields each entry of "turns", with a turn that has its call and id.
func dstc2Turns(o Object) iter.Seq2[Object, dialogue.Turn] {
	return func(yield func(Object, dialogue.Turn) bool) {
		call, index := Scalar(o.Get("session-id")), 0
		for value := range OnePast(dialogue.MaxTurns, o.Get("turns")) {
			entry, turn := ObjectOf(value), dialogue.Turn{}
			turn.Call, turn.ID = call, call+"-"+cmp.Or(strings.TrimSuffix(Scalar(entry.Get("turn-index")), ".0"), strconv.Itoa(index))
			if index++; !yield(entry, turn) {
				return
			}
		}
	}
}

func readDSTC2Log(o Object, log *dialogue.Log) {
	began, fault := when.Parse(Scalar(o.Get("session-date"))+" "+Scalar(o.Get("session-time")), log.Order)
	for entry, turn := range dstc2Turns(o) {
		input := ObjectOf(entry.Get("input"))
		live := ObjectOf(input.Get("live"))
		if turn.Time, turn.Fault = began, fault; !live.Get("asr-hyps").IsArray() {
			turn.Fault = errors.New(`the turn has no "input.live.asr-hyps"`)
		}
		if seconds, _ := number(input.Get("start-time")); !began.IsZero() && seconds > 0 && seconds < 24*60*60 {
			turn.Time = began.Add(time.Duration(seconds * float64(time.Second)).Round(time.Millisecond))
		}
		turn.Prompt = Scalar(entry.Get("output").Get("transcript"))
		turn.Hear(hypotheses(live.Get("asr-hyps"), "asr-hyp", "score"))
		if best := live.Get("slu-hyps").Get("0.slu-hyp"); best.IsArray() {
			intent := Scalar(best.Get("0.act"))
			turn.Understood = &speech.Reading{Intent: intent, Missed: intent == "", Slots: dstc2Acts(best).Slots}
		}
		log.Add(turn)
	}
}

func readDSTC2Labels(o Object, log *dialogue.Log) {
	if !log.Labelled {
		log.Refuse("holds the labels of a DSTC2 call, whose speech is in the log.json beside it")
		return
	}
	for entry, turn := range dstc2Turns(o) {
		turn.Labels = dstc2Acts(entry.Get("semantics").Get("json"))
		if acts := entry.Get("semantics").Get("cam"); acts.Exists() {
			turn.Labels = dialogue.ParseActs(Scalar(acts)) // which also has the type and the task
		}
		turn.Labels.Apart = true
		log.Add(turn)
	}
}

func dstc2Acts(acts gjson.Result) *dialogue.Labels {
	labels := &dialogue.Labels{}
	for act := range OnePast(mostMembers, acts) {
		kind := act.Get("act").Str
		for pair := range OnePast(mostMembers, act.Get("slots")) {
			if slot, value := Scalar(pair.Get("0")), Scalar(pair.Get("1")); kind == "request" {
				labels.Requests = append(labels.Requests, value)
			} else {
				labels.Give(slot, value)
			}
		}
	}
	return labels
}
