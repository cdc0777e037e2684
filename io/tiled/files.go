package tiled

import (
	"image"

	"fio-editor/document"
	"fio-editor/internal/base/textfile"
	"fio-editor/io/internal/input"
	"fio-editor/io/tiled/internal/tree"
)

// finder finds the files that a map names. It remembers its answers, since
// thousands of objects may name one template.
type finder struct {
	disk  input.Finder
	known map[document.Path]document.Path
}

// find returns the file that an attribute names. A map made where letter case
// does not count may spell it in another case than the disk does.
func (f *finder) find(e *tree.Element, attribute string) document.Path {
	p := e.Resolve(e.Attr(attribute))
	if p == "" || p.Builtin() || p.IsURL() {
		return p
	}
	if f.known == nil {
		f.known = map[document.Path]document.Path{}
	}
	if f.known[p] == "" {
		f.known[p], _ = f.disk.Find(p)
	}
	return f.known[p]
}

// checkExpansion refuses a map that its templates or tilesets would make too
// large, before any is read. Each user of a file gets a copy of its content.
func (r *reader) checkExpansion(users []*tree.Element, attribute string) {
	sizes := map[document.Path]int64{}
	for _, e := range users {
		file := r.files.find(e, attribute)
		if _, known := sizes[file]; !known {
			sizes[file] = 0
			if info, err := textfile.Stat(file.File()); err == nil { // reading it names the fault
				sizes[file] = info.Size()
			}
		}
		r.expanded += sizes[file]
		if r.expanded > maxExpanded {
			e.Fail("the map's templates and tilesets, counted once for each use, are larger than %d MiB", maxExpanded>>20)
			return
		}
	}
}

const maxExpanded = 512 << 20

// maxImageSide is the largest width or height that a file may give an image.
const maxImageSide = 1 << 20

// picture is an image element.
type picture struct {
	path     document.Path
	declared image.Point
	element  *tree.Element // nil when there is no picture
}

func (r *reader) picture(owner *tree.Element) picture {
	if images := owner.PeekChildren("image"); len(images) > 0 && len(images[0].PeekChildren("data")) > 0 {
		images[0].Warn("an image embedded in the file is kept, but not shown")
		return picture{}
	}
	e := owner.Child("image")
	if e == nil {
		return picture{}
	}
	size := image.Pt(e.Int("width", 0, -1, maxImageSide), e.Int("height", 0, -1, maxImageSide))
	return picture{r.files.find(e, "source"), image.Pt(max(size.X, 0), max(size.Y, 0)), e}
}

func (p picture) colorKey() document.Color {
	if p.element == nil {
		return document.Color{}
	}
	return p.element.Color("trans", document.Color{})
}

// measure reads the size from the image's header.
func (p picture) measure() (image.Point, bool) { return input.ImageSize(p.path) }
