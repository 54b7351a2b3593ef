package cli

import (
	"log/slog"
	"slices"

	systemd "github.com/coreos/go-systemd/v22/daemon"
	"github.com/urfave/cli/v2"

	"slotd/daemon"
	"slotd/ingest"
)

func serveCommand() *cli.Command {
	return &cli.Command{
		Name:      "serve",
		Usage:     "watch folders of calls, in the foreground",
		ArgsUsage: "FOLDER...",
		Description: describe("Reads every file in the folders and below, now and as they grow, and never changes one.\n"+
			"Stop it with `slotd stop`, Ctrl-C or SIGTERM. Started again, it goes on where it was.\n"+
			"The folders and every flag may also come from a variable or a file: see `slotd config --help`.",
			"slotd serve calls/",
			"slotd serve --dir ~/bots/hotel --vectors news --vectors glove.txt /var/log/hotel"),
		Flags: slices.Concat([]cli.Flag{
			vectorsFlag(), retainFlag(),
			&cli.DurationFlag{
				Name: "scan-interval", Value: ingest.DefaultScanInterval,
				Usage: "look for files that no event announced every `DURATION`, or less often in a huge folder",
			},
			&cli.StringFlag{Name: "on-change", Usage: "run the shell `COMMAND` for each change, with the change as JSON on its standard input"},
			&cli.DurationFlag{Name: "on-change-timeout", Value: daemon.DefaultHookTimeout, Usage: "kill the command of --on-change after `DURATION`"},
			&cli.StringFlag{Name: "metrics-address", Usage: "serve Prometheus metrics on the TCP address `HOST:PORT` too"},
		}, logFlags(), inputFlags(), paramFlags()),
		Action: serve,
	}
}

// serveConfig reads and checks the settings, but for those of the log.
func serveConfig(c *cli.Context) (config daemon.Config, err error) {
	folders, err := configureServe(c)
	if err != nil {
		return config, err
	}
	config = daemon.Config{
		Folders: folders, Vectors: c.StringSlice("vectors"), ScanInterval: c.Duration("scan-interval"),
		OnChange:       daemon.Hook{Command: c.String("on-change"), Timeout: c.Duration("on-change-timeout")},
		MetricsAddress: c.String("metrics-address"),
	}
	if config.ScanInterval <= 0 {
		return config, usagef(c, "--scan-interval must be more than zero")
	}
	if config.OnChange.Timeout <= 0 {
		return config, usagef(c, "--on-change-timeout must be more than zero")
	}
	if config.Params, err = params(c); err != nil {
		return config, err
	}
	reading, err := readOptions(c)
	if err != nil {
		return config, err
	}
	config.Input, config.Ignore = reading.Input, reading.Ignore
	if config.Retain, err = retention(c); err != nil {
		return config, err
	}
	config.Dir, err = stateDir(c)
	return config, err
}

func serve(c *cli.Context) error {
	config, err := serveConfig(c)
	if err != nil {
		return err
	}
	if len(config.Folders) == 0 {
		return usagef(c, "give a folder to watch, as in `slotd serve calls/`, or set folders in the configuration file")
	}
	meter := newMeter()
	defer meter.close()
	config.Progress = meter.report
	config.Ready = func() {
		meter.close()
		if _, err := systemd.SdNotify(false, systemd.SdNotifyReady); err != nil {
			config.Log.Warn("cannot tell systemd that the daemon is ready", "error", err)
		}
	}
	return withLog(c, func(log *slog.Logger) error {
		config.Log = log
		return daemon.Run(c.Context, config)
	})
}
