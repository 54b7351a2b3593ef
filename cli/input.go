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
		&cli.StringSliceFlag{Name: "ignore", KeepSpace: true, Usage: "leave out the files, folders and call ids that match `PATTERN`, such as 'test-*'; repeat it for several"},
	}
}

// readOptions reads the inputFlags.
func readOptions(c *cli.Context) (o ingest.ReadOptions, err error) {
	if o.Input, err = inputOptions(c); err != nil {
		return o, err
	}
	if o.Ignore, err = ingest.NewIgnore(c.StringSlice("ignore")); err != nil {
		return o, usagef(c, "--ignore: %w", err)
	}
	return o, nil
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

// readFiles reads calls as the inputFlags ask.
func readFiles(c *cli.Context, meter *meter, paths ...string) (*ingest.Collection, error) {
	options, err := readOptions(c)
	if err != nil {
		return nil, err
	}
	options.Progress = func(done, total int64) { meter.report("reading", done, total) }
	return ingest.ReadFiles(c.Context, paths, options)
}

// noteSkipped lists on standard error what could not be read.
func noteSkipped(input *ingest.Collection) {
	for _, r := range input.Rejected[:min(len(input.Rejected), listedProblems)] {
		notef("%s:%d: %s", r.File, r.Line, r.Reason)
	}
	for _, p := range input.Passed[:min(len(input.Passed), listedProblems)] {
		notef("%s: %s", p.File, p.Reason)
	}
	for _, file := range input.Files {
		if file.Note != "" {
			notef("%s: %s", file.Path, file.Note)
			break
		}
	}
	if len(input.Rejected)+len(input.Passed) > 0 {
		notef("Rejected %s and passed over %s.", counted(len(input.Rejected), "record"), counted(len(input.Passed), "file"))
	}
}
