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
	"fio-editor/internal/export/inputs"
	"fio-editor/internal/export/pack"
	"fio-editor/ui/internal/kit"
)

// listedMissing is how many missing assets a dialog names. The console has them all.
const listedMissing = 8

func (s *shell) exportGame(e export) error {
	s.writeGame(e, "Wrote "+e.file, func() error { return nil })
	return nil
}

// gameBuilder returns the function that packs the level on a worker, with the
// others that it leads to as they are in their tabs now.
func (s *shell) gameBuilder(e export) func(progress func(baked float64) error) (*pack.Package, error) {
	var file document.Path
	if e.source != "" {
		file = document.PathOf(e.source)
	}
	open := map[document.Path]*document.Level{file: e.level}
	parts := map[document.Path]map[document.Path]error{}
	for _, d := range s.work.Docs() {
		if d.Source != "" {
			parts[document.PathOf(d.Source)] = d.Parts()
		}
		if d.Source != "" && d.Source != e.source {
			open[document.PathOf(d.Source)] = d.Level().Snapshot()
		}
	}
	return func(progress func(float64) error) (*pack.Package, error) {
		baked := 0.0
		return pack.Build(file, pack.Options{
			Open: open, Parts: parts, Progress: func() error { return progress(baked) }, Client: e.assets.Terrain().Sources.Client,
			OnBake: func(done, total int) { baked = float64(done) / float64(total) },
		})
	}
}

// writeGame packs the level. Once nothing is missing, it calls prepare on the worker and writes the bundle.
func (s *shell) writeGame(e export, wrote string, prepare func() error) {
	build := s.gameBuilder(e)
	s.work.ExportPrepared(e.file, wrote, func(progress func(float64) error) (func(io.Writer) error, error) {
		game, err := build(progress)
		if err != nil {
			return nil, err
		}
		s.work.Warn(game.Warnings)
		return game.Write, prepare()
	}, func(err error) { s.alertExport(e.file, err) })
}

func (s *shell) alertExport(file string, err error) {
	title := "Cannot export " + filepath.Base(file)
	missing, ok := errors.AsType[pack.MissingError](err)
	if !ok {
		s.kit.Alert(title, err)
		return
	}
	lines := strings.Split(missing.Error(), "\n")
	s.work.Warn(slices.Clone(lines))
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
				s.writeGame(s.exportOf(d, playable.Bundle), wrote, func() error { return playable.Prepare(player) })
			})))
		},
	})
}
