package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"slotd/daemon"
	"slotd/daemon/api"
	"slotd/index"
	"slotd/model"
	"slotd/rank"
)

// stateFlags are given to every command that uses a state folder.
func stateFlags() []cli.Flag { return []cli.Flag{dirFlag(), configFlag()} }

func dirFlag() *cli.StringFlag {
	return &cli.StringFlag{Name: "dir", Usage: "keep the state in `FOLDER`", DefaultText: "~/.local/state/slotd"}
}

// stateDir gives the absolute path of the state folder.
func stateDir(c *cli.Context) (string, error) {
	file, err := configure(c)
	if err != nil {
		return "", err
	}
	if dir := c.String("dir"); dir != "" {
		return filepath.Abs(dir)
	}
	return usualDir(file)
}

// usualDir gives the state folder of a command line without --dir.
func usualDir(file configFile) (string, error) {
	if dirs, _ := dirSetting().lookUp(file); len(dirs) > 0 && dirs[0] != "" {
		return filepath.Abs(dirs[0])
	}
	dir, err := xdgDir("XDG_STATE_HOME", ".local/state")
	if err != nil {
		return "", fmt.Errorf("give a state folder with --dir or %s: %w", dirSetting().variable(), err)
	}
	return dir, nil
}

// xdgDir gives slotd's folder in one of the user's base folders.
func xdgDir(variable, inHome string) (string, error) {
	if base := os.Getenv(variable); filepath.IsAbs(base) {
		return filepath.Join(base, "slotd"), nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, inHome, "slotd"), err
}

// withClient makes the action of a command that asks the daemon.
func withClient(action func(*cli.Context, *api.Client) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		dir, err := stateDir(c)
		if err != nil {
			return err
		}
		return action(c, api.NewClient(dir))
	}
}

func jsonFlag() cli.Flag {
	return &cli.BoolFlag{Name: "json", Usage: "print the whole answer as JSON", DisableDefaultText: true}
}

func vectorsFlag() cli.Flag {
	return &cli.StringSliceFlag{
		Name: "vectors", KeepSpace: true, DefaultText: index.Builtin,
		Usage: "use the word vectors `V`: an imported name, a file or builtin; repeat it for several sets",
	}
}

// loadSets opens the sets of --vectors for a command that must write no state.
func loadSets(c *cli.Context, meter *meter) (model.Sets, error) {
	dir, err := stateDir(c)
	if errors.As(err, new(usageError)) { // otherwise there is no home, so no imported sets, and files still work
		return nil, err
	}
	return model.OpenSets(c.Context, daemon.Library(dir).Load, c.StringSlice("vectors"), meter.report)
}

func modelFlag() cli.Flag {
	return &cli.StringFlag{
		Name: "model", Aliases: []string{"m"}, DefaultText: string(model.Default),
		Usage: fmt.Sprintf("use the model `M`, one of %v; M:SET names its vectors, and a list with commas votes", model.Kinds()),
	}
}

// paramFlags are the papers' settings. A query takes what it leaves out from the daemon.
func paramFlags() []cli.Flag {
	defaults := rank.Defaults()
	return []cli.Flag{
		&cli.Float64Flag{Name: "alpha", Value: defaults.Alpha, Usage: "give coherence the weight `α` against frequency, from 0 to 1"},
		&cli.IntFlag{Name: "neighbors", Aliases: []string{"N", "n"}, Value: defaults.N, Usage: "describe a filler by its `N` nearest words, in neisim"},
		&cli.IntFlag{Name: "clusters", Aliases: []string{"K"}, Value: defaults.K, Usage: "make `K` word clusters, in kmeans and spectral"},
	}
}

// queryFlags are those of a command that asks about a model.
func queryFlags(more ...cli.Flag) []cli.Flag {
	return append(append([]cli.Flag{modelFlag(), jsonFlag()}, more...), paramFlags()...)
}

// query reads --model and the paramFlags.
func query(c *cli.Context) api.Query {
	q := api.Query{Model: c.String("model")}
	if c.IsSet("alpha") {
		q.Alpha = new(c.Float64("alpha"))
	}
	if c.IsSet("neighbors") {
		q.Neighbors = new(c.Int("neighbors"))
	}
	if c.IsSet("clusters") {
		q.Clusters = new(c.Int("clusters"))
	}
	return q
}

// params reads the paramFlags, for a command that has no daemon to ask.
func params(c *cli.Context) (rank.Params, error) {
	p := query(c).Over(rank.Defaults())
	if err := p.Validate(); err != nil {
		return p, usagef(c, "%w", err)
	}
	return p, nil
}
