package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"slotd/daemon/api"
	"slotd/ontology"
	"slotd/ontology/bot/botfile"
)

func exportCommand() *cli.Command {
	return &cli.Command{
		Name:  "export",
		Usage: "write the ontology for the bot, or merge what was accepted into its files",
		Description: describe(
			"An export holds the baseline and what was accepted. Whatever the format cannot hold is listed.\n"+
				"--into only ever adds to the bot's files, and keeps every other byte.",
			"slotd export --into mybot/", "slotd export --into mybot/ --examples --write",
			"slotd export --format lex -o bot.zip", "slotd export --proposed --format csv"),
		Flags: []cli.Flag{
			&cli.StringFlag{
				Name: "format", Aliases: []string{"f"}, DefaultText: "the target's, or the baseline's",
				Usage: "write the format `F`: " + strings.Join(botfile.Formats(), ", "),
			},
			&cli.BoolFlag{Name: "proposed", DisableDefaultText: true, Usage: "add the proposals that are undecided"},
			&cli.BoolFlag{Name: "examples", DisableDefaultText: true, Usage: "add callers' own utterances as examples, in rasa and json"},
			&cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "write new files at `PATH`: a file, folder or zip"},
			&cli.BoolFlag{Name: "force", DisableDefaultText: true, Usage: "let --output replace files"},
			&cli.StringSliceFlag{Name: "into", KeepSpace: true, Usage: "show the diff that adds to the bot's file, folder or zip at `PATH`; repeat it for several"},
			&cli.BoolFlag{Name: "write", DisableDefaultText: true, Usage: "apply the diff of --into"},
			jsonFlag(),
		},
		Action: withClient(runExport),
	}
}

// exported is the answer of `export --json`.
type exported struct {
	Format  string         `json:"format"`
	Files   []exportedFile `json:"files"`
	Written bool           `json:"written"`
	Diff    string         `json:"diff,omitempty"`
	Text    string         `json:"text,omitempty"`
	Losses  []botfile.Loss `json:"losses"`
	Notes   []string       `json:"notes"`
}

type exportedFile struct {
	Path    string `json:"path"`
	Created bool   `json:"created"`
}

func runExport(c *cli.Context, client *api.Client) error {
	if err := checkExportFlags(c); err != nil {
		return err
	}
	export, err := fetchExport(c, client)
	if err != nil {
		return err
	}
	write := exportAfresh
	if c.IsSet("into") {
		write = exportInto
	}
	result, err := write(c, export)
	if err != nil {
		return err
	}
	if c.Bool("json") {
		return printJSON(c.App.Writer, result)
	}
	return printExported(c, result)
}

func exportFormat(c *cli.Context) string { return strings.ToLower(c.String("format")) }

func checkExportFlags(c *cli.Context) error {
	switch format := exportFormat(c); {
	case c.Args().Present():
		return usagef(c, "export takes no arguments: give %q to --into or --output", c.Args().First())
	case c.IsSet("format") && !slices.Contains(botfile.Formats(), format):
		return usagef(c, "there is no format %q; the formats are %s", format, strings.Join(botfile.Formats(), ", "))
	case slices.Contains(c.StringSlice("into"), ""):
		return usagef(c, "--into needs a path")
	case c.IsSet("output") && c.String("output") == "":
		return usagef(c, "--output needs a path, or - for standard output")
	case c.IsSet("into") && c.IsSet("output"):
		return usagef(c, "give either --into or --output")
	case c.Bool("write") && !c.IsSet("into"):
		return usagef(c, "--write goes with --into")
	case c.Bool("force") && !c.IsSet("output"):
		return usagef(c, "--force goes with --output")
	}
	return nil
}

func fetchExport(c *cli.Context, client *api.Client) (ontology.Export, error) {
	defer watchDaemon(c.Context, client)()
	return client.Export(c.Context, ontology.ExportQuery{Proposed: c.Bool("proposed"), Examples: c.Bool("examples")})
}

func exportInto(c *cli.Context, export ontology.Export) (exported, error) {
	b, err := botfile.Open(c.StringSlice("into")...)
	if err != nil {
		return exported{}, err
	}
	plan, err := b.Merge(export.Additions, exportFormat(c))
	if err != nil {
		return exported{}, err
	}
	result := describePlan(plan)
	if result.Diff = plan.Diff(); c.Bool("write") && len(plan.Changes) > 0 {
		result.Written, err = true, plan.Write(false)
	}
	return result, err
}

func exportAfresh(c *cli.Context, export ontology.Export) (exported, error) {
	switch {
	case len(export.Whole.Slots) > 0:
	case c.Bool("proposed"):
		return exported{}, errors.New("there is nothing to export: no ontology is imported, and the calls so far suggest no slot")
	default:
		return exported{}, errors.New("there is nothing to export: no ontology is imported and no slot accepted; --proposed exports what the calls suggest")
	}
	path := c.String("output")
	if path == "-" {
		path = ""
	}
	plan, err := botfile.Export(export.Whole, cmp.Or(exportFormat(c), botfile.FormatFor(path, export.Whole.Format)), path)
	if errors.Is(err, botfile.ErrNeedsPath) {
		err = usagef(c, "%w: give a folder or zip with --output, or another --format", err)
	}
	if err != nil {
		return exported{}, err
	}
	result := describePlan(plan)
	if path == "" {
		result.Files, result.Text = []exportedFile{}, plan.Changes[0].Text
		return result, nil
	}
	if result.Written, err = true, plan.Write(c.Bool("force")); errors.Is(err, fs.ErrExist) {
		err = fmt.Errorf("%w; --into adds to a bot's files, and --force replaces them", err)
	}
	return result, err
}

func describePlan(plan *botfile.Plan) exported {
	result := exported{Format: plan.Format, Files: []exportedFile{}, Losses: plan.Losses, Notes: plan.Notes}
	for _, change := range plan.Changes {
		result.Files = append(result.Files, exportedFile{change.Path, change.Created})
	}
	return result
}

func printExported(c *cli.Context, result exported) error {
	if _, err := io.WriteString(c.App.Writer, result.Text+printableDiff(result.Diff)); err != nil {
		return err
	}
	for _, line := range summariseLosses(result.Losses) {
		notef("%s", line)
	}
	printNotes(result.Notes)
	switch files := counted(len(result.Files), "file"); {
	case result.Written:
		if notef("Wrote %s as %s.", files, result.Format); c.IsSet("into") {
			notef("To make that the baseline: `%s`", suggest(c, "ontology import", c.StringSlice("into")...))
		}
	case len(result.Files) > 0:
		notef("Nothing was written. Add --write to change %s.", files)
	case c.IsSet("into"):
		notef("There is nothing to add.")
	}
	return nil
}
