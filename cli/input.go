package cli

import (
	"strings"

	"github.com/urfave/cli/v2"

	"slotd/ingest/format"
)

// inputFlags are those of every command that reads calls from files.
func inputFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "format", DefaultText: "by content", Usage: "read the files as `F`"},
		&cli.StringSliceFlag{Name: "column", KeepSpace: true, Usage: "take a table's field from another column, given as `FIELD=HEADING`; repeat it for several"},
		&cli.StringSliceFlag{Name: "caller", KeepSpace: true, Usage: "take the speaker or channel `NAME`, such as spk_1, for the caller; repeat it for several"},
	}
}

// inputOptions reads the inputFlags.
func inputOptions(c *cli.Context) (format.Options, error) {
	o := format.Options{Format: strings.ToLower(c.String("format")), Columns: map[string]string{}, Callers: c.StringSlice("caller")}
	for _, column := range c.StringSlice("column") {
		field, heading, named := strings.Cut(column, "=")
		if !named {
			field, heading = "text", column
		}
		field = strings.ToLower(strings.TrimSpace(field))
		if _, twice := o.Columns[field]; twice {
			return o, usagef(c, "--column names two columns for %s", field)
		}
		o.Columns[field] = heading
	}
	return o, nil
}
