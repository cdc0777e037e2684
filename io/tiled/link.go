package tiled

import (
	"path"
	"strings"

	"fio-editor/document"
	"fio-editor/io/internal/input"
)

// The keys of what is kept about other files.
const (
	sourceKey   = "source" + document.FileSuffix
	templateKey = "template" + document.FileSuffix
	// linkedColumnsKey lets a sheet's cells be numbered while its shared file is missing.
	linkedColumnsKey = "linkedcolumns"
	// unreadTemplate is the override of an object that was read without its template.
	unreadTemplate = "all"
	// propertyOverride starts the override of a property, before its name.
	propertyOverride = "property "
)

// LinkTilesets makes the tileset files of a map that was just read shared
// tilesets of its level, in place of copies. Edits to them then go to those files.
func LinkTilesets(level *document.Level) {
	var changes document.ChangeSet
	for _, sheet := range level.Sheets() {
		source := document.Path(kept(sheet.Extra, sourceKey))
		if !isTilesetFile(source) || source.IsURL() || sheet.Tileset == nil || isStandIn(sheet.Tileset) {
			continue
		}
		linked := document.Copy(sheet)
		linked.File, linked.Tileset = source, nil
		linked.Extra = withInt(sheet.Extra, linkedColumnsKey, newTileset("", sheet.Tileset, input.ImageSize).columns)
		level.ShareTileset(source, sheet.Tileset)
		changes.Objects = append(changes.Objects, document.ObjectChange{ID: sheet.ID, Old: sheet, New: linked})
	}
	level.Apply(changes)
}

func isTilesetFile(file document.Path) bool {
	extension := strings.ToLower(path.Ext(string(file)))
	return extension == ".tsx" || extension == ".tsj"
}

// isStandIn reports whether a tileset is the empty one that stands in for a file that could not be read.
func isStandIn(ts *document.Tileset) bool { return ts.IsCollection() && len(ts.Tiles) == 0 }
