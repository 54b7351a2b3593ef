package format

import "strings"

// joinPenn turns Penn Treebank tokens back into the text that they came from.
func joinPenn(tokens []string) string {
	if len(tokens) == 1 {
		return unescapePenn(tokens[0])
	}
	var text strings.Builder
	text.Grow(8 * len(tokens))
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
	if isWord(token) {
		return false
	}
	switch strings.ToLower(token) {
	case "-lrb-", "-lsb-", "-lcb-", "(", "[", "{", "``", "`", "$", "£", "€", "#":
		return true
	}
	return false
}

// attaches reports whether no space comes between the two tokens.
func attaches(previous, token string) bool {
	if len(token) > 3 && isWord(token) {
		return false
	}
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

// isWord knows the tokens that the Treebank leaves alone, which are most.
func isWord(token string) bool {
	for i := range len(token) {
		if (token[i]|0x20)-'a' >= 26 {
			return false
		}
	}
	return true
}

func unescapePenn(token string) string {
	if isWord(token) {
		return token
	}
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
	if len(token) > 3 {
		return token
	}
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
