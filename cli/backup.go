package cli

import (
	"github.com/dustin/go-humanize"
	"github.com/urfave/cli/v2"

	"slotd/daemon"
	"slotd/internal/inert"
)

func backupCommand() *cli.Command {
	return &cli.Command{
		Name:      "backup",
		Usage:     "copy the state, while the daemon runs or not",
		ArgsUsage: "FILE|FOLDER/",
		Description: describe("The copy has the utterances, the ontology and the decisions, but not imported vectors.\n"+
			"To restore it, stop the daemon and put it in the state folder as state.db. A copy made into\n"+
			"a FOLDER/ is a state folder, which --dir takes as it is.",
			"slotd backup monday.db", "slotd backup --force /backups/slotd/"),
		Flags: []cli.Flag{&cli.BoolFlag{Name: "force", Usage: "replace an earlier copy", DisableDefaultText: true}, jsonFlag()},
		Action: withUpkeep("copying", backup, func(c *cli.Context, b daemon.Backup) error {
			return printOutcome(c, b, "Copied "+humanize.Bytes(uint64(b.Bytes))+" to "+inert.Line(b.File)+".")
		}),
	}
}

func backup(c *cli.Context, u daemon.Upkeep) (daemon.Backup, error) {
	if to := c.Args().First(); c.NArg() != 1 || to == "" || to == "-" {
		return daemon.Backup{}, usagef(c, "give one file to write, as in `slotd backup monday.db`")
	}
	return u.Backup(c.Context, c.Args().First(), c.Bool("force"))
}
