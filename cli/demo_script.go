package cli

import (
	"fmt"
	"os"

	"slotd/daemon/api"
	"slotd/internal/synthetic"
	"slotd/model"
	"slotd/speech"
)

// playRanking lets calls arrive in three parts, and shows the slots after each.
func (d *demo) playRanking(utterances []speech.Utterance) {
	from := 0
	for part, to := range []int{len(utterances) / 20, len(utterances) / 4, len(utterances)} {
		if to == from {
			continue
		}
		d.say(fmt.Sprintf("Utterances %s to %s arrive.", number(from+1), number(to)))
		d.arrive(fmt.Sprintf("part-%d.jsonl", part+1), utterances[from:to])
		d.run("slots")
		from = to
	}
	var ranking model.Ranking
	d.do(func() (err error) {
		ranking, err = d.client.Slots(d.ctx, api.Query{Values: 1})
		return err
	})
	if len(ranking.Slots) > 0 {
		d.run("show", ranking.Slots[0].Name)
	}
	d.run("status")
}

// playLoop goes on from the ranking to the maintainer's loop.
func (d *demo) playLoop() {
	const craze = "peruvian"
	caller := synthetic.NewCaller(1)
	calls := func(n int) (utterances []speech.Utterance) {
		for range n {
			utterances = append(utterances, caller.Call()...)
		}
		return utterances
	}
	d.say("These calls to a restaurant finder are synthetic. slotd knows nothing of restaurants.")
	d.playRanking(calls(200))
	d.run("fill", "a cheap korean place in the north for three people")

	d.say("The bot's own ontology is the baseline.")
	d.do(func() error { return os.WriteFile(demoBot, synthetic.Bot(), 0o600) })
	d.run("ontology", "import", demoBot)

	d.say("More calls arrive, and some ask for a cuisine that nobody has named before.")
	caller.Craze = craze
	d.arrive("later.jsonl", calls(40))
	d.run("gaps")

	d.say("Accept it, and see what would change in the bot's file.")
	d.run("accept", "food", craze)
	d.run("export", "--into", demoBot)
	d.say("That is the loop. For your own calls: slotd serve FOLDER")
}
