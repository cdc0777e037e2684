package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/preset"
	"fio-editor/internal/base/textfile"
	"fio-editor/internal/editing/scriptapi"
	"fio-editor/internal/project/build"
	"fio-editor/internal/project/editorscript"
	"fio-editor/io/assets"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
)

// builder is the command line of build.
type builder struct {
	cmd      *cobra.Command
	registry *format.Registry
	drawing  Drawing
	only     []string
	scripts  bool
}

// Build returns the build command for the formats of a registry.
func Build(registry *format.Registry, drawing Drawing) *cobra.Command {
	b := &builder{registry: registry, drawing: drawing}
	b.cmd = AddHostFlag(&cobra.Command{
		Use:   "build [PROJECT]",
		Short: "Run a project's export presets; exit 1 if anything is missing",
		Long: "Run a project's export presets, and write only the files that have changed.\n\n" +
			"PROJECT is " + fio.ProjectFileName + ", or any file or folder of the project. Without it, the working folder counts.\n" +
			"If anything is missing, all of it is listed, and the exports that need it stay as they were.",
		Example: "  fio-editor build\n  fio-editor build my-game --only Godot",
		Args:    cobra.MaximumNArgs(1),
		RunE:    func(_ *cobra.Command, args []string) error { return b.run(append(args, ".")[0]) },
	})
	b.cmd.Flags().StringArrayVar(&b.only, "only", nil, "run only the preset with this `name`; may be repeated")
	b.cmd.Flags().BoolVar(&b.scripts, "scripts", false, "run the project's editor scripts, for the formats that they add")
	return b.cmd
}

func (b *builder) run(start string) error {
	project, err := b.project(start)
	if err != nil {
		return err
	}
	presets, err := b.chosen(project)
	if err == nil && b.scripts {
		err = b.addScriptFormats(project)
	}
	if err != nil {
		return err
	}
	draw, end := b.drawing.Start()
	defer end()
	var g progressText
	job := build.Job{
		Project: project, Presets: presets, Opening: openOptions(b.cmd, b.registry), Assets: assets.New(), Draw: draw, Progress: g.share,
	}
	allowHosts(b.cmd, job.Assets)
	done := g.show(b.cmd, "Building")
	result, err := build.Run(job)
	done()
	warn(b.cmd, result.Warnings...)
	var report strings.Builder
	for _, file := range result.Written {
		fmt.Fprintln(&report, file.RelativeTo(project.File.Dir()))
	}
	_, printErr := fmt.Fprintln(b.cmd.OutOrStdout(), report.String()+result.Summary())
	if len(result.Faults) > 0 {
		err = fmt.Errorf("%s: not everything could be exported:\n%s", project.File.File(), strings.Join(result.Faults, "\n"))
	}
	return errors.Join(err, printErr)
}

// project reads the project that a file or a folder is in.
func (b *builder) project(start string) (*fio.Project, error) {
	info, err := os.Stat(start)
	if err != nil {
		return nil, textfile.Named(start, err)
	}
	inside := start
	if info.IsDir() {
		inside = filepath.Join(start, fio.ProjectFileName)
	}
	project, err := levelfile.FindProject(inside)
	if project == nil && err == nil {
		err = fmt.Errorf("%s: there is no %s here or in a folder above", document.PathOf(start).File(), fio.ProjectFileName)
	}
	return project, err
}

// chosen returns the presets that the command line asks for.
func (b *builder) chosen(project *fio.Project) ([]preset.Preset, error) {
	if len(project.Exports) == 0 {
		return nil, fmt.Errorf("%s: it lists no exports; add one in the window, with File → Export Presets", project.File.File())
	}
	for _, name := range b.only {
		if !slices.ContainsFunc(project.Exports, func(p preset.Preset) bool { return p.Name == name }) {
			return nil, fmt.Errorf("%s: it has no preset named %q", project.File.File(), name)
		}
	}
	return slices.DeleteFunc(slices.Clone(project.Exports), func(p preset.Preset) bool {
		return b.only != nil && !slices.Contains(b.only, p.Name)
	}), nil
}

func (b *builder) addScriptFormats(project *fio.Project) error {
	show := func(line string) { b.cmd.PrintErrln(line) }
	var added []format.Format
	for _, f := range editorscript.ReadProject(project.File.Dir().File(), func(string) {}) {
		f.Load(show)
		if f.Err != nil {
			return f.Err
		}
		for _, entry := range f.Of(scriptapi.Format) {
			added = append(added, f.Format(entry, scriptapi.Options{Print: show}, func(error) {}))
		}
	}
	b.registry.ReplaceExports(scriptapi.IDPrefix, added)
	return nil
}
