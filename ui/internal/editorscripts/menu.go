package editorscripts

import (
	"fmt"
	"path/filepath"
	"slices"

	"fio-editor/internal/content/editorsamples"
	"fio-editor/internal/editing/scriptapi"
	"fio-editor/internal/project/editorscript"
	"fio-editor/internal/project/scriptfile"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/scriptedit"
)

const menu = "Scripts"

func (s *scripts) addMenu() {
	isWaiting := func() bool { return len(s.waiting()) > 0 }
	s.Actions.Add(menu, s.Work.HasDoc,
		action.Action{ID: "scripts.new", Title: "New Editor Script…", Icon: themes.IconNew, Run: action.NoError(s.askNew)},
		action.Action{ID: "scripts.samples", Title: "Add a Sample", Sub: s.sampleItems},
		action.Action{
			ID: "scripts.edit", Title: "Edit an Editor Script", Icon: themes.IconEdit, Sub: s.editItems,
			Enabled: func() bool { return len(s.files) > 0 }, Needs: "Add a sample, or start a new editor script",
		},
		action.Action{
			ID: "scripts.allow", Title: "Allow Editor Scripts…", Icon: themes.IconWarning, Run: action.NoError(s.askToAllow),
			Enabled: isWaiting, Shown: isWaiting, Needs: "No script is waiting to be allowed",
		},
		action.Action{ID: "scripts.run-file", Title: "Run a Script Once…", Icon: themes.IconPlay, Run: action.NoError(s.askRunFile)},
	)
}

func (s *scripts) askNew() {
	scriptedit.Ask(s.Env, scriptedit.New{
		Title:  "New Editor Script",
		Note:   "An editor script adds commands, tools, checks and export formats to the editor. It is no part of the game.",
		Folder: scriptfile.EditorFolder, Name: "my-command", Source: editorsamples.Template, Definitions: editorscript.Definitions(),
		Created: s.created,
	})
}

// created loads a script that the user has just made.
func (s *scripts) created(path string) {
	s.trust.own[path] = true
	s.followProject()
	s.read()
}

func (s *scripts) sampleItems() (items []kit.Item) {
	for _, sample := range editorsamples.List() {
		name := sample.Name + scriptfile.Extension
		has := slices.ContainsFunc(s.files, func(f *file) bool { return filepath.Base(f.Path) == name })
		item := kit.Item{Title: sample.Title, Disabled: has, Run: func() {
			scriptedit.InProject(s.Env, func(project string) { s.Work.Log.Report(s.addSample(project, sample)) })
		}}
		if has {
			item.Detail = "added"
		}
		items = append(items, item)
	}
	return items
}

func (s *scripts) addSample(project string, sample editorsamples.Sample) error {
	path, err := scriptfile.Create(editorscript.Folder(project), sample.Name, sample.Source, editorscript.Definitions())
	if err == nil {
		s.trust.confirm(editorscript.Read(path, sample.Name)) // only this text: adding a sample is not editing it
		s.followProject()
		s.read()
		s.Work.Log.Infof("Added %s/%s. %s", scriptfile.EditorFolder, filepath.Base(path), sample.Where)
	}
	return err
}

func (s *scripts) editItems() (items []kit.Item) {
	for _, f := range s.files {
		items = append(items, kit.Item{Title: filepath.Base(f.Path), Icon: themes.IconScript, Run: func() { s.open(f) }})
	}
	return items
}

// askRunFile runs the top level of any script as one step. Choosing it is the user's consent.
func (s *scripts) askRunFile() {
	s.Kit.ChooseFile(kit.FileSpec{
		Title: "Run a Script Once", Verb: "Run", Extensions: []string{scriptfile.Extension},
		Chosen: func(path string) error {
			f := editorscript.Read(path, filepath.Base(path))
			if f.Err != nil {
				return f.Err
			}
			return s.edit(f.Name, nil, func(run *scriptapi.Run) (string, error) {
				if err := run.Load(f.Chunk); err != nil || len(run.Entries()) == 0 {
					return "Ran " + f.Name, err
				}
				return "", run.Entries()[0].Fault(fmt.Errorf("to add this to the editor, put the script into %s", scriptfile.EditorFolder))
			})
		},
	})
}
