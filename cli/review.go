package cli

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"slotd/cli/screen"
	"slotd/daemon/api"
)

func reviewCommand() *cli.Command {
	return &cli.Command{
		Name:        "review",
		Usage:       "go through the proposals with the keyboard, with the evidence beside each",
		Description: describe("Press ? there for the keys. Every decision is stored at once, and can be undone.", "slotd review"),
		Before:      noArguments,
		Action: onScreen("`slotd gaps`, `slotd accept` and `slotd reject`", func(c *cli.Context, client *api.Client) error {
			decisions, err := screen.Review(c.Context, client)
			if decisions > 0 {
				notef("Made %s. To see what that adds to the bot: `%s`", counted(decisions, "decision"), suggest(c, "export --into PATH"))
			}
			return err
		}),
	}
}

// onScreen makes the action of a command that takes over the terminal. instead is what a script can use.
func onScreen(instead string, show func(*cli.Context, *api.Client) error) cli.ActionFunc {
	return withClient(func(c *cli.Context, client *api.Client) error {
		_, err := client.Status(c.Context)
		if err == nil {
			err = show(c, client)
		}
		if errors.Is(err, screen.ErrNoTerminal) {
			return fmt.Errorf("%s: %w; in a script or a pipe, use %s", c.Command.Name, err, instead)
		}
		return err
	})
}
