package exports

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/export/inputs"
	"fio-editor/internal/export/pack"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/files"
	"fio-editor/ui/internal/kit"
)

// listedMissing is how many missing assets a dialog names. The console has them all.
const listedMissing = 8

// writeGame packs the level, or its world. Once nothing is missing, it calls prepare on the worker and writes the bundle.
func (x exporter) writeGame(job format.Job, wrote string, prepare func() error) {
	job = WithOpenLevels(x.Work, job)
	job.Controller = document.Controller(x.ChosenController(x.Doc()))
	var open *pack.OpenWorld
	if wd := x.Work.World(); wd != nil {
		open = &pack.OpenWorld{File: wd.File}
		open.World, open.Read = wd.Snapshot()
	}
	x.Work.Jobs.ExportPrepared(job.File, wrote, func(progress func(float64) error) (func(io.Writer) error, error) {
		var err error
		if open == nil { // a world's rooms are packed whole
			job.Level, err = x.withinCordon(job.Level)
		}
		if err != nil {
			return nil, err
		}
		game, err := pack.BuildJob(job, open, progress)
		if err != nil {
			return nil, err
		}
		x.Work.Jobs.PostWarnings(game.Warnings)
		return game.Write, prepare()
	}, func(err error) { x.alertExport(job.File, err) })
}

func (x exporter) alertExport(file string, err error) {
	title := "Cannot export " + filepath.Base(file)
	missing, ok := errors.AsType[pack.MissingError](err)
	if !ok {
		x.Kit.Alert(title, err)
		return
	}
	lines := strings.Split(missing.Error(), "\n")
	x.Work.Jobs.PostWarnings(slices.Clone(lines))
	for i := range lines[1:] {
		lines[i+1] = "• " + lines[i+1]
	}
	if more := len(missing) - listedMissing; more > 0 {
		lines = append(lines[:1+listedMissing], fmt.Sprintf("and %d more, which the console lists.", more))
	}
	x.Kit.Ask(title, strings.Join(lines, "\n"), kit.Answer{Title: "OK"})
}

// askPlayable looks for the player that comes with the editor first.
func (x exporter) askPlayable() {
	player, err := pack.FindPlayer()
	if err != nil {
		x.Kit.Alert("Cannot export a playable folder", err)
		return
	}
	AskPlayable(x.Env, player)
}

// AskPlayable asks where to make a folder with the game and a copy of the program player, which starts it.
func AskPlayable(e *app.Env, player string) {
	x := exporter{Env: e}
	d := x.Work.Doc()
	name := filepath.Base(d.BesideTab(""))
	folder := name + "-" + runtime.GOOS
	x.Kit.ChooseFile(kit.FileSpec{
		Title: "Make the folder " + folder + " in", Verb: "Export", Mode: kit.OpenFolder, Start: d.TabFile(),
		Chosen: func(parent string) error {
			if filepath.Base(parent) != folder { // or the earlier export has been chosen
				parent = filepath.Join(parent, folder)
			}
			playable := pack.PlayableIn(parent, name)
			wrote := fmt.Sprintf("To play, start %s in %s; hand on the whole folder", filepath.Base(playable.Program), parent)
			outputs := []inputs.Output{{File: playable.Bundle}, {File: playable.Program}}
			return x.Work.UnlessUsed(d, d.Inputs(), outputs, files.Checked(x.Kit, "export", parent, action.NoError(func() {
				x.writeGame(NewJob(x.Work, d, playable.Bundle), wrote, func() error { return playable.Prepare(player) })
			})))
		},
	})
}
