package ui

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/geom/solid"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/levelfile"
	"fio-editor/undo"
)

const crate = document.Path("builtin:art/materials/crate.png")

// withDrum opens a level of the sample project, adds a low cylinder, and selects one of its sides.
func withDrum(t *testing.T) (*harness, document.Path, session.FaceRef) {
	h, dir := openSampleProject(t, "yard.fio")
	solids, err := solid.Build(solid.Spec{Shape: solid.Cylinder, Material: crate, Bounds: document.Box{Max: document.Vec3{64, 64, 96}}})
	if err != nil {
		t.Fatal(err)
	}
	d := h.Doc()
	face := session.FaceRef{Face: solid.Facing(solids[0], document.Vec3{1, 0, 0})}
	if err := d.Do("Add", func(tx *undo.Tx) { face.Brush = edit.AddBrushes(tx, d.LayerID(), solids...)[0] }); err != nil {
		t.Fatal(err)
	}
	d.Selection.SetFaces(face)
	h.settle()
	return h, dir, face
}

func TestATrimIsFittedRoundABendAndDraggedInOneStep(t *testing.T) {
	h, dir, face := withDrum(t)
	const seamNote = "Red lines are seams"
	h.run("uv.edit")
	h.run("uv.select-adjoining")
	if !h.shows(seamNote) {
		t.Fatalf("no seams among %q", h.texts())
	}
	h.click("Wrap")
	if h.shows(seamNote) || !h.shows("where the ring's ends meet") {
		t.Fatalf("after wrapping, the window shows %q", h.texts())
	}
	h.click("Strips…", "Add")
	h.enter("plinth")
	h.click("Keep in This Level", "plinth")
	d := h.Doc()
	fitted, steps := face.In(d.Level()).Mapping, d.History.Position()

	from := h.find("Wrap").AddXY(60, 60)
	h.drag(from, from.AddXY(23, 31))
	moved := face.In(h.reopened()).Mapping
	if moved.Offset == fitted.Offset || moved.Scale != fitted.Scale || d.History.Position() != steps+1 || h.shows(seamNote) {
		t.Fatalf("the drag made %+v of %+v in %d steps, and shows %q", moved, fitted, d.History.Position()-steps, h.texts())
	}
	h.run("edit.undo")
	leveltest.Same(t, "the mapping after undo", face.In(d.Level()).Mapping, fitted)

	h.click("Strips…", "Save in the Project")
	project, err := levelfile.FindProject(dir.Resolve("yard.fio").File())
	if err != nil || len(project.Trims) != 1 || len(d.Level().Settings().Trims) != 0 || !h.shows("plinth") {
		t.Fatalf("the project is %+v (%v), and the window shows %q", project, err, h.texts())
	}
}

func TestEscGivesUpADragInTheUVEditor(t *testing.T) {
	h, _, face := withDrum(t)
	h.run("uv.edit")
	d, from := h.Doc(), h.find("Wrap").AddXY(130, 200)
	before, steps := face.In(d.Level()).Mapping, d.History.Position()
	h.clickAtWithoutRelease(from)
	h.Kit.MoveCapture(from.AddXY(-40, 50))
	if face.In(d.Level()).Mapping == before {
		t.Fatal("the level does not follow the drag")
	}
	d.Cancel()
	h.Kit.MoveCapture(from.AddXY(-50, 60))
	leveltest.Same(t, "the mapping and the steps", []any{face.In(d.Level()).Mapping, d.History.Position()}, []any{before, steps})
}

// clickAtWithoutRelease presses the left button on what is in front at a point.
func (h *harness) clickAtWithoutRelease(at fyne.Position) {
	var front seen
	for _, o := range h.visible() {
		if _, ok := o.CanvasObject.(desktop.Mouseable); ok && o.box.Has(at) {
			front = o
		}
	}
	point := fyne.PointEvent{AbsolutePosition: at, Position: at.SubtractXY(front.box.X, front.box.Y)}
	front.CanvasObject.(desktop.Mouseable).MouseDown(&desktop.MouseEvent{PointEvent: point, Button: desktop.MouseButtonPrimary})
}

func TestTheInspectorSetsQuake2FlagsByName(t *testing.T) {
	h, _, face := withDrum(t)
	h.clickBeside("Surface flags")
	h.click("slick")
	h.clickBeside("Content flags")
	h.click("ladder")
	h.fill("Value", "250")
	faces := h.reopened().Brush(face.Brush).Solid.Faces()
	leveltest.Same(t, "the face", quakemap.FlagsOf(&faces[face.Face]), quakemap.Flags{Contents: 1 << 29, Surface: 2, Value: 250})
	leveltest.Same(t, "another face", quakemap.FlagsOf(&faces[(face.Face+1)%len(faces)]), quakemap.Flags{Contents: 1 << 29})
}

func TestAMaterialIsReplacedInTheLevelAndAcrossTheProject(t *testing.T) {
	h, dir, face := withDrum(t)
	leveltest.WriteFile(t, dir.File(), "shed.map", "{\n\"classname\" \"worldspawn\"\n{\n"+
		"( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) crate 0 0 0 1 1\n( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) tin 0 0 0 1 1\n"+
		"( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) tin 0 0 0 1 1\n( 64 0 0 ) ( 0 0 64 ) ( 0 64 0 ) CRATE 5 0 0 1 1\n}\n}\n")
	shed := leveltest.ReadFile(t, dir.Resolve("shed.map").File())
	const metal = document.Path("builtin:art/materials/metal.png")
	d := h.Doc()
	d.SetOptions(func(o *session.Options) { o.Material = metal })
	ask := func() {
		h.run("brush.replace-material")
		h.eventually("the dialog", func() bool { return h.shows("This changes 10 faces") })
	}
	ask()
	h.click("Replace")
	leveltest.Same(t, "faces of metal", command.FindWearers(d.Session, metal, false).Count, 10)
	h.run("edit.undo")

	ask()
	h.clickBeside("In")
	h.click("All levels of the project")
	h.click("Replace")
	h.click("Save and Continue")
	h.eventually("the preview", func() bool { return h.shows("This changes 2 files") })
	h.find("brush at 0, 0, 0")
	h.click("Replace")
	h.eventually("the level to follow", func() bool { return face.Exists(h.Doc().Level()) && face.In(h.Doc().Level()).Material == metal })
	want := strings.NewReplacer("crate", "metal", "CRATE", "metal").Replace(shed)
	leveltest.Same(t, "the map", leveltest.ReadFile(t, dir.Resolve("shed.map").File()), want)
}
