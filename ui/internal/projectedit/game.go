package projectedit

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/base/gamefs"
	"fio-editor/internal/base/paths"
	"fio-editor/io/fio"
	"fio-editor/themes"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// ShowGame edits which game of the Quake family the project of the level in front is for.
func ShowGame(e *app.Env) error {
	set, err := e.Work.Projects.ClassesOf(e.Doc())
	if err != nil {
		return err
	}
	project, form := set.Project(), e.Kit.Form()
	form.Note("With the game's folder and its entity definitions, a map shows the game's own models and textures.")
	gameFields(e, form, project)
	pathList(e, form, &project.FGDs, project.File.Dir(), definitionFiles, "Add the game's .fgd, .def or .ent file.")
	save := func() error {
		if err := useGame(set, project); err != nil {
			return err
		}
		return Save(e, project, func() {})
	}
	e.Kit.Dialog(kit.DialogSpec{Title: "Game", Body: form.Object, Size: fyne.NewSize(520, 0), Answers: []kit.Answer{
		kit.Cancel(), {Title: "Save", Run: save},
	}})
	return nil
}

var definitionFiles = kit.FileSpec{Title: "FGD files", Extensions: []string{".fgd", ".def", ".ent"}}

// gameFields appends the rows that name a project's game, and a line that says what they lead to.
func gameFields(e *app.Env, form *kit.Form, project *fio.Project) {
	d, game := e.Doc(), &project.Game
	var found string
	look := func() {
		found = describe(paths.NewHome(d.Level(), d.Source, nil).WithGame(gamefs.Game(*game)).Game())
		form.Update()
	}
	folder, config := game.Folder.File(), game.Config.File()
	mods := strings.Join(game.Mods, ", ")
	useFolder := func() {
		game.Folder = project.File.Dir().Resolve(kit.TypedPath(folder))
		look()
	}
	choose := kit.FileSpec{Title: "The game's folder", Verb: "Choose", Mode: kit.OpenFolder, Chosen: func(file string) error {
		folder = file
		useFolder()
		return nil
	}}
	form.Heading("Game", kit.ButtonSpec{Icon: themes.IconOpen, Tip: "Choose the game's folder", Run: func() { e.Kit.ChooseFile(choose) }})
	form.Text("Game folder", kit.Bind(&folder, useFolder)).Help("The folder that holds id1, baseq2, baseq3 or the like")
	form.Text("Mods", kit.Bind(&mods, func() {
		game.Mods = nil
		for mod := range strings.FieldsFuncSeq(mods, func(r rune) bool { return r == ',' || r == ';' }) {
			mod = strings.TrimSpace(mod)
			if mod != "" {
				game.Mods = append(game.Mods, mod)
			}
		}
		look()
	})).Help("Folders in the game's folder, with commas between them; a later one wins")
	form.File("Configuration", kit.Bind(&config, func() {
		game.Config = project.File.Dir().Resolve(config)
		look()
	}), []string{".cfg"}).Help("TrenchBroom's GameConfig.cfg, which names the game's own folder and its entity definitions")
	look()
	form.Add(kit.Note(func() string { return found }, kit.Style{Color: kit.Muted}))
}

func describe(game paths.GameFiles) string {
	switch {
	case len(game.Faults) > 0:
		return game.Faults[0]
	case len(game.Folders) == 0:
		return "No game is found around this level."
	}
	names := make([]string, len(game.Folders))
	for i, folder := range game.Folders {
		names[i] = folder.Base()
	}
	return fmt.Sprintf("Using %s in %s.", strings.Join(names, ", "), game.Root.File())
}

// useGame loads a project's files of classes. One that has none takes the first that its new configuration lists.
func useGame(set *workspace.ClassSet, project *fio.Project) error {
	if file := project.Game.Config; file != "" && file != set.Project().Game.Config && len(project.FGDs) == 0 {
		config, err := gamefs.ReadConfig(file)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(config.Definitions, func(p document.Path) bool {
			_, err := os.Stat(p.File())
			return err == nil
		})
		if i >= 0 {
			project.FGDs = config.Definitions[i : i+1]
		}
	}
	return useFGDs(set, project.FGDs)
}
