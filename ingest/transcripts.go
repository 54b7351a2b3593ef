package ingest

import (
	"os"
	"slices"
	"strings"
	"syscall"

	"slotd/ingest/format"
	"slotd/ingest/format/systems"
)

// siblings gives the paths, gzipped or not, that differ from path in having another ending. It gives none if path lacks its own.
func siblings(path, ending, other string) []string {
	stem, ok := strings.CutSuffix(strings.TrimSuffix(path, ".gz"), ending)
	if !ok {
		return nil
	}
	return []string{stem + other, stem + other + ".gz"}
}

// transcriptBeside gives the recogniser's JSON of which the file at path is the
// plain copy, or "". Whisper writes the same speech to call.txt and call.json.
func transcriptBeside(path string) string {
	candidates := siblings(path, ".txt", ".json")
	if at := slices.IndexFunc(candidates, isTranscript); at >= 0 {
		return candidates[at]
	}
	return ""
}

func isTranscript(path string) bool {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return false
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		return false
	}
	reader, err := format.NewReader(file, format.Position{})
	if err != nil {
		return false
	}
	_, _ = reader.Next() // one that is refused for its speakers is a transcript all the same
	return slices.Contains([]string{systems.Whisper, systems.Vosk, systems.Transcribe}, reader.Describe().Format)
}

// takeBackPlainCopy undoes the reading of a plain copy that came before the transcript
// at path. It goes first, so that no kill can leave both stored.
func (t *tracker) takeBackPlainCopy(path string) error {
	for _, plain := range siblings(path, ".json", ".txt") {
		s := t.sources.liveAt(plain)
		if s == nil || s.CopyOf != "" || !isTranscript(path) {
			continue
		}
		if s == t.busy {
			return errMoving
		}
		if err := t.takeBack(s); err != nil {
			return err
		}
		s.CopyOf = t.files.name(path)
		t.sources.save(s)
		t.board.show(s)
	}
	return nil
}
