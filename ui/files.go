package ui

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"fio-editor/internal/base/format"
	"fio-editor/internal/export/inputs"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/browser"
	"fio-editor/ui/internal/jobs"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

func keys(list ...action.Key) []action.Key { return list }

// always adapts a command that cannot fail.
func always(run func()) func() error {
	return func() error {
		run()
		return nil
	}
}

func (s *shell) addFileActions() {
	s.actions.Add("File", nil,
		action.Action{ID: "file.new", Title: "New Level…", Icon: themes.IconNew, Keys: keys("Ctrl+N"), Run: always(s.askNewLevel)},
		action.Action{ID: "file.open", Title: "Open…", Icon: themes.IconOpen, Keys: keys("Ctrl+O"), Run: always(s.askOpen)},
		action.Action{ID: "file.recent", Title: "Open Recent", Enabled: func() bool { return len(s.prefs.Recent) > 0 }, Sub: s.recentItems},
		action.Action{ID: "file.example", Title: "Open Example", Sub: s.exampleItems},
		action.Action{ID: "file.backup", Title: "Open Backup", Enabled: s.work.Recovery.Enabled, Sub: s.backupItems},
		action.Action{
			ID: "file.recover", Title: "Recover Unsaved Work…", Enabled: s.work.Recovery.Enabled, Run: always(func() { s.offerRecovery(true) }),
		},
	)
	s.actions.Add("File", s.work.HasDoc,
		action.Action{
			ID: "file.save", Title: "Save", Icon: themes.IconSave, Keys: keys("Ctrl+S"), Run: always(func() { s.save(s.work.Doc(), nil) }),
		},
		action.Action{
			ID: "file.save-as", Title: "Save As…", Keys: keys("Ctrl+Shift+S"), Run: always(func() { s.saveAs(s.work.Doc(), nil) }),
		},
		action.Action{ID: "file.close", Title: "Close", Keys: keys("Ctrl+W"), Run: always(func() { s.close(s.work.Doc(), nil) })},
	)
	s.addExportActions()
	several := func() bool { return len(s.work.Docs()) > 1 }
	s.actions.Add("File", several,
		action.Action{ID: "file.switch", Title: "Open Levels", Icon: themes.IconChevronDown, Sub: func() (items []kit.Item) {
			for _, d := range s.work.Docs() {
				items = append(items, kit.Item{Title: d.Name(), Checked: d == s.work.Doc(), Run: func() { s.work.Activate(d) }})
			}
			return items
		}},
		action.Action{ID: "file.next", Title: "Next Level", Keys: keys("Ctrl+Tab", "Ctrl+PageDown"), Run: always(func() { s.cycle(1) })},
		action.Action{
			ID: "file.previous", Title: "Previous Level", Keys: keys("Ctrl+Shift+Tab", "Ctrl+PageUp"), Run: always(func() { s.cycle(-1) }),
		},
	)
	s.actions.Add("File", nil,
		action.Action{ID: "file.project", Title: "Project Settings…", Enabled: s.work.HasDoc, Run: s.askProject},
		action.Action{
			ID: "file.preferences", Title: "Preferences…", Icon: themes.IconSettings, Keys: keys("Ctrl+,"), Run: always(s.askPreferences),
		},
	)
	s.actions.Add("File", nil, action.Action{ID: "file.quit", Title: "Quit", Keys: keys("Ctrl+Q"), Run: always(s.quit)})
}

func (s *shell) cycle(step int) {
	docs := s.work.Docs()
	s.work.Activate(docs[(slices.Index(docs, s.work.Doc())+step+len(docs))%len(docs)])
}

func (s *shell) recentItems() (items []kit.Item) {
	for _, r := range s.prefs.Recent {
		items = append(items, kit.Item{
			Title: filepath.Base(r.File), Detail: filepath.Base(filepath.Dir(r.File)),
			Run: func() { s.openAll([]string{r.File}) },
		})
	}
	return append(items, kit.Item{}, kit.Item{Title: "Clear This List", Run: func() {
		s.prefs.Recent = nil
		s.work.Touch(workspace.Tabs)
	}})
}

// askOpen starts among levels, whatever folder of art was last looked at.
func (s *shell) askOpen() {
	var near string
	if d := s.work.Doc(); d != nil && d.Source != "" {
		near = d.Source
	} else if len(s.prefs.Recent) > 0 {
		near = s.prefs.Recent[0].File
	}
	s.kit.ChooseFile(kit.FileSpec{
		Title: "Open a level", Verb: "Open", Start: near, Extensions: format.ReadExtensions(s.work.Formats.Readable()),
		Chosen: func(file string) error {
			s.openAll([]string{file})
			return nil
		},
	})
}

// openAll opens levels one after another, so that their tabs keep the order.
func (s *shell) openAll(files []string) {
	if len(files) == 0 {
		return
	}
	s.work.Open(files[0], func(d *workspace.Doc, err error) {
		switch {
		case errors.Is(err, jobs.ErrCancelled):
			return
		case err != nil:
			s.kit.Alert("Cannot open "+filepath.Base(files[0]), err)
		default:
			s.remember(d)
			s.offerToLocate(d)
		}
		s.openAll(files[1:])
	})
}

// offerToLocate asks for a folder if a level names WAD files that are not found.
func (s *shell) offerToLocate(d *workspace.Doc) {
	var names []string
	for _, library := range d.MissingLibraries() {
		if !slices.Contains(names, library.Base()) {
			names = append(names, library.Base())
		}
	}
	if len(names) > 0 {
		s.kit.Ask("Where are the textures?",
			d.Name()+" needs "+strings.Join(names, ", ")+". Until they are found, its faces show a placeholder and keep their names.",
			kit.Answer{Title: "Not Now"}, kit.Answer{Title: "Choose a Folder…", Run: always(func() { browser.LocateLibraries(s.kit, d) })})
	}
}

// drop takes files dropped on the window: levels open, and images and tilesets
// join the level in front.
func (s *shell) drop(files []string) {
	var levels []string
	for _, file := range files {
		extension := strings.ToLower(filepath.Ext(file))
		switch {
		case s.work.HasDoc() && slices.Contains(workspace.ImageExtensions(), extension):
			s.addTileset(file)
		case s.work.HasDoc() && slices.Contains(s.tilesetExtensions(), extension):
			s.work.Log.Report(s.importTileset(file))
		default:
			levels = append(levels, file)
		}
	}
	s.openAll(levels)
}

func (s *shell) remember(d *workspace.Doc) {
	s.area.Remember(d, true)
	if d.Source != "" {
		s.kit.LastFolder = filepath.Dir(d.Source)
	}
	s.work.Log.Report(s.prefs.Save())
}

// save writes a level, asking where if it has no file of its own, and then runs saved.
func (s *shell) save(d *workspace.Doc, saved func()) {
	switch {
	case !d.Writable:
		s.saveAs(d, saved)
	case s.work.ChangedOnDisk(d):
		s.kit.Ask("The file has changed on disk",
			"Another program has written "+d.Source+" since this level was read from it. Saving over it loses those changes.",
			kit.Answer{Title: "Save Over It", Run: always(func() { s.saveTo(d, d.Source, saved) })}, kit.Cancel(),
			kit.Answer{Title: "Save As…", Run: always(func() { s.saveAs(d, saved) })})
	default:
		s.saveTo(d, d.Source, saved)
	}
}

func (s *shell) saveAs(d *workspace.Doc, saved func()) {
	s.kit.ChooseFile(kit.FileSpec{
		Title: "Save " + d.Name() + " as", Verb: "Save", Mode: kit.SaveFile, Start: d.Beside(".fio"),
		Extensions: format.Extensions(s.work.Formats.Writable(format.Level)),
		Chosen: func(file string) error {
			save := always(func() { s.saveTo(d, file, saved) })
			if inputs.InPlace(d.Source, file) {
				return save()
			}
			return s.work.UnlessLevelUses(d, file, s.guarded("save", file, save))
		},
	})
}

// saveTo writes a level to a file, first saying what its format cannot hold.
func (s *shell) saveTo(d *workspace.Doc, file string, saved func()) {
	s.despiteLosses(d, file, "Save", func() {
		s.write(d, file, saved)
	}, kit.Answer{Title: "Save As .fio…", Run: always(func() { s.saveAs(d, saved) })})
}

func (s *shell) write(d *workspace.Doc, file string, saved func()) {
	s.kit.UnlessOverwriting(s.work.Overwrites(s.work.SavedWith(d)...), func() { s.writeAll(d, file, saved) })
}

func (s *shell) writeAll(d *workspace.Doc, file string, saved func()) {
	s.work.Save(d, file, func(err error) {
		switch {
		case errors.Is(err, jobs.ErrCancelled):
		case err != nil:
			s.kit.Ask("Cannot save "+d.Name(), kit.Sentence(err.Error()), kit.Cancel(), kit.Answer{
				Title: "Save As…", Run: always(func() { s.saveAs(d, saved) }),
			})
		default:
			s.remember(d)
			if saved != nil {
				saved()
			}
		}
	})
}

// close closes a level, once its changes are saved or given up, and then runs closed.
func (s *shell) close(d *workspace.Doc, closed func()) {
	finish := func() {
		s.remember(d)
		s.work.Close(d)
		if closed != nil {
			closed()
		}
	}
	s.kit.Commit()
	if !s.work.Modified(d) {
		finish()
		return
	}
	s.work.Activate(d)
	s.kit.Ask("Save changes?", "There are unsaved changes to "+strings.Join(s.work.Unsaved(d), " and ")+".",
		kit.Answer{Title: "Don't Save", Run: always(finish)}, kit.Cancel(),
		kit.Answer{Title: "Save", Run: always(func() { s.save(d, func() { s.close(d, closed) }) })})
}

// quit ends the program, once each changed level is saved or given up.
func (s *shell) quit() {
	if s.kit.Covered() {
		s.kit.CloseAll()
	}
	s.kit.Commit()
	s.player.stop()
	if s.kit.Covered() {
		return // there is a recording to keep or discard first
	}
	if i := slices.IndexFunc(s.work.Docs(), s.work.Modified); i >= 0 {
		s.close(s.work.Docs()[i], s.quit)
		return
	}
	for _, d := range s.work.Docs() {
		s.area.Remember(d, false)
	}
	size := s.window.Canvas().Size()
	s.prefs.Window.Width, s.prefs.Window.Height = size.Width, size.Height
	s.window.Close()
}
