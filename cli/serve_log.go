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

// logHandler writes to standard error as the logFlags ask.
func logHandler(c *cli.Context) (slog.Handler, error) {
	var level slog.Level
	if level.UnmarshalText([]byte(c.String("log-level"))) != nil {
		return nil, usagef(c, "--log-level is debug, info, warn or error, and not %q", c.String("log-level"))
	}
	switch options := (&slog.HandlerOptions{Level: level}); strings.ToLower(c.String("log-format")) {
	case "text":
		return slog.NewTextHandler(os.Stderr, options), nil
	case "json":
		return slog.NewJSONHandler(os.Stderr, options), nil
	}
	return nil, usagef(c, "--log-format is text or json, and not %q", c.String("log-format"))
}

// withLog runs a daemon with that log, its repeats limited.
func withLog(c *cli.Context, run func(*slog.Logger) error) error {
	handler, err := logHandler(c)
	if err != nil {
		return err
	}
	limited := repeats.Limit(handler)
	err = run(slog.New(limited))
	limited.Flush()
	if _, json := handler.(*slog.JSONHandler); json && err != nil { // whatever reads that log could not parse a plain message
		slog.New(handler).Error("cannot serve", "error", err)
		return exitStatus(exitFailed)
	}
	return err
}
