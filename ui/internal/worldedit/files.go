package worldedit

import (
	"errors"
	"path/filepath"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/world"
	"fio-editor/internal/export/inputs"
	"fio-editor/io/levelfile"
	"fio-editor/ui/internal/files"
	"fio-editor/ui/internal/kit"
)

func (m menu) askNewWorld() {
	d := m.Doc()
	start := "world" + world.Extension
	if d.Source != "" {
		start = filepath.Join(filepath.Dir(d.Source), start)
	}
	m.Kit.ChooseFile(kit.FileSpec{
		Title: "New world, with " + d.Name() + " as its first room", Verb: "Create", Mode: kit.SaveFile, Start: start,
		Extensions: []string{world.Extension},
		Chosen: func(file string) error {
			return m.Work.UnlessUsed(d, d.Inputs(), []inputs.Output{{File: file}}, files.Checked(m.Kit, "create", file, func() error {
				wd, err := m.Work.NewWorld(d, file)
				if err == nil {
					m.Files.Save(d, nil)
					wd.ShowWorld()
				}
				return err
			}))
		},
	})
}

func (m menu) askExisting() {
	wd := m.world()
	m.askLevel("Add a level to "+wd.Name(), "Add", wd.AddExisting)
}

// askLevel asks for a level that can be a room, and reads it on a worker.
func (m menu) askLevel(title, verb string, use func(document.Path, *document.Level) error) {
	wd := m.world()
	extensions := format.Extensions(m.Work.Formats.Writable(format.Level))
	if wd.Traits().NamedByFile {
		extensions = []string{".tmx", ".tmj", ".json"}
	}
	m.Kit.ChooseFile(kit.FileSpec{Title: title, Verb: verb, Start: wd.File.File(), Extensions: extensions, Chosen: func(file string) error {
		if m.Work.Formats.WorldFormat(file) != nil {
			return errors.New("a world cannot be a room of another")
		}
		m.Work.Jobs.Run("Reading "+filepath.Base(file), func() func() {
			opened, err := levelfile.OpenWith(file, levelfile.OpenOptions{Formats: m.Work.Formats})
			return func() {
				if err == nil && m.world() == wd {
					err = use(document.PathOf(file), opened.Level)
				}
				if err != nil {
					m.Kit.Alert("Cannot use "+filepath.Base(file), err)
				}
			}
		})
		return nil
	}})
}
