package cli

import (
	"github.com/urfave/cli/v2"

	"slotd/ingest"
)

func ignoreFlag() cli.Flag {
	return &cli.StringSliceFlag{
		Name: "ignore", KeepSpace: true,
		Usage: "leave out the files, folders and call ids that match `PATTERN`, such as 'test-*'; repeat it for several",
	}
}

// ignored reads --ignore.
func ignored(c *cli.Context) (ingest.Ignore, error) {
	ignore, err := ingest.NewIgnore(c.StringSlice("ignore"))
	if err != nil {
		return ignore, usagef(c, "--ignore: %w", err)
	}
	return ignore, nil
}
