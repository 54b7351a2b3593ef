package systems

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"slotd/ingest/format/dialogue"
	"slotd/ingest/format/when"
	"slotd/speech"
)

func isRasaTracker(o Object) bool {
	return o.Get("events").IsArray() && (o.Has("sender_id") || o.Get("events").Get("0.event").Exists())
}

// isRasaEvent knows an event as a broker, `rasa export` or a tracker store has it.
func isRasaEvent(o Object) bool {
	switch kind := o.Get("event"); {
	case kind.Type != gjson.String, o.Has("text") && kind.Str != "user" && kind.Str != "bot" && kind.Str != "agent":
		return false
	case o.Has("sender_id") || o.Has("parse_data"):
		return true
	default:
		return o.Get("timestamp").Type == gjson.Number && !o.Has("id") && !o.Has("time")
	}
}

func readRasaTracker(o Object, log *dialogue.Log) {
	first, call := len(log.Turns), Scalar(o.Get("sender_id"))
	log.Apart(func() {
		for event := range Each(o.Get("events")) {
			if takeRasaEvent(ObjectOf(event), call, log); len(log.Turns) > dialogue.MaxTurns {
				break
			}
		}
	})
	// Within one tracker, events that share an id are still different turns.
	seen := map[string]int{}
	for i := range log.Turns[first:] {
		turn := &log.Turns[first+i]
		if seen[turn.ID]++; turn.ID != "" && seen[turn.ID] > 1 {
			turn.ID += "#" + strconv.Itoa(seen[turn.ID])
		}
	}
}

func readRasaEvent(o Object, log *dialogue.Log) { takeRasaEvent(o, Scalar(o.Get("sender_id")), log) }

func takeRasaEvent(event Object, call string, log *dialogue.Log) {
	text := Scalar(event.Get("text"))
	switch event.Get("event").Str {
	case "bot":
		log.Agent(call, withoutSSML(text))
	case "session_started", "restart":
		log.Answer(call)
	case "user":
		switch {
		case strings.HasPrefix(text, "EXTERNAL: ") || event.Get("metadata").Get("is_external").Bool():
			// The server made it up, for a reminder or a trigger.
		case !event.Has("text") || strings.HasPrefix(strings.TrimSpace(text), "/"):
			log.Answer(call) // a button's payload
		default:
			log.Caller(rasaTurn(event, call, text))
		}
	}
}

// rasaTurn gives a turn the same id in a tracker as in a stream.
func rasaTurn(event Object, call, text string) (turn dialogue.Turn) {
	turn.Call, turn.Text, turn.ID = call, text, Scalar(event.Get("message_id"))
	turn.Time, turn.Fault = when.Parse(Scalar(event.Get("timestamp")), "")
	turn.Fault = cmp.Or(turn.Fault, mustBeText("text", event.Get("text")))
	if seconds, ok := number(event.Get("timestamp")); turn.ID == "" && ok && seconds != 0 {
		turn.ID = strconv.FormatFloat(seconds, 'f', -1, 64)
	}
	parse := ObjectOf(event.Get("parse_data"))
	if !parse.Has("intent") && !parse.Has("entities") {
		return turn
	}
	intent := Scalar(parse.Get("intent").Get("name"))
	turn.Understood = &speech.Reading{Intent: intent, Missed: intent == "nlu_fallback"}
	seen := map[speech.SlotValue]bool{} // two extractors may find the same entity
	for entity := range Each(parse.Get("entities")) {
		// Duckling's value for an interval is an object, beside which it gives the words.
		slot := speech.SlotValue{Slot: Scalar(entity.Get("entity")), Value: cmp.Or(Scalar(entity.Get("value")), Scalar(entity.Get("text")))}
		if slot.Slot != "" && slot.Value != "" && !seen[slot] && len(seen) <= mostMembers {
			turn.Understood.Slots, seen[slot] = append(turn.Understood.Slots, slot), true
		}
	}
	return turn
}
