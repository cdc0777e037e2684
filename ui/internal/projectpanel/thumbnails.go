package projectpanel

import (
	"image"
	"maps"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/panics"
	"fio-editor/internal/project/contents"
	"fio-editor/internal/project/thumbnail"
	"fio-editor/io/assets"
	"fio-editor/ui/internal/workspace"
)

// thumbnailSize is in pixels, of which a point has two.
var thumbnailSize = image.Pt(96, 60)

// maxWanted is how many pictures may wait. Those of rows that have been scrolled past are dropped.
const maxWanted = 32

// thumbnails makes the pictures of the files in sight on a worker, and keeps each until its file changes.
type thumbnails struct {
	work    *workspace.Workspace
	changed func()
	folder  document.Path
	made    map[document.Path]thumb
	wanted  []contents.File
	busy    bool
	// generation counts the changes of art.
	generation int
}

type thumb struct {
	picture    image.Image // nil if there is nothing to show
	err        error
	of         contents.File
	generation int
}

func newThumbnails(w *workspace.Workspace, changed func()) *thumbnails {
	return &thumbnails{work: w, changed: changed, made: map[document.Path]thumb{}}
}

func (t *thumbnails) outdate() { t.generation++ }

func (t *thumbnails) keepOnly(list contents.Listing) {
	t.folder = list.Folder
	present := map[document.Path]bool{}
	for _, f := range list.Files {
		present[f.Path] = true
	}
	maps.DeleteFunc(t.made, func(file document.Path, _ thumb) bool { return !present[file] })
}

// of returns the last picture of a file, and has a new one made if that is out of date.
func (t *thumbnails) of(f contents.File) thumb {
	if !t.current(f) && !slices.Contains(t.wanted, f) {
		t.wanted = append(t.wanted[max(len(t.wanted)-maxWanted, 0):], f)
		if !t.busy {
			t.busy = true
			t.work.Jobs.Post(t.draw)
		}
	}
	return t.made[f.Path]
}

func (t *thumbnails) current(f contents.File) bool {
	return t.made[f.Path].of == f && t.made[f.Path].generation == t.generation
}

// draw makes the wanted pictures. It has a library of its own, so that their art is neither kept nor watched.
func (t *thumbnails) draw() {
	files := slices.DeleteFunc(t.wanted, t.current)
	t.wanted = nil
	t.busy = len(files) > 0
	if !t.busy {
		return
	}
	folder, generation := t.folder, t.generation
	t.work.Jobs.Run("Drawing thumbnails", func() func() {
		reader, art := contents.NewReader(folder, t.work.Formats), assets.New()
		for _, f := range files {
			made := thumb{of: f, generation: generation}
			made.err = panics.Catch(func() (err error) {
				made.picture, err = thumbnail.File(reader, f, art, thumbnailSize)
				return err
			})
			t.work.Jobs.Post(func() {
				t.made[f.Path] = made
				t.changed()
			})
		}
		return t.draw
	})
}
