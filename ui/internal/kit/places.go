package kit

import (
	"os"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/themes"
)

// places returns the chooser's list of the usual folders, and of the drives.
func (c *chooser) places() fyne.CanvasObject {
	var places []string
	home, _ := os.UserHomeDir() // a place that cannot be found is left out
	working, _ := os.Getwd()
	for _, folder := range []string{
		home, filepath.Join(home, "Desktop"), filepath.Join(home, "Documents"), filepath.Join(home, "Downloads"), working, c.kit.LastFolder,
	} {
		if info, err := os.Stat(folder); err == nil && info.IsDir() && folder != filepath.Dir(folder) && !slices.Contains(places, folder) {
			places = append(places, folder)
		}
	}
	places = append(places, roots()...)
	list := c.kit.List(func() int { return len(places) }, func(i int) Line {
		switch folder := places[i]; folder {
		case home:
			return Line{Text: "Home", Icon: themes.IconHome, Tip: home}
		case filepath.Dir(folder):
			return Line{Text: folder, Icon: themes.IconScreen}
		default:
			return Line{Text: filepath.Base(folder), Icon: themes.IconFolder, Tip: folder}
		}
	})
	list.OnClick = func(click Click) { c.dialog.Report(c.enter(places[click.Index])) }
	return list.Object()
}
