package botfile

import (
	"os"
	"path/filepath"
	"testing"

	"slotd/ontology/bot"
	"slotd/ontology/bot/internal/codec"
)

// fuzz checks that no file makes a parser or a merge panic, and that a merge that succeeds is complete.
func fuzz(f *testing.F, formatName string, seeds ...string) {
	format, err := formatNamed(formatName)
	if err != nil {
		f.Fatal(err)
	}
	for _, seed := range seeds {
		data, err := os.ReadFile(filepath.Join("testdata", seed))
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	additions := bot.Ontology{Slots: []bot.Slot{
		{Name: "drink", Values: []bot.Value{{Text: "assam", Synonyms: []string{"breakfast"}}, {Text: "oolong"}}},
		{Name: "milk", Values: []bot.Value{{Text: "oat"}}},
	}}
	path := filepath.Join("/bot", seeds[0])
	f.Fuzz(func(t *testing.T, data []byte) {
		file := codec.NewFile(path, data)
		if !format.Recognises(file) {
			return
		}
		first, err := newPlan(format, &codec.Project{Files: []*codec.File{file}}, additions, nil)
		if err != nil || len(first.Changes) == 0 {
			return
		}
		second, err := newPlan(format, &codec.Project{Files: []*codec.File{codec.NewFile(path, first.Changes[0].data)}}, additions, nil)
		if err != nil {
			t.Fatalf("%v after\n%s", err, first.Diff())
		}
		if len(second.Changes) > 0 {
			t.Fatalf("a second merge changes\n%s", second.Diff())
		}
	})
}

func FuzzRasa(f *testing.F) { fuzz(f, "rasa", "rasa/data/nlu.yml", "rasa/domain.yml") }
func FuzzSRGS(f *testing.F) { fuzz(f, "srgs", "srgs/tea.grxml") }
func FuzzDSTC(f *testing.F) { fuzz(f, "dstc", "dstc/tea.json") }
func FuzzJSON(f *testing.F) { fuzz(f, "json", "json/tea.json") }
func FuzzCSV(f *testing.F)  { fuzz(f, "csv", "csv/tea.csv", "wide/tea.csv") }

func FuzzLex(f *testing.F) {
	const locale = "lex/Tea/BotLocales/en_GB/"
	fuzz(f, "lex", locale+"SlotTypes/drink/SlotType.json", locale+"Intents/Order/Slots/Tea/Slot.json")
}

func FuzzDialogflowES(f *testing.F) {
	fuzz(f, "dialogflow-es", "dialogflow-es/entities/drink_entries_en.json", "dialogflow-es/entities/drink.json", "dialogflow-es/intents/order.json")
}

func FuzzDialogflowCX(f *testing.F) {
	const drink = "dialogflow-cx/entityTypes/drink/"
	fuzz(f, "dialogflow-cx", drink+"entities/en.json", drink+"drink.json", "dialogflow-cx/flows/Tea/pages/Order.json")
}
