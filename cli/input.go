package cli

import (
	"strings"

	"github.com/urfave/cli/v2"

	"slotd/ingest"
	"slotd/ingest/format"
	"slotd/ingest/format/when"
)

// inputFlags are those of every command that reads calls from files.
func inputFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "format", DefaultText: "by content", Usage: "read the files as `F`, one of " + strings.Join(format.Formats(), ", ")},
		&cli.StringSliceFlag{Name: "column", KeepSpace: true, Usage: "take a field from a table's column, given as `FIELD=HEADING` or by number; the fields are " + strings.Join(format.Fields(), ", ")},
		&cli.StringFlag{Name: "date-order", DefaultText: "as the file shows", Usage: "read a date such as 03/04/2024 in `ORDER` dmy or mdy"},
		&cli.StringSliceFlag{Name: "caller", KeepSpace: true, Usage: "take the speaker or channel `NAME`, such as spk_1, for the caller; repeat it for several"},
		ignoreFlag(),
	}
}

// readOptions reads the inputFlags.
func readOptions(c *cli.Context) (o ingest.ReadOptions, err error) {
	if o.Input, err = inputOptions(c); err == nil {
		o.Ignore, err = ignored(c)
	}
	return o, err
}

// inputOptions reads the inputFlags that concern a file's content.
func inputOptions(c *cli.Context) (format.Options, error) {
	o := format.Options{Format: strings.ToLower(c.String("format")), Columns: map[string]string{}, Callers: c.StringSlice("caller")}
	o.DateOrder = when.Order(strings.ToLower(c.String("date-order")))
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
	if err := o.Validate(); err != nil {
		return o, usagef(c, "%w", err)
	}
	return o, nil
}
