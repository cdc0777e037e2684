package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"fio-editor/internal/base/format"
	"fio-editor/internal/base/preset"
	"fio-editor/internal/export/inputs"
)

// optionFlag is one option of an export as a flag.
type optionFlag struct {
	option *preset.Option
	values *preset.Options
}

func (f optionFlag) String() string        { return f.option.Text(*f.values) }
func (f optionFlag) Set(text string) error { return f.option.Parse(f.values, text) }

// Type is what the help shows for a flag whose text names no value.
func (f optionFlag) Type() string { return "bool" }

// addOptionFlags adds a flag for each option that some format takes.
func addOptionFlags(cmd *cobra.Command, registry *format.Registry, values *preset.Options) {
	for _, option := range preset.All() {
		takers := formatsTaking(registry, option)
		if takers == "" {
			continue
		}
		flag := cmd.Flags().VarPF(optionFlag{option, values}, option.Flag, "", option.Help+" ("+takers+")")
		if option.Switch != nil {
			flag.NoOptDefVal = "true"
		}
	}
}

// formatsTaking names the formats that have an option.
func formatsTaking(registry *format.Registry, option *preset.Option) string {
	var names []string
	for _, f := range registry.Writable(format.Level, format.Export, format.Picture, format.Bundle) {
		if slices.Contains(f.Options, option) {
			names = append(names, f.Name)
		}
	}
	return strings.Join(names, ", ")
}

// checkOptions objects to a format or an option that does not suit the output, before the level is read.
func (c converter) checkOptions() error {
	f := c.format()
	switch {
	case c.formatName == "":
	case f == nil || f.Write == nil && f.ExportWorld == nil:
		return UsageError("--format: no format that can be written is named %q", c.formatName)
	case !f.HasExtension(c.out) && (!f.SavesGeneric || !format.IsGeneric(c.out)):
		return UsageError("%s: the format %s is written to files that end in %s", c.out, f.Name, f.Extensions[0])
	}
	if c.options == (preset.Options{}) {
		return nil
	}
	var allowed []*preset.Option
	if f != nil {
		allowed = f.Options
	}
	if others := c.options.Outside(allowed); len(others) > 0 {
		return UsageError("%s: --%s applies only to the formats %s", c.out, others[0].Flag, formatsTaking(c.registry, others[0]))
	}
	if inputs.InPlace(c.in, c.out) {
		return UsageError("%s: an export with options cannot replace the level itself; write another file", c.out)
	}
	return nil
}
