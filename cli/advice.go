package cli

import (
	"slices"
	"strings"
	"unicode"

	"slotd/internal/inert"

	"github.com/urfave/cli/v2"
)

// suggest writes a command to type, on the state folder that is in use.
func suggest(c *cli.Context, command string, args ...string) string {
	dir, _ := stateDir(c) // the daemon has answered there
	return strings.TrimSpace("slotd " + command + " " + dirArgument(dir) + shellWords(args))
}

// shellWords writes arguments so that they can be pasted into a shell, whatever a caller said.
func shellWords(args []string) string {
	special := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N) && !strings.ContainsRune("_./-", r) }
	var words []string
	if slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-") }) {
		words = append(words, "--")
	}
	for _, arg := range args {
		if arg == "" || strings.ContainsFunc(arg, special) {
			arg = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
		words = append(words, arg)
	}
	return strings.Join(words, " ")
}

// dirArgument is what a suggested command needs in order to use a state folder.
func dirArgument(dir string) string {
	file, err := findConfig("")
	if usual, _ := usualDir(file); err == nil && dir == usual {
		return ""
	}
	return "--dir " + inert.Line(shellWords([]string{dir})) + " "
}
