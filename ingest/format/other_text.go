package format

import (
	"bytes"
	"regexp"
	"sync"
)

const writeLines = "write the caller's words alone, an utterance a line, or as JSON Lines"

// pattern gives a test of a line, which is compiled when it is first used.
func pattern(expression string) func(line []byte) bool {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
	// What tells a line's kind is at its start.
	return func(line []byte) bool { return compiled().Match(line[:min(len(line), 160)]) }
}

var (
	// A recogniser's "<unk>" and "<s> yes </s>" are not markup.
	isDeclaration = pattern(`(?i)^<(\?xml|!doctype|!--|html\b|[\w:.-]+\s+[\w:.-]+=["'])`)
	isTag         = pattern(`^<[\w:.-]+>`)
	hasEndTag     = pattern(`</[\w:.-]{2,}>`)

	isCue = pattern(`^\[?(\d+:)?\d\d:\d\d[.,]\d+ *--> *\d`)

	isLogEntry    = pattern(`^\[?(\d{4}[-/]\d\d[-/]\d\d[T ]|[A-Z][a-z]{2} +\d\d? )?\d\d:\d\d:\d\d\S* +\S|^\[?(DEBUG|INFO|WARN|WARNING|ERROR)\b[]: ]|^\w+=\S+ \w+=`)
	isVector      = pattern(`^\S+( -?\d+\.\d+(e-?\d+)?){5}`)
	isSetting     = pattern(`^(#|---|- |\[[\w. -]+\]$|"?[\w./;-]+"?(:$|: | ?= ?\S))`)
	isMember      = pattern(`^"[^"]+"\s*:|^[][{},]+$`)
	isKeyAlone    = pattern(`^[\w-]+:$|^\w+ ?= ?\S`)
	isAgentTurn   = pattern(`(?i)^\[?(agent|bot|system|sys|assistant|operator)\]?:`)
	isCallerTurn  = pattern(`(?i)^\[?(caller|user|usr|customer|client)\]?:`)
	isHeading     = pattern(`^#{1,6} \S`)
	isDocumentary = pattern("^(#{1,6} \\S|```|[-*] \\S|\\|)|\\]\\(|`")

	// What lies beside recordings.
	isChecksum  = pattern(`^[0-9a-f]{32,} [ *]\S`)
	isAudioPath = pattern(`(?i)^\S+\.(wav|mp3|flac|ogg|opus|m4a|gsm|sph)$`)
	isTiming    = pattern(`^\S*[\d_-]\S* [\dAB]( \S+)? \d+\.\d+ \d+\.\d+ \S|^SPEAKER \S+ \d+ \d+\.\d`)
	isSection   = pattern(`^\[[\w. -]+\]$`)
	isAssigning = pattern(`^\w+ ?= ?\S`)
)

func markup(s *sample) string {
	first := s.lines[0]
	if first[0] == '#' && isHeading(first) && (s.count(isDocumentary) > 1 || s.hasBlankSecondLine()) {
		return "looks like a Markdown document, not speech"
	}
	if first[0] == '<' && (isDeclaration(first) || isTag(first) && s.count(hasEndTag) > 0) &&
		2*s.count(func(line []byte) bool { return bytes.ContainsAny(line, `<>=`) }) >= min(len(s.lines), aFewLines) {
		return "looks like XML or HTML: " + writeLines
	}
	return ""
}

func (s *sample) hasBlankSecondLine() bool {
	_, rest, _ := bytes.Cut(s.head, []byte("\n"))
	return len(s.lines) > 1 && (bytes.HasPrefix(rest, []byte("\n")) || bytes.HasPrefix(rest, []byte("\r\n")))
}

// lists reports whether most lines pass a test. It asks the first line first, which settles it for speech.
func (s *sample) lists(test func(line []byte) bool) bool { return test(s.lines[0]) && s.most(1, test) }

func subtitles(s *sample) string {
	if bytes.HasPrefix(s.lines[0], []byte("WEBVTT")) || bytes.Contains(s.head, []byte("-->")) && s.count(isCue) > 0 {
		return "looks like subtitles (SRT or WebVTT): " + writeLines
	}
	return ""
}

// otherText refuses text whose lines are not utterances, or not only utterances.
func otherText(s *sample) string {
	switch {
	case bytes.HasPrefix(s.lines[0], []byte("#!/")):
		return "looks like a script, not speech"
	case bytes.HasPrefix(s.lines[0], []byte(`{\rtf`)):
		return "looks like rich text (RTF): save it as plain text"
	case bytes.HasPrefix(s.lines[0], []byte("version https://git-lfs.")):
		return "looks like a Git LFS pointer, not the file that it stands for"
	case bytes.HasPrefix(s.lines[0], []byte("#EXTM3U")) || bytes.IndexByte(s.lines[0], ' ') < 0 && s.lists(isAudioPath):
		return "looks like a list of recordings, not speech"
	case !bytes.ContainsAny(s.head, ":=0123456789"):
		return "" // most speech ends here
	case 2*s.count(isMember) > len(s.lines):
		return "looks like indented JSON that has lost its start, or has a fault there: check it with jq"
	case s.most(2, isLogEntry):
		return "looks like a program's log, with a time or a level on each line: " + writeLines
	case s.most(3, isVector):
		return "looks like word vectors, not speech: give it to --vectors"
	case s.count(isAgentTurn) > 0 && s.count(isCallerTurn) > 0:
		return "looks like a transcript of both speakers: " + writeLines
	case s.lists(isChecksum):
		return "looks like a list of checksums, not speech"
	case s.lists(isTiming):
		return "looks like the times of words or speakers (CTM, STM or RTTM): " + writeLines
	case s.most(3, isSetting) && s.count(isKeyAlone) > 0, len(s.lines) > 1 && isSection(s.lines[0]) && isAssigning(s.lines[1]):
		return "looks like YAML or a settings file, not speech"
	}
	return ""
}
