package cli

import (
	"strings"

	"github.com/urfave/cli/v2"
)

// appHelp keeps the groups in their order, which urfave/cli's own help would sort.
const appHelp = `{{.Name}}: {{.Usage}}

Usage: {{.UsageText}}
{{$group := ""}}{{range .VisibleCommands}}{{if .Category}}{{if ne .Category $group}}{{$group = .Category}}
{{$group}}:
{{end}}  {{printf "%-10s" .Name}} {{.Usage}}
{{end}}{{end}}
{{.Description}}
`

// commandHelp ends with the Description, and so with its examples.
const commandHelp = `{{.HelpName}}: {{.Usage}}

Usage: {{.HelpName}}{{if .VisibleCommands}} COMMAND{{end}} [FLAGS]{{with .ArgsUsage}} {{.}}{{end}}
{{with .VisibleCommands}}
Commands:{{range .}}
  {{.Name}}{{"\t"}}{{.Usage}}{{end}}
{{end}}
Flags:{{range .VisibleFlags}}
  {{.}}{{end}}
{{with .Description}}
{{.}}
{{end}}`

// describe joins a command's description and its examples.
func describe(text string, examples ...string) string {
	return strings.TrimSpace(text + "\n\nExamples:\n  " + strings.Join(examples, "\n  "))
}

// splitDescription undoes describe.
func splitDescription(description string) (text string, examples []string) {
	text, list, _ := strings.Cut(description, "Examples:\n  ")
	return strings.TrimSpace(text), strings.Split(list, "\n  ")
}

// firstExamples gives one example of each command.
func firstExamples(commands []*cli.Command) (first []string) {
	for _, command := range commands {
		_, examples := splitDescription(command.Description)
		first = append(first, examples[0])
	}
	return first
}

// placeholder gives what stands for a flag's value in the help.
func placeholder(f cli.DocGenerationFlag) string {
	_, rest, _ := strings.Cut(f.GetUsage(), "`")
	name, _, _ := strings.Cut(rest, "`")
	return name
}

// flagUsage says what a flag does, without the marks round its placeholder.
func flagUsage(f cli.DocGenerationFlag) string { return strings.Replace(f.GetUsage(), "`", "", 2) }

// defaultText says what holds if a flag is left out, or nothing if that goes without saying.
func defaultText(f cli.DocGenerationFlag) string {
	if !f.TakesValue() {
		return ""
	}
	return strings.Trim(f.GetDefaultText(), `"`)
}
