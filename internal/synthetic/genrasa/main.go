// Command genrasa prints synthetic calls as the events of a Rasa bot that knows only its own lists.
// It makes the log of the walkthrough in docs/rasa.md:
//
//	go run ./internal/synthetic/genrasa testdata/rasa/bot > testdata/rasa/logs/events.jsonl
package main

import (
	"encoding/json"
	"log"
	"os"
	"slices"
	"strings"

	"slotd/internal/synthetic"
	"slotd/ontology/bot"
	"slotd/ontology/bot/botfile"
)

const calls = 60

type event struct {
	Sender string  `json:"sender_id"`
	Event  string  `json:"event"`
	Time   int64   `json:"timestamp"`
	Text   string  `json:"text"`
	Parse  reading `json:"parse_data,omitzero"`
}

type reading struct {
	Intent struct {
		Name string `json:"name"`
	} `json:"intent"`
	Entities []entity `json:"entities"`
}

type entity struct {
	Entity string `json:"entity"`
	Value  string `json:"value"`
}

func main() {
	known, err := botfile.Read(os.Args[1:]...)
	if err != nil {
		log.Fatal(err)
	}
	caller, out := synthetic.NewCaller(1), json.NewEncoder(os.Stdout)
	for range calls {
		for _, u := range caller.Call() {
			for _, e := range []event{
				{Sender: u.Call, Event: "bot", Time: u.Time.Unix() - 2, Text: u.Prompt},
				{Sender: u.Call, Event: "user", Time: u.Time.Unix(), Text: u.Text, Parse: understand(u.Text, known)},
			} {
				if err := out.Encode(e); err != nil {
					log.Fatal(err)
				}
			}
		}
	}
}

// understand stands in for the bot: it matches the lists, and guesses the intent from a few words.
func understand(text string, known bot.Ontology) reading {
	r := reading{Entities: []entity{}}
	says := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(" "+text+" ", " "+phrase+" ") })
	}
	for _, s := range known.Slots {
		for _, v := range s.Values {
			if says(v.Text) {
				r.Entities = append(r.Entities, entity{s.Name, v.Text})
			}
		}
	}
	switch {
	case len(r.Entities) > 0 || says("restaurant", "food", "place"):
		r.Intent.Name = "find_restaurant"
	case says("address", "phone", "hours"):
		r.Intent.Name = "ask_details"
	case says("bye", "goodbye", "thanks"):
		r.Intent.Name = "goodbye"
	default:
		r.Intent.Name = "nlu_fallback"
	}
	return r
}
