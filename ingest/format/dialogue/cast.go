package dialogue

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"slotd/ingest/scrub"
)

// A Role is a speaker's side of a call.
type Role uint8

// The roles.
const (
	Unknown Role = iota
	Caller
	Agent
)

// A Cast is the speakers or channels that the user has named as the caller.
type Cast []string

// Role tells a speaker's side by the user's word, or else by the name itself.
func (c Cast) Role(speaker string) Role {
	speaker = strings.TrimSpace(speaker)
	for _, name := range c {
		if strings.EqualFold(strings.TrimSpace(name), speaker) {
			return Caller
		}
	}
	role := RoleOf(speaker)
	if role == Caller && slices.ContainsFunc(c, func(name string) bool { return RoleOf(name) == Agent }) {
		return Agent // the sides are the other way round, as in a call that a bot makes
	}
	return role
}

// RoleOf knows the usual names of the two sides. "Customer service agent" is an agent.
func RoleOf(speaker string) (role Role) {
	for word := range strings.FieldsFuncSeq(strings.ToLower(norm.NFKC.String(speaker)), func(r rune) bool { return !unicode.IsLetter(r) }) {
		switch word {
		case "agent", "bot", "chatbot", "voicebot", "system", "sys", "assistant", "operator", "ivr", "ai", "wizard",
			"advisor", "adviser", "rep", "representative", "support", "service", "supervisor", "staff", "tool":
			return Agent
		case "caller", "user", "usr", "customer", "cust", "client", "human", "guest", "visitor", "patient":
			role = Caller
		}
	}
	return role
}

// IsNumbered reports whether a name is a recogniser's, such as spk_0 or "Channel 2".
func IsNumbered(speaker string) bool {
	kind := strings.TrimRight(speaker, "0123456789")
	switch strings.ToLower(strings.TrimRight(kind, " _-")) {
	case "spk", "speaker", "ch", "channel":
		return kind != speaker
	}
	return false
}

// Unclear gives the reason for not reading a file in which none of the speakers is known to be the caller.
func (c Cast) Unclear(speakers []string) string {
	const listed, longest = 5, 40
	var names []string
	for _, speaker := range speakers {
		if name := fmt.Sprintf("%.*q", longest, scrub.Text(speaker)); !slices.Contains(names, name) {
			if names = append(names, name); len(names) > listed {
				names[listed] = "..."
				break
			}
		}
	}
	list := strings.Join(names, ", ")
	if len(c) > 0 {
		return "--caller names none of its speakers (" + list + ")"
	}
	return "it is unclear which speaker is the caller (" + list + "): name one with --caller"
}
