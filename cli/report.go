package cli

import (
	"fmt"
	"time"

	"github.com/urfave/cli/v2"

	"slotd/daemon/api"
	"slotd/internal/inert"
	"slotd/ontology"
	htmlreport "slotd/ontology/report"
)

func reportCommand() *cli.Command {
	return &cli.Command{
		Name:  "report",
		Usage: "write one HTML file of coverage, gaps, trends and values, to send to a colleague",
		Description: describe("The file needs no network, and has no caller's utterance unless you ask for them.",
			"slotd report", "slotd report --since 4w --examples -o march.html"),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "output", Aliases: []string{"o"}, Value: "slotd-report.html", Usage: "write to `FILE`, or with - to standard output"},
			sinceDayFlag(),
			&cli.BoolFlag{Name: "examples", Usage: "quote a caller's utterance beside each gap", DisableDefaultText: true},
			jsonFlag(),
		},
		Before: noArguments,
		Action: withClient(writeReport),
	}
}

func writeReport(c *cli.Context, client *api.Client) error {
	path := c.String("output")
	if path == "" || path == "-" && c.Bool("json") {
		return usagef(c, "give --output a file's name")
	}
	since, err := whenFlag(c, "since")
	if err != nil {
		return err
	}
	done := watchDaemon(c.Context, client)
	overview, err := client.Overview(c.Context, ontology.GapsQuery{Since: since, Examples: c.Bool("examples")})
	if done(); err != nil {
		return err
	}
	html, err := htmlreport.Report{Overview: overview, Since: since, Made: time.Now()}.HTML()
	if err != nil {
		return err
	}
	if path == "-" {
		_, err = c.App.Writer.Write(html)
		return err
	}
	if err := htmlreport.Save(path, html); err != nil {
		return err
	}
	if c.Bool("json") {
		return printJSON(c.App.Writer, struct {
			Path  string `json:"path"`
			Bytes int    `json:"bytes"`
		}{path, len(html)})
	}
	_, err = fmt.Fprintf(c.App.Writer, "Wrote %s.\n", inert.Line(path))
	return err
}
