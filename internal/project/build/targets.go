package build

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/paths"
	"fio-editor/internal/base/preset"
	"fio-editor/internal/base/textfile"
	"fio-editor/internal/base/world"
	"fio-editor/internal/export/engines/output"
	"fio-editor/internal/project/contents"
	"fio-editor/io/levelfile"
)

// target is one file that a preset asks for.
type target struct {
	preset *preset.Preset
	format *format.Format
	// source is the file of a level, a room or a whole world.
	source document.Path
	// world is set for a world and for a room, and room only for a room.
	world *levelfile.OpenedWorld
	room  *world.Room
	file  document.Path
}

// targets lists what is to be exported, and notes why anything else cannot be.
func (b *builder) targets() (all []target) {
	taken := map[string]target{}
	for i := range b.Presets {
		for _, t := range b.targetsOf(&b.Presets[i]) {
			first, clash := taken[textfile.Fold(string(t.file))]
			switch {
			case !clash:
				taken[textfile.Fold(string(t.file))] = t
				all = append(all, t)
			case first.preset != t.preset || first.source != t.source:
				b.fail(t.preset, fmt.Errorf("%s is not exported, since %q writes %s from %s",
					t.source.Base(), first.preset.Name, t.file.RelativeTo(b.folder), first.source.Base()))
			}
		}
	}
	return slices.DeleteFunc(all, func(t target) bool {
		return b.Saved != nil && !wholeWorlds(t.format) && !slices.Contains(b.Saved, t.source)
	})
}

func (b *builder) targetsOf(p *preset.Preset) (list []target) {
	f, err := Check(*p, b.folder, b.Opening.Formats)
	if err != nil {
		b.fail(p, err)
		return nil
	}
	rooms := map[document.Path]bool{}
	for _, file := range b.filesOf(p) { // in which worlds come first
		t := target{preset: p, format: f, source: file.Path}
		t.file = b.place(t, file.Path, "")
		if file.Kind == contents.Level {
			if !rooms[file.Path] {
				list = append(list, t)
			}
			continue
		}
		t.world, err = b.world(file.Path)
		if err != nil {
			b.fail(p, err)
			continue
		}
		for _, room := range t.world.World.Rooms {
			rooms[room.File] = true
		}
		list = append(list, b.partsOf(t)...)
	}
	return list
}

// filesOf lists the worlds of a preset, and then its levels.
func (b *builder) filesOf(p *preset.Preset) []contents.File {
	patterns := p.Levels
	if len(patterns) == 0 {
		patterns = []document.Path{b.folder}
	}
	chosen := map[contents.File]bool{}
	for _, pattern := range patterns {
		files, err := b.matching(pattern)
		if err != nil {
			b.fail(p, err)
		}
		for _, f := range files {
			chosen[f] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(b.listing.Files), func(f contents.File) bool { return !chosen[f] })
}

// partsOf returns the target of a world, or one for each of its rooms.
func (b *builder) partsOf(whole target) (list []target) {
	if wholeWorlds(whole.format) {
		return []target{whole}
	}
	var labels output.Labels
	for _, room := range whole.world.World.Rooms {
		t := whole
		t.room, t.source = &room, room.File
		if room.File != whole.source && paths.Within(room.File, b.folder) && b.Opening.Formats.WorldFormat(room.File.File()) == nil {
			t.file = b.place(t, room.File, "")
		} else {
			t.file = b.place(t, whole.source, labels.For(room.Name))
		}
		list = append(list, t)
	}
	return list
}

// place returns the export of a file of the project, or of the part of it that has a name.
func (b *builder) place(t target, file document.Path, part string) document.Path {
	name := file.RelativeTo(b.folder)
	return t.preset.Folder.Resolve("./" + path.Join(strings.TrimSuffix(name, path.Ext(name)), part) + t.format.Extensions[0])
}
