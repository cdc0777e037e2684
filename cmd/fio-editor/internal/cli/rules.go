package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/editing/rules"
	"fio-editor/internal/export/inputs"
	"fio-editor/internal/review/check"
	"fio-editor/io/assets"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
	"fio-editor/undo"
)

// rulesRun is one run of rules.
type rulesRun struct {
	cmd     *cobra.Command
	in, out string
}

func rulesCommand() *cobra.Command {
	var r rulesRun
	cmd := &cobra.Command{
		Use:     "rules FILE -o OUT",
		Short:   "Compute every rule layer of a level afresh",
		Example: "  fio-editor rules cave.fio -o cave.fio\n  fio-editor rules world.ldtk -o world.tmx",
		Args:    takes("FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			r.cmd, r.in = cmd, args[0]
			return r.run()
		},
	}
	cmd.Flags().StringVarP(&r.out, "output", "o", "", "the level to write, which may be FILE itself")
	return cmd
}

func (r rulesRun) run() error {
	if r.out == "" {
		return UsageError("say where the result goes, with -o OUT")
	}
	registry := levelfile.Formats()
	f, err := outputFormat(registry.Writable(format.Level), r.out)
	if err != nil {
		return err
	}
	opened, err := openAndWarn(r.cmd, r.in)
	if err != nil {
		return err
	}
	if !inputs.InPlace(r.in, r.out) {
		job := format.Job{Level: opened.Level, Assets: assets.New(), Source: r.in, File: r.out}
		if err := inputs.OfLevel(r.in, opened).Check(inputs.ForLevel(f, job)...); err != nil {
			return err
		}
	}
	if err := r.computeLayers(opened.Level); err != nil {
		return fmt.Errorf("%s: %w", r.in, err)
	}
	return save(r.cmd, registry, opened.Level, r.out)
}

// computeLayers computes the rule layers, and warns of what they and their rules lack.
func (r rulesRun) computeLayers(level *document.Level) error {
	if len(rules.Layers(level)) == 0 {
		warn(r.cmd, r.in+": it has no rule layers")
		return nil
	}
	prefabs := prefab.NewLibrary(levelfile.ReadPrefab, fio.EncodePrefab)
	deriver := rules.Deriver{Prefabs: prefabs.Get}
	if err := undo.New(level).Absorb(deriver.RefreshAll); err != nil {
		return err
	}
	files := check.Files{Source: assets.New(), Read: assets.ReadFile, Prefabs: prefabs}
	for _, p := range check.New(level, files, check.Context{}).Problems() {
		if p.Rule == check.TileRule {
			warn(r.cmd, r.in+": "+p.Message)
		}
	}
	return nil
}
