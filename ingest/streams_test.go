package ingest_test

import (
	"fmt"
	"maps"
	"testing"

	"slotd/ingest"
	"slotd/internal/must"
	"slotd/speech"
)

const lexCall = "+441632960123"

// lexEntry gives that call's nth exchange. The first is the bot's welcome, which answers no words.
func lexEntry(n int) string {
	said := fmt.Sprintf(`"inputTranscript":"answer %d"`, n)
	if n == 0 {
		said = `"responseReason":"StartOfConversationResponse"`
	}
	return fmt.Sprintf(`{"sessionId":%q,"requestId":"r%d","timestamp":"2024-03-15T10:30:0%[2]dZ",%s,"messages":[{"content":"question %d"}]}`+"\n", lexCall, n, said, n+1)
}

func prompts(utterances []speech.Utterance) map[string]string {
	byText := map[string]string{}
	for _, u := range utterances {
		byText[u.Text] = u.Prompt
	}
	return byText
}

func TestALexCallIsSpreadOverTheFilesOfItsStreams(t *testing.T) {
	want := map[string]string{"answer 1": "question 1", "answer 2": "question 2", "answer 3": "question 3", "answer 4": "question 4"}
	for _, order := range [][]int{{0, 1, 2, 3, 4}, {4, 3, 2, 1, 0}, {1, 3, 0, 4, 2}} {
		t.Run(fmt.Sprint(order), func(t *testing.T) {
			upAndDown(t, func(r *rig) {
				for _, n := range order {
					r.append([]string{"welcomes", "odd", "even", "odd", "even"}[n], lexEntry(n))
					r.sync()
				}
				once := must.Get(ingest.ReadFiles(t.Context(), []string{r.dir}, ingest.ReadOptions{}))
				if got := prompts(r.utterances()); !maps.Equal(got, want) || !maps.Equal(prompts(once.Utterances), want) {
					r.Errorf("stored %q, and read once %q", got, prompts(once.Utterances))
				}
				r.replace("odd", lexEntry(1)+"\n"+lexEntry(3))
				if r.sync(); !maps.Equal(prompts(r.utterances()), want) {
					r.Errorf("saved again: %q", prompts(r.utterances()))
				}
				_, _, err := r.store.ForgetCalls([]string{lexCall})
				must.Do(err)
				r.append("even", lexEntry(5))
				r.expect()
			})
		})
	}
}
