package tileset

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/editing/edit"
	"fio-editor/ui/internal/workspace"
)

// AddImages adds an image file to a collection, or all those in a folder.
func AddImages(set *document.Tileset, src asset.Source, fileOrFolder string) error {
	files := []string{fileOrFolder}
	if entries, err := os.ReadDir(fileOrFolder); err == nil {
		files = nil
		for _, entry := range entries {
			if !entry.IsDir() && slices.Contains(workspace.ImageExtensions(), strings.ToLower(filepath.Ext(entry.Name()))) {
				files = append(files, filepath.Join(fileOrFolder, entry.Name()))
			}
		}
	}
	if len(files) == 0 {
		return fmt.Errorf("%s: the folder holds no images", fileOrFolder)
	}
	for _, file := range files {
		picture, err := src.Image(document.PathOf(file))
		if err != nil {
			return err
		}
		edit.AddImage(set, document.PathOf(file), picture.RGBA.Rect.Size())
	}
	return nil
}
