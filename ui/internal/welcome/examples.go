package welcome

import (
	"os"
	"path/filepath"

	"fyne.io/fyne/v2"

	"fio-editor/internal/content/samples"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
)

// ExampleItems returns a menu item for each example.
func ExampleItems(e *app.Env) (items []kit.Item) {
	for _, sample := range samples.List() {
		items = append(items, kit.Item{Title: sample.Title + "…", Detail: sample.Kind, Run: func() { openExample(e, sample) }})
	}
	return items
}

// exampleSize returns that of an example's picture with its name, so that all fit in one row of the page.
func exampleSize() fyne.Size {
	const caption = 26
	width := float32(pageWidth / len(samples.List()))
	return fyne.NewSize(width, width*5/8+caption)
}

// exampleGrid returns the pictures of the examples, which a click opens.
func exampleGrid(e *app.Env) *kit.Grid {
	all := samples.List()
	thumbs := make([]kit.Thumb, len(all))
	grid := e.Kit.Grid(exampleSize(), func() int { return len(all) }, func(i int) kit.Thumb {
		if thumbs[i].Text == "" {
			picture, _ := all[i].Picture() // without one, the name is enough
			thumbs[i] = kit.Thumb{Picture: picture, Text: all[i].Title, Tip: all[i].Description}
		}
		return thumbs[i]
	})
	grid.OnClick = func(c kit.Click) { openExample(e, all[c.Index]) }
	return grid
}

// openExample opens the user's copy of an example, and asks where to make one if
// no recent level is among the examples.
func openExample(e *app.Env, sample samples.Sample) {
	unpack := func(folder string) {
		e.Work.Jobs.Run("Copying the examples", func() func() {
			level, err := sample.Unpack(folder)
			if err != nil {
				return func() { e.Kit.Alert("Cannot copy the examples", err) }
			}
			return func() { e.Files.Open(level) }
		})
	}
	for _, recent := range e.Prefs.Recent {
		if _, err := os.Stat(recent.File); err == nil && filepath.Base(filepath.Dir(recent.File)) == samples.FolderName {
			unpack(filepath.Dir(recent.File))
			return
		}
	}
	home, _ := os.UserHomeDir() // without one, the chooser starts where it last was
	e.Kit.ChooseFile(kit.FileSpec{
		Title: "Copy the examples to a folder " + samples.FolderName + " in", Verb: "Copy and Open", Mode: kit.OpenFolder,
		Start: filepath.Join(home, samples.FolderName),
		Chosen: func(folder string) error {
			if filepath.Base(folder) != samples.FolderName {
				folder = filepath.Join(folder, samples.FolderName)
			}
			unpack(folder)
			return nil
		},
	})
}
