package tiled

import (
	"bytes"
	"image"
	"io"
	"os"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/textfile"
	"fio-editor/io/tiled/internal/gids"
	"fio-editor/io/tiled/internal/tree"
)

func endsLinesWithCRLF(file document.Path) bool {
	if _, err := textfile.Stat(file.File()); err != nil {
		return false
	}
	f, err := os.Open(file.File())
	if err != nil {
		return false
	}
	defer func() { _ = f.Close() }()
	head, _ := io.ReadAll(io.LimitReader(f, 4096)) // what cannot be read has no habits to keep
	line, _, found := bytes.Cut(head, []byte("\n"))
	return found && bytes.HasSuffix(line, []byte("\r"))
}

// packedGrid is compressed cell data, with the place that it has in the map.
type packedGrid struct {
	place gridPlace
	*gids.Grid
}

type gridPlace struct {
	layer  string // its name, since older maps have no ids
	area   image.Rectangle
	format gids.Format
}

// reusePacked offers each compressed grid what the file to be replaced has in its place.
func (m *mapWriter) reusePacked() {
	if len(m.packed) == 0 {
		return
	}
	root, err := new(tree.Log).Read(m.file.File(), "map")
	if err != nil {
		return
	}
	old := map[gridPlace][][]byte{} // layers may share a name
	for open := root.PeekChildren("layer", "group"); len(open) > 0; {
		e := open[0]
		open = slices.Concat(e.PeekChildren("layer", "group"), open[1:])
		data := e.Child("data")
		if data == nil {
			continue
		}
		note := func(area image.Rectangle, text []byte) {
			place := gridPlace{e.Peek("name"), area, formatOf(data)}
			old[place] = append(old[place], text)
		}
		for _, chunk := range data.Children("chunk") {
			note(cellArea(chunk, image.Point{}), chunk.Text())
		}
		if text := bytes.TrimSpace(data.Text()); len(text) > 0 {
			note(cellArea(e, m.size), text)
		}
	}
	for _, g := range m.packed {
		if list := old[g.place]; len(list) > 0 {
			g.Was, old[g.place] = list[0], list[1:]
		}
	}
}

// preparePacked compresses the large grids, or finds them unchanged, on all cores.
func (m *mapWriter) preparePacked() error {
	grids := make([]*gids.Grid, len(m.packed))
	for i, g := range m.packed {
		grids[i] = g.Grid
	}
	return gids.Prepare(grids)
}
