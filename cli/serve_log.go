package cli

import (
	"log/slog"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"slotd/internal/repeats"
)

func logFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "log-format", Value: "text", Usage: "write the log as `text|json`"},
		&cli.StringFlag{Name: "log-level", Value: "info", Usage: "log from the level `debug|info|warn|error` up"},
	}
}

// withLog runs a daemon with the log that the logFlags ask for, on standard error.
func withLog(c *cli.Context, run func(*slog.Logger) error) error {
	var level slog.Level
	if level.UnmarshalText([]byte(c.String("log-level"))) != nil {
		return usagef(c, "--log-level is debug, info, warn or error, and not %q", c.String("log-level"))
	}
	options, format := &slog.HandlerOptions{Level: level}, strings.ToLower(c.String("log-format"))
	var handler slog.Handler
	switch format {
	case "text":
		handler = slog.NewTextHandler(os.Stderr, options)
	case "json":
		handler = slog.NewJSONHandler(os.Stderr, options)
	default:
		return usagef(c, "--log-format is text or json, and not %q", c.String("log-format"))
	}
	limited := repeats.Limit(handler)
	err := run(slog.New(limited))
	if limited.Flush(); err != nil && format == "json" { // whatever reads that log could not parse a plain message
		slog.New(handler).Error("cannot serve", "error", err)
		return exitStatus(exitFailed)
	}
	return err
}
