package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/editing/automap"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/editing/rules"
	"fio-editor/internal/export/inputs"
	"fio-editor/internal/project/rulesfile"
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
	automap string
}

func rulesCommand() *cobra.Command {
	var r rulesRun
	cmd := &cobra.Command{
		Use:   "rules FILE -o OUT",
		Short: "Compute every rule layer of a level afresh, and apply Tiled's automapping rules",
		Example: "  fio-editor rules cave.fio -o cave.fio\n  fio-editor rules world.ldtk -o world.tmx\n" +
			"  fio-editor rules sewers.tmx -o done.tmx --automap rules/all.txt",
		Args: takes("FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			r.cmd, r.in = cmd, args[0]
			return r.run()
		},
	}
	cmd.Flags().StringVarP(&r.out, "output", "o", "", "the level to write, which may be FILE itself")
	cmd.Flags().StringVar(&r.automap, "automap", "",
		"the `file` of automapping rules (default the rules.txt beside FILE, or its Tiled project's)")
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
	automapping, err := r.readAutomapping()
	if err != nil {
		return err
	}
	if automapping.File == "" && len(rules.Layers(opened.Level)) == 0 {
		warn(r.cmd, r.in+": it has no rule layers, and there is no "+rulesfile.Name+" beside it")
	}
	if err := r.computeLayers(opened.Level); err != nil {
		return fmt.Errorf("%s: %w", r.in, err)
	}
	if err := applyAutomapping(opened.Level, automapping); err != nil {
		return fmt.Errorf("%s: %w", r.in, err)
	}
	if !inputs.InPlace(r.in, r.out) {
		used := inputs.OfLevel(r.in, opened)
		for _, file := range automapping.Files {
			used.AddRead(file)
		}
		job := format.Job{Level: opened.Level, Assets: assets.New(), Source: r.in, File: r.out}
		if err := used.Check(inputs.ForLevel(f, job)...); err != nil {
			return err
		}
	}
	return save(r.cmd, registry, opened.Level, r.out)
}

// readAutomapping returns empty rules for a level that has none.
func (r rulesRun) readAutomapping() (*rulesfile.Rules, error) {
	file := rulesfile.Find(r.in)
	if r.automap != "" {
		file = document.PathOf(r.automap)
	}
	if file == "" {
		return &rulesfile.Rules{}, nil
	}
	automapping := rulesfile.Load(file, r.in, nil)
	for _, warning := range automapping.Warnings {
		warn(r.cmd, warning)
	}
	return automapping, automapping.Err()
}

// applyAutomapping also updates the rule layers whose mask it changes.
func applyAutomapping(level *document.Level, automapping *rulesfile.Rules) error {
	if len(automapping.Maps) == 0 {
		return nil
	}
	history := undo.New(level)
	history.Derive(new(rules.Deriver).Derive)
	return history.Absorb(func(tx *undo.Tx) { automap.Apply(tx, automapping.Maps, automap.Options{}) })
}

// computeLayers computes the rule layers, and warns of what they and their rules lack.
func (r rulesRun) computeLayers(level *document.Level) error {
	if len(rules.Layers(level)) == 0 {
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
