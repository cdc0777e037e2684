package check

import (
	"path/filepath"
	"strings"

	"fio-editor/document"
)

// shorten makes the paths that start the words of a message relative to the
// level's folder. One that shares no more than the root with it stays whole.
func (c *Checker) shorten(message string) string {
	if !c.context.ShortPaths {
		return message
	}
	const separator = string(filepath.Separator)
	var pairs []string // the deepest folder first, since the first match wins
	for dir, up := c.context.Folder.File(), ""; dir != filepath.Dir(dir); dir, up = filepath.Dir(dir), up+".."+separator {
		pairs = append(pairs, " "+dir+separator, " "+up)
	}
	return strings.NewReplacer(pairs...).Replace(" " + message)[1:]
}

func (c *Checker) folderName(dir document.Path) string {
	if c.context.ShortPaths && dir == c.context.Folder {
		return "the level's folder"
	}
	return c.shorten(dir.File())
}
