package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// A setting is a flag that may also come from a variable or from the configuration file.
type setting struct{ cli.DocGenerationFlag }

// settings gives --dir, the folders, and every flag of serve.
func settings() []setting {
	return append([]setting{dirSetting(), foldersSetting()}, serveSettings()...)
}

func serveSettings() (all []setting) {
	for _, f := range serveCommand().Flags {
		all = append(all, setting{f.(cli.DocGenerationFlag)})
	}
	return all
}

func dirSetting() setting { return setting{dirFlag()} }

// foldersSetting stands in for the arguments of serve. It is no flag of any command.
func foldersSetting() setting {
	return setting{&cli.StringSliceFlag{Name: "folders", KeepSpace: true, Usage: "watch `FOLDER`"}}
}

func configFlag() cli.Flag {
	return &cli.StringFlag{Name: "config", Usage: "read the settings from `FILE`", DefaultText: "$" + configVariable + ", ~/.config/slotd/config.toml"}
}

func (s setting) name() string { return s.Names()[0] }

func (s setting) variable() string {
	return "SLOTD_" + strings.ToUpper(strings.ReplaceAll(s.name(), "-", "_"))
}

func (s setting) repeats() bool {
	_, repeats := s.DocGenerationFlag.(cli.DocGenerationSliceFlag)
	return repeats
}

// isPath reports whether a value names a file. Vectors may also go by a name, which has no slash.
func (s setting) isPath(value string) bool {
	return value != "" && namesPath(placeholder(s)) || s.name() == "vectors" && strings.Contains(value, "/")
}

func namesPath(placeholder string) bool {
	return slices.Contains([]string{"FILE", "FOLDER", "PATH"}, placeholder)
}

// lookUp gives a setting's values from its variable, or else from the file, and where they are from.
func (s setting) lookUp(file configFile) (values []string, source string) {
	switch text := os.Getenv(s.variable()); {
	case text != "" && s.repeats():
		return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' }), s.variable()
	case text != "":
		return []string{text}, s.variable()
	case len(file.values[s.name()]) > 0:
		return file.values[s.name()], file.path
	}
	return nil, ""
}

// fill gives a setting to a command whose line leaves it out.
func (s setting) fill(c *cli.Context, file configFile) error {
	if c.IsSet(s.name()) {
		return nil
	}
	values, source := s.lookUp(file)
	for _, value := range values {
		if c.Set(s.name(), value) != nil {
			return fmt.Errorf("%s: %s %s", source, s.name(), misfit(s.DocGenerationFlag, value))
		}
	}
	return nil
}

// configure reads the configuration file, and fills in some settings. A fault is one of usage.
func configure(c *cli.Context, some ...setting) (configFile, error) {
	file, err := findConfig(c.String("config"))
	for _, s := range some {
		if err == nil {
			err = s.fill(c, file)
		}
	}
	if err != nil {
		return file, usageError{"slotd config", err}
	}
	return file, nil
}

// configureServe fills in all of serve's flags, and gives the folders to watch.
func configureServe(c *cli.Context) (folders []string, err error) {
	file, err := configure(c, serveSettings()...)
	if folders = c.Args().Slice(); len(folders) == 0 {
		folders, _ = foldersSetting().lookUp(file)
	}
	return folders, err
}
