package synthetic

import (
	"encoding/json"
	"strings"
)

// Bot gives the ontology of a restaurant finder that knows every cuisine, price
// and area of these calls, in the DSTC format.
func Bot() []byte {
	bot := struct {
		Requestable []string            `json:"requestable"`
		Informable  map[string][]string `json:"informable"`
	}{[]string{"address", "phone", "hours"}, map[string][]string{}}
	for _, slot := range []string{"food", "price", "area"} {
		bot.Informable[slot] = strings.Split(restaurants().fillers[slot], "|")
	}
	text, _ := json.MarshalIndent(bot, "", "  ") // strings cannot fail
	return append(text, '\n')
}
