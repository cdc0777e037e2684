package files

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"fio-editor/internal/base/format"
	"fio-editor/internal/base/tiledproject"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/jobs"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// AskOpen asks for a level to open. It starts among levels, whatever folder of art was last looked at.
func (f *Dialogs) AskOpen() {
	var near string
	if d := f.work.Doc(); d != nil && d.Source != "" {
		near = d.Source
	} else if len(f.prefs.Recent) > 0 {
		near = f.prefs.Recent[0].File
	}
	f.kit.ChooseFile(kit.FileSpec{
		Title: "Open a level", Verb: "Open", Start: near,
		Extensions: append(format.ReadExtensions(f.work.Formats.Readable()), tiledproject.Extension),
		Chosen: func(file string) error {
			f.Open(file)
			return nil
		},
	})
}

// Open opens levels one after another, so that their tabs keep the order.
func (f *Dialogs) Open(files ...string) {
	if len(files) == 0 {
		return
	}
	if tiledproject.IsFile(files[0]) {
		f.openTiledProject(files[0])
		f.Open(files[1:]...)
		return
	}
	f.work.Open(files[0], func(d *workspace.Doc, err error) {
		switch {
		case errors.Is(err, jobs.ErrCancelled):
			return
		case err != nil:
			f.kit.Alert("Cannot open "+filepath.Base(files[0]), err)
		default:
			f.Remember(d)
			f.offerToLocate(d)
		}
		f.Open(files[1:]...)
	})
}

// offerToLocate asks for a folder if a level names WAD files that are not found.
func (f *Dialogs) offerToLocate(d *workspace.Doc) {
	var names []string
	for _, library := range d.MissingLibraries() {
		if !slices.Contains(names, library.Base()) {
			names = append(names, library.Base())
		}
	}
	if len(names) > 0 {
		f.kit.Ask("Where are the textures?",
			d.Name()+" needs "+strings.Join(names, ", ")+". Until they are found, its faces show a placeholder and keep their names.",
			kit.Answer{Title: "Not Now"}, kit.Answer{Title: "Choose a Folder…", Run: action.NoError(func() { LocateLibraries(f.kit, d) })})
	}
}

// LocateLibraries asks for the folder that holds a level's missing WAD files.
func LocateLibraries(k *kit.Kit, d *workspace.Doc) {
	k.ChooseFile(kit.FileSpec{
		Title: "Folder with the WAD files", Verb: "Choose", Mode: kit.OpenFolder, Start: d.Source, Chosen: d.LocateLibraries,
	})
}
