package cli

import (
	"embed"

	"github.com/urfave/cli/v2"
)

//go:embed completion
var completionScripts embed.FS

func completionCommand() *cli.Command {
	return &cli.Command{
		Name:      "completion",
		Usage:     "print the script that completes commands, flags, slots and models in a shell",
		ArgsUsage: "bash|zsh|fish",
		Description: describe("The package and `make install` put these where the shells find them. Slots come from the running daemon.",
			`eval "$(slotd completion bash)"`, `eval "$(slotd completion zsh)"`, "slotd completion fish | source"),
		Action: func(c *cli.Context) error {
			script, err := completionScripts.ReadFile("completion/slotd." + c.Args().First())
			if err != nil || c.NArg() != 1 {
				return usagef(c, "name one shell: bash, zsh or fish")
			}
			_, err = c.App.Writer.Write(script)
			return err
		},
	}
}
