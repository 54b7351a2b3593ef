package cli

import (
	"cmp"
	"fmt"
	"strings"

	"slotd/internal/inert"

	"github.com/urfave/cli/v2"
)

func configCommand() *cli.Command {
	return &cli.Command{
		Name:  "config",
		Usage: "check the settings that serve would use, and say where each is from",
		Description: describe(
			"Every flag of serve is a setting, and so are dir and folders. --scan-interval, say, is the variable\n"+
				"SLOTD_SCAN_INTERVAL and the key scan-interval. A flag wins over a variable, and that over the file.\n"+
				"The file is TOML: --config, SLOTD_CONFIG, ~/.config/slotd/config.toml or "+systemConfig+",\n"+
				"whichever comes first. Commands other than serve take only dir.",
			"slotd config", "slotd config --config hotel.toml --json"),
		Flags:  append(serveCommand().Flags, jsonFlag()),
		Before: noArguments,
		Action: listSettings,
	}
}

// A configuration is the answer of `config --json`.
type configuration struct {
	File     string         `json:"file"` // empty if there is none
	Settings []settingInUse `json:"settings"`
}

type settingInUse struct {
	Name     string   `json:"name"`
	Variable string   `json:"variable"`
	Values   []string `json:"values"` // none if the default holds
	Default  string   `json:"default"`
	From     string   `json:"from"` // a flag, a variable, the file, or "default"
}

func listSettings(c *cli.Context) error {
	file, err := configure(c)
	if err != nil {
		return err
	}
	answer := configuration{File: file.path}
	for _, s := range settings() {
		values, source := s.lookUp(file)
		if c.IsSet(s.name()) {
			if values, source = c.StringSlice(s.name()), dashed(s.name()); !s.repeats() {
				values = []string{fmt.Sprint(c.Value(s.name()))}
			}
		}
		answer.Settings = append(answer.Settings,
			settingInUse{s.name(), s.variable(), append([]string{}, values...), defaultText(s), cmp.Or(source, "default")})
	}
	if _, err := serveConfig(c); err != nil {
		return err
	}
	if _, err := logHandler(c); err != nil {
		return err
	}
	if c.Bool("json") {
		return printJSON(c.App.Writer, answer)
	}
	t := newTable("SETTING", "VALUE", "FROM")
	for _, s := range answer.Settings {
		t.add(s.Name, cmp.Or(strings.Join(s.Values, ", "), s.Default, "none"), s.From)
	}
	_, err = fmt.Fprintf(c.App.Writer, "Configuration file: %s\n\n%s", inert.Line(cmp.Or(file.path, "none")), t.render(terminalWidth(c.App.Writer)))
	return err
}
