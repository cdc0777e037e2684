// Package files is what the user is asked when a level is opened, saved, closed,
// reloaded or recovered. The workspace does the work.
package files

import (
	"image"
	"net/url"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/io/assets"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/prefs"
	"fio-editor/ui/internal/views"
	"fio-editor/ui/internal/workspace"
)

// Dialogs opens, saves and closes levels, and asks the user whatever that takes.
type Dialogs struct {
	// OnSaved, if set, is told of each level that the user has saved, or of a room of each such world.
	OnSaved func(*workspace.Doc)

	kit   *kit.Kit
	work  *workspace.Workspace
	prefs *prefs.Prefs
	views *views.Area
}

// New returns the file dialogs of a window.
func New(k *kit.Kit, w *workspace.Workspace, p *prefs.Prefs, v *views.Area) *Dialogs {
	return &Dialogs{kit: k, work: w, prefs: p, views: v}
}

// Checked describes a write whose failure is shown in a dialog, since by then its chooser has closed.
// The dialog's title is "Cannot", the verb and the file's name.
func Checked(k *kit.Kit, verb, file string, write func() error) workspace.CheckedWrite {
	return workspace.CheckedWrite{Write: write, Failed: func(err error) { k.Alert("Cannot "+verb+" "+filepath.Base(file), err) }}
}

// Remember notes a level and its views among the recent files.
func (f *Dialogs) Remember(d *workspace.Doc) {
	f.views.Remember(d, true)
	if d.TabFile() != "" {
		f.kit.LastFolder = filepath.Dir(d.TabFile())
	}
	f.work.Log.Report(f.prefs.Save())
}

// PathItems returns what any file's menu offers. They are disabled for no file.
func (f *Dialogs) PathItems(file string) []kit.Item {
	return []kit.Item{
		kit.CopyItem("Copy Path", file),
		{Title: "Open Its Folder", Icon: themes.IconFolder, Disabled: file == "", Run: func() {
			f.work.Log.Report(fyne.CurrentApp().OpenURL(&url.URL{
				Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(filepath.Dir(file)), "/"),
			}))
		}},
	}
}

// AskAboutConflicts asks about one file at a time, when nothing else is being
// asked. Enter and Esc both keep the user's changes.
func (f *Dialogs) AskAboutConflicts() {
	if f.kit.HasPopUp() {
		return
	}
	if file, reload := f.work.Reloader.Conflict(); reload != nil {
		f.kit.Ask(file.Base()+" has changed on disk",
			"Another program has written "+file.File()+". Reloading it replaces your unsaved changes.",
			kit.Answer{Title: "Reload It", Run: action.NoError(reload)}, kit.Answer{Title: "Keep My Changes"})
	}
}

// ReadPicture decodes an image on a worker, for the file chooser. It has a library of
// its own, so that what is only looked at is neither kept nor watched.
func (f *Dialogs) ReadPicture(file string, done func(image.Image)) {
	f.work.Jobs.Run("Reading "+filepath.Base(file), func() func() {
		var picture image.Image
		if decoded, err := assets.New().Image(document.PathOf(file)); err == nil {
			picture = decoded.RGBA
		}
		return func() { done(picture) }
	})
}
