package ui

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
	"fio-editor/ui/internal/kit"
)

// listedMissing is how many missing assets a dialog names. The console has them all.
const listedMissing = 8

// withOpenLevels lets a bundle take the levels that it leads to as they are in their tabs now.
func (s *shell) withOpenLevels(job format.Job) format.Job {
	job.Open = map[document.Path]*document.Level{}
	job.Parts = map[document.Path]map[document.Path]error{}
	for _, d := range s.work.Docs() {
		if d.Source != "" {
			job.Parts[document.PathOf(d.Source)] = d.Parts()
		}
		if d.Source != "" && d.Source != job.Source {
			job.Open[document.PathOf(d.Source)] = d.Level().Snapshot()
		}
	}
	return job
}

// writeGame packs the level. Once nothing is missing, it calls prepare on the worker and writes the bundle.
func (s *shell) writeGame(job format.Job, wrote string, prepare func() error) {
	job = s.withOpenLevels(job)
	s.work.Jobs.ExportPrepared(job.File, wrote, func(progress func(float64) error) (func(io.Writer) error, error) {
		game, err := pack.BuildJob(job, progress)
		if err != nil {
			return nil, err
		}
		s.work.Jobs.PostWarnings(game.Warnings)
		return game.Write, prepare()
	}, func(err error) { s.alertExport(job.File, err) })
}

func (s *shell) alertExport(file string, err error) {
	title := "Cannot export " + filepath.Base(file)
	missing, ok := errors.AsType[pack.MissingError](err)
	if !ok {
		s.kit.Alert(title, err)
		return
	}
	lines := strings.Split(missing.Error(), "\n")
	s.work.Jobs.PostWarnings(slices.Clone(lines))
	for i := range lines[1:] {
		lines[i+1] = "• " + lines[i+1]
	}
	if more := len(missing) - listedMissing; more > 0 {
		lines = append(lines[:1+listedMissing], fmt.Sprintf("and %d more, which the console lists.", more))
	}
	s.kit.Ask(title, strings.Join(lines, "\n"), kit.Answer{Title: "OK"})
}

// askPlayable asks where to make a folder with the game and a player that starts it.
func (s *shell) askPlayable() {
	player, err := pack.FindPlayer()
	if err != nil {
		s.kit.Alert("Cannot export a playable folder", err)
		return
	}
	s.askPlayableWith(player)
}

func (s *shell) askPlayableWith(player string) {
	d := s.work.Doc()
	name := filepath.Base(d.Beside(""))
	folder := name + "-" + runtime.GOOS
	s.kit.ChooseFile(kit.FileSpec{
		Title: "Make the folder " + folder + " in", Verb: "Export", Mode: kit.OpenFolder, Start: d.Source,
		Chosen: func(parent string) error {
			if filepath.Base(parent) != folder { // or the earlier export has been chosen
				parent = filepath.Join(parent, folder)
			}
			playable := pack.PlayableIn(parent, name)
			wrote := fmt.Sprintf("To play, start %s in %s; hand on the whole folder", filepath.Base(playable.Program), parent)
			outputs := []inputs.Output{{File: playable.Bundle}, {File: playable.Program}}
			return s.work.UnlessUsed(d, d.Inputs(), outputs, s.guarded("export", parent, always(func() {
				s.writeGame(s.exportJob(d, playable.Bundle), wrote, func() error { return playable.Prepare(player) })
			})))
		},
	})
}
