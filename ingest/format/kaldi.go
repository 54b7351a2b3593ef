package format

import (
	"bytes"
	"errors"
	"strings"

	"slotd/ingest/format/dialogue"
)

var (
	isKaldiEntry = pattern(`^([A-Za-z][A-Za-z_.-]*\d[\w.-]*[_-][\w.-]+|[A-Za-z]+[_-][\w.-]*\d[\w.-]*|\d[\w.-]*_[\w.-]+|\d+-[AB]-\d+-\d+|\d+[a-z]+\d[0-9a-z]{3,}|\d+-\d+-\d{4}\s+[A-Za-z']+|[0-9a-f]{8}-[0-9a-f-]{27}|(?i:utt|utterance|spk|rec|call|seg)\d+)(\s|$)`)
	// "covid-19 test" and "A1-B2 please" may have been said.
	isSureKaldiEntry = pattern(`^(\S*_\S*|(?i:utt)\S+)\s|^\S+\s+[A-Z' ]{3,}$`)
	isKaldiMapping   = pattern(`^\S+\s+(\S*[/_]\S*|\S*[A-Za-z]-?\d\S*|[mf]|[\d.]+\.\d+|.*\|)(\s+[\w./-]*\d[\w./-]*)*$`)
)

// isKaldi knows lines that each begin with an id of their own.
func isKaldi(s *sample) bool {
	if !bytes.ContainsAny(s.head, "0123456789") || !isKaldiEntry(s.lines[0]) && !isKaldiEntry(s.lines[len(s.lines)/2]) {
		return false
	}
	ids := map[string]bool{}
	for _, line := range s.lines {
		id, _ := cutWord(string(line))
		ids[id] = true
	}
	if len(s.lines) < 3 {
		return s.most(len(s.lines), isKaldiEntry) && s.count(isSureKaldiEntry) > 0
	}
	return s.most(3, isKaldiEntry) && (2*len(ids) > len(s.lines) || s.count(isSureKaldiEntry) > 0)
}

// kaldiTable refuses the files that lie beside "text" in a data folder, and map its ids to other things.
func kaldiTable(s *sample) string {
	if s.most(1, isKaldiMapping) {
		return "looks like a Kaldi table such as utt2spk or wav.scp, which holds no speech"
	}
	return ""
}

// readKaldi reads an utterance's id and its words. An id alone is an empty hypothesis.
func readKaldi(e *entry, log *dialogue.Log) {
	var turn dialogue.Turn
	turn.ID, turn.Text = cutWord(string(e.source))
	if turn.Text = unshout(turn.Text); isGarbled(e.source) {
		turn.Fault = errBinaryLine
	}
	log.Add(turn)
}

var errBinaryLine = errors.New("the line looks like binary data, not text")

func cutWord(line string) (word, rest string) {
	if at := strings.IndexAny(line, " \t\u00a0"); at >= 0 {
		return line[:at], line[at:]
	}
	return line, ""
}

// unshout lowers a text that a recogniser wrote in capitals, where they would pass for names.
func unshout(text string) string {
	for word := range strings.FieldsSeq(text) {
		if word[0] != '<' && word[0] != '[' && word != strings.ToUpper(word) {
			return text
		}
	}
	return strings.ToLower(strings.Join(strings.Fields(text), " "))
}
