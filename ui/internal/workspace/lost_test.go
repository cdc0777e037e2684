package workspace_test

import (
	"image"
	"os"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/mapimage"
	"fio-editor/undo"
)

func TestAModelOutlivesItsDeletedMTLAndProblemsNamesIt(t *testing.T) {
	f := newWatched(t)
	mtl, model := f.write("m.mtl", "newmtl skin\nKd 1 0 0\n"),
		f.write("m.obj", "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl skin\nf 1 2 3\n")
	f.addEntity(f.doc, "prop", document.Field{Name: "model", Value: document.Value{Kind: document.FileValue, File: model}})
	color := func() document.Color {
		m, err := f.Assets.Model(model)
		f.must(err)
		return m.Parts[0].Color
	}
	leveltest.Same(t, "in Problems at first", f.hasProblem("m.mtl"), false)
	f.must(os.Remove(mtl.File()))
	f.await("the MTL in Problems", func() bool { return f.hasProblem("m.mtl") })
	leveltest.Same(t, "the colour meanwhile", color(), document.Color{R: 255, A: 255})
	leveltest.Same(t, "the whole path is shown", f.hasProblem(mtl.File()), false)
	f.write("m.mtl", "newmtl skin\nKd 0 1 0\n")
	f.await("it to heal", func() bool { return !f.hasProblem("m.mtl") && color().G == 255 })
}

func TestADeletedMapImageNamesItsLayer(t *testing.T) {
	f := newWatched(t)
	file := f.path("walls.png")
	f.must(mapimage.Write(file.File(), &mapimage.Grid{Size: image.Pt(1, 1), IDs: []uint16{1}}))
	var layer document.ID
	f.must(f.doc.Do("Link", func(tx *undo.Tx) {
		layer = edit.AddLayer(tx, document.ValueLayer, document.ID{})
		edit.Change(tx, layer, func(l *document.Layer) { l.Name, l.MapImage = "Maze", file })
	}))
	f.await("the cell", func() bool { return !f.doc.Level().Cell(layer, image.Point{}).Empty() })
	f.must(os.Remove(file.File()))
	f.await("the layer in Problems", func() bool { return f.hasProblem(`layer "Maze": walls.png`) })
}
