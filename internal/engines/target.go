package engines

import (
	"fmt"
	"os"

	"fio-editor/document"
	"fio-editor/internal/edit"
)

// CheckTarget refuses a file that the level uses, such as the sheet desert.png for
// the picture of desert.tmx. An export of any format would destroy it.
func CheckTarget(level *document.Level, file string) error {
	target, err := os.Stat(file)
	if err != nil {
		return nil //nolint:nilerr // nothing is there to lose, and writing names any other fault
	}
	used := edit.Paths(level)
	note := func(p document.Path) document.Path {
		used = append(used, p)
		return p
	}
	for _, sheet := range level.Sheets() {
		if set := level.Tileset(sheet.Key); set != nil && sheet.File != "" {
			edit.TilesetWithPaths(set, note)
		}
	}
	for _, class := range level.Classes() {
		used = append(used, class.Sprite.Image, class.Model)
	}
	for _, layer := range level.Layers() {
		used = append(used, layer.MapImage)
	}
	for _, p := range used {
		if info, err := os.Stat(p.File()); err == nil && os.SameFile(info, target) {
			return fmt.Errorf("%s: the level uses this file, which would be lost; choose another name", file)
		}
	}
	return nil
}
