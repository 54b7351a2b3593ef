package format

import "strings"

// joinPenn turns Penn Treebank tokens back into the text that they came from.
func joinPenn(tokens []string) string {
	var text strings.Builder
	previous := ""
	for _, token := range tokens {
		if previous != "" && !opens(previous) && !attaches(previous, token) {
			text.WriteByte(' ')
		}
		text.WriteString(unescapePenn(token))
		previous = token
	}
	return text.String()
}

// opens reports whether no space follows the token.
func opens(token string) bool {
	switch strings.ToLower(token) {
	case "-lrb-", "-lsb-", "-lcb-", "(", "[", "{", "``", "`", "$", "£", "€", "#":
		return true
	}
	return false
}

// attaches reports whether no space comes between the two tokens.
func attaches(previous, token string) bool {
	switch token = strings.ReplaceAll(strings.ToLower(token), "’", "'"); token {
	case "-rrb-", "-rsb-", "-rcb-", ")", "]", "}", "''", "'", ",", ";", ":", "%",
		"n't", "'s", "'m", "'d", "'re", "'ve", "'ll":
		return true
	case "na", "ta", "me", "not", "is", "was":
		switch strings.ToLower(previous) + " " + token {
		case "gon na", "wan na", "got ta", "lem me", "gim me", "can not", "'t is", "'t was":
			return true
		}
	}
	return strings.Trim(token, ".?!") == ""
}

func unescapePenn(token string) string {
	switch strings.ToLower(token) {
	case "-lrb-":
		return "("
	case "-rrb-":
		return ")"
	case "-lsb-":
		return "["
	case "-rsb-":
		return "]"
	case "-lcb-":
		return "{"
	case "-rcb-":
		return "}"
	case "``", "''":
		return `"`
	case "`":
		return "'"
	}
	return strings.ReplaceAll(strings.ReplaceAll(token, `\/`, "/"), `\*`, "*")
}

// wholeWord gives the word that token stands for when next follows it.
func wholeWord(token, next string) string {
	switch strings.ReplaceAll(strings.ToLower(token+" "+next), "’", "'") {
	case "ca n't":
		return "can"
	case "wo n't":
		return "will"
	case "sha n't":
		return "shall"
	case "gon na":
		return "going"
	case "wan na":
		return "want"
	case "lem me":
		return "let"
	case "gim me":
		return "give"
	}
	return token
}
