package ingest

import (
	"crypto/hmac"
	"crypto/sha256"
	"strings"

	"slotd/speech"
)

const (
	veilPrefix = "private-"
	veilBytes  = 10
)

// A Veil puts a keyed hash in place of an id, or a part of a file's name, that
// says who called. What it gives has no digits, so it passes unchanged a second time.
type Veil struct{ key []byte }

// NewVeil gives the veil of a secret key.
func NewVeil(key []byte) Veil { return Veil{append([]byte(nil), key...)} }

// Sum gives the keyed hash of some bytes.
func (v Veil) Sum(data []byte) []byte {
	mac := hmac.New(sha256.New, v.key)
	mac.Write(data)
	return mac.Sum(nil)[:veilBytes]
}

func (v Veil) hide(text string) string {
	hidden := []byte(veilPrefix)
	for _, b := range v.Sum([]byte(text)) {
		hidden = append(hidden, 'a'+b>>4, 'a'+b&15)
	}
	return string(hidden)
}

// ID gives the id of a call or an utterance as it is stored.
func (v Veil) ID(id string) string {
	if isPrivateID(id) {
		return v.hide(id)
	}
	return id
}

// Hide puts an utterance's ids as they are stored.
func (v Veil) Hide(u *speech.Utterance) {
	(&gate{veil: v}).pass(u)
}

// pathBelow hides what is private in a path, after the folder that the maintainer named.
func pathBelow(root, path string, hide func(string) string) string {
	rest, done := path[len(root):], 0
	var hidden []byte
	for s := range privateSpans(rest) {
		start := max(done, s.start)
		hidden, done = append(append(hidden, rest[done:start]...), hide(rest[start:s.end])...), s.end
	}
	if done == 0 {
		return path
	}
	return pathBelow(root, root+string(hidden)+rest[done:], hide) // hiding one part can change how its neighbour reads
}

// maskName stands in for a Veil where there is no state, and so no key.
func maskName(text string) string {
	if strings.Contains(text, "@") {
		return speech.MaskedEmail
	}
	return speech.MaskedNumber
}

// A gate is what each utterance passes on its way to the store.
type gate struct {
	veil   Veil
	ignore Ignore

	call, veiled string // turns come by call, so the last verdict is kept
	ignored      bool
}

// pass veils an utterance's ids, and reports whether it is to be ignored.
func (g *gate) pass(u *speech.Utterance) (ignored bool) {
	if u.Call != g.call {
		g.call, g.veiled, g.ignored = u.Call, g.veil.ID(u.Call), g.ignore.call(u.Call)
	}
	if g.veiled != g.call && strings.Contains(u.ID, g.call) || len(u.ID) > 4 && isPrivateID(u.ID) {
		u.ID = g.veil.hide(u.ID)
	}
	u.Call = g.veiled
	return g.ignored
}
