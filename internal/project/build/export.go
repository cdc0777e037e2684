package build

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/export/exported"
	"fio-editor/internal/export/formats"
	"fio-editor/internal/export/inputs"
	"fio-editor/internal/export/mappicture"
	"fio-editor/internal/export/pack"
	"fio-editor/internal/export/worldcopy"
	"fio-editor/internal/review/check"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
)

// missingError lists what one target lacks.
type missingError []error

func (e missingError) Error() string { return errors.Join(e...).Error() }

func (b *builder) export(t target) error {
	switch {
	case t.format.Kind == format.Bundle:
		return b.exportBundle(t)
	case t.format.ExportWorld != nil:
		return b.exportWorld(t)
	}
	opened, err := b.open(t)
	if err != nil {
		return err
	}
	job := format.Job{
		Level: opened.Level, Source: t.source.File(), File: t.file.File(), Options: t.preset.Options,
		Assets: b.Assets, Draw: mappicture.Drawer(b.Assets, b.Draw), Replace: b.replace,
	}
	if err := inputs.OfLevel(job.Source, opened).Check(inputs.ForLevel(t.format, job)...); err != nil {
		return err
	}
	warnings, err := formats.WriteFile(b.Opening.Formats, t.format, job, b.proceed)
	b.Warnings = append(b.Warnings, warnings...)
	return err
}

// open reads a level or a room, and refuses one that lacks anything.
func (b *builder) open(t target) (opened *levelfile.Opened, err error) {
	name := t.source.RelativeTo(b.folder)
	if t.room == nil {
		opened, err = levelfile.OpenWith(t.source.File(), b.Opening)
	} else {
		opened, err = t.world.OpenRoom(*t.room)
		name = fmt.Sprintf("%s, room %q", name, t.room.Name)
	}
	if err != nil {
		return nil, err
	}
	var missing missingError
	for _, part := range slices.Sorted(maps.Keys(opened.Parts)) {
		if err := opened.Parts[part]; err != nil {
			missing = append(missing, fmt.Errorf("%s: %w", name, err))
		}
	}
	level, _ := exported.WithoutOmitted(opened.Level) // the export gives the warnings
	files := check.Files{Source: b.Assets, Prefabs: prefab.NewLibrary(levelfile.ReadPrefab, fio.EncodePrefab)}
	for _, p := range check.New(level, files, check.Context{Folder: b.folder, ShortPaths: true}).Problems() {
		if p.Rule == check.MissingAsset || p.Rule == check.LostTile {
			missing = append(missing, fmt.Errorf("%s: %s", name, p.Message))
		}
	}
	if missing != nil {
		return nil, missing
	}
	b.warnOnce(opened.Warnings)
	return opened, nil
}

// warnOnce notes the warnings of a reader, which several presets would repeat.
func (b *builder) warnOnce(warnings []string) {
	for _, w := range warnings {
		if !slices.Contains(b.Warnings, w) {
			b.Warnings = append(b.Warnings, w)
		}
	}
}

func (b *builder) exportBundle(t target) error {
	game, err := pack.Build(t.source, pack.Options{Opening: b.Opening, Progress: b.proceed, Client: b.Assets.Terrain().Sources.Client})
	if list, ok := errors.AsType[pack.MissingError](err); ok {
		var missing missingError
		for _, m := range list {
			missing = append(missing, errors.New(m.String()))
		}
		return missing
	}
	if err != nil {
		return err
	}
	b.warnOnce(game.Warnings)
	if err := inputs.OfLevelFileWith(t.source.File(), b.Opening).Check(inputs.Output{File: t.file.File()}); err != nil {
		return err
	}
	return b.replace(t.file.File(), game.Write)
}

func (b *builder) exportWorld(t target) error {
	job, err := b.worldJob(t)
	if err != nil {
		return err
	}
	outputs, losses, err := t.format.ExportWorld(job)
	if err != nil {
		return err
	}
	b.Warnings = append(b.Warnings, format.About(job.File, losses)...)
	used := inputs.OfLevelFileWith(t.source.File(), b.Opening)
	for _, o := range outputs {
		if err := used.Check(inputs.Output{File: o.File.File()}); err != nil {
			return err
		}
	}
	for _, o := range outputs {
		err := b.replace(o.File.File(), func(w io.Writer) error {
			_, err := w.Write(o.Data)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) worldJob(t target) (format.WorldJob, error) {
	if t.world == nil {
		opened, err := b.open(t)
		if err != nil {
			return format.WorldJob{}, err
		}
		return worldcopy.OneRoom(opened.Level, t.source.File(), t.file.File()), nil
	}
	job, err := worldcopy.AllRooms(t.world.World, func(room world.Room) (*document.Level, error) {
		opened, err := b.open(target{source: room.File, world: t.world, room: &room})
		if err != nil {
			return nil, err
		}
		return opened.Level, b.proceed()
	}, t.file.File())
	job.Store = t.world.Store
	return job, err
}
