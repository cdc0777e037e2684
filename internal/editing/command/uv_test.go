package command_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool/brushtool"
	"fio-editor/internal/geom/solid"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/io/assets"
	"fio-editor/io/fio"
	"fio-editor/io/quake"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
)

const cubeMap = `// Game: Some
// Format: FORMAT
{
"classname" "worldspawn"
{
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) wall 0 0 0 1 1
( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) WALL 0 0 0 1 1
( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) floor 0 0 0 1 1
( 64 64 64 ) ( 64 65 64 ) ( 65 64 64 ) floor 0 0 0 1 1
( 64 64 64 ) ( 65 64 64 ) ( 64 64 65 ) wall 0 0 0 1 1
( 64 64 64 ) ( 64 64 65 ) ( 64 65 64 ) wall 3 4 0 1 1
}
}
`

// openCube returns a session of a map in a format, and the faces of its one brush.
func openCube(t *testing.T, format string) (*session.Session, []session.FaceRef) {
	t.Helper()
	level, _, err := quake.Decode([]byte(strings.Replace(cubeMap, "FORMAT", format, 1)), "/maps/cube.map")
	if err != nil {
		t.Fatal(err)
	}
	s := session.New(level, assets.New())
	s.Selection.Set(level.Children(level.Layers()[0].ID)...)
	return s, s.Selection.TargetFaces()
}

// savedBothWays returns the text of a level as a map, and the level as it comes back from a map and from our own format.
func savedBothWays(t *testing.T, level *document.Level) (string, []*document.Level) {
	t.Helper()
	var asMap, asOwn bytes.Buffer
	if err := errors.Join(quake.Encode(&asMap, level, "/maps"), fio.Encode(&asOwn, level, "/maps")); err != nil {
		t.Fatal(err)
	}
	fromMap, _, mapErr := quake.Decode(asMap.Bytes(), "/maps/cube.map")
	fromOwn, _, ownErr := fio.Decode(asOwn.Bytes(), "/maps/cube.fio")
	if err := errors.Join(mapErr, ownErr); err != nil {
		t.Fatal(err)
	}
	return asMap.String(), []*document.Level{fromMap, fromOwn}
}

func firstBrush(level *document.Level) *document.Brush {
	return edit.Brushes(level, level.Children(document.ID{}))[0]
}

func TestFlagsAreSavedInAMapAndInALevel(t *testing.T) {
	s, faces := openCube(t, "Quake2")
	want := quakemap.Flags{Contents: 1<<31 | 32, Surface: 1, Value: 300}
	if err := command.ChangeFlags(s, faces[5:], "Set flags", func(f *quakemap.Flags) { *f = want }); err != nil {
		t.Fatal(err)
	}
	text, levels := savedBothWays(t, s.Level())
	leveltest.Same(t, "the map", text, strings.NewReplacer("FORMAT", "Quake2", "3 4 0 1 1", "3 4 0 1 1 -2147483616 1 300").Replace(cubeMap))
	for _, level := range levels {
		leveltest.Same(t, "the flags", quakemap.FlagsOf(&firstBrush(level).Solid.Faces()[5]), want)
	}
	leveltest.Same(t, "steps", s.History.Position(), 1)

	s, faces = openCube(t, "Standard")
	if command.ChangeFlags(s, faces, "Set flags", func(f *quakemap.Flags) { *f = want }) == nil {
		t.Error("a map for Quake took flags, which its compilers refuse")
	}
}

func TestALevelOfOurOwnIsExportedWithItsFlags(t *testing.T) {
	ed := tooltest.New(t)
	face := session.FaceRef{Brush: ed.AddBox(document.Vec3{}, document.Vec3{64, 64, 64})}
	ed.Must(command.ChangeFlags(ed.Session, []session.FaceRef{face}, "Set flags", func(f *quakemap.Flags) { f.Surface = 2 }))
	text, levels := savedBothWays(t, ed.Level())
	if !strings.Contains(text, "// Format: Quake2 (Valve)") || quakemap.FlagsOf(&firstBrush(levels[0]).Solid.Faces()[0]).Surface != 2 {
		t.Error(text)
	}
}

func TestStripsAreSavedInAMapAndInALevel(t *testing.T) {
	s, _ := openCube(t, "Standard")
	const wall = document.Path("name:wall")
	strips := []document.TrimStrip{{Name: "cornice | top", Material: wall, Size: 8}, {Name: "skirting", Material: wall, Start: 8, Size: 24}}
	if err := command.SetStrips(s, wall, strips); err != nil {
		t.Fatal(err)
	}
	text, levels := savedBothWays(t, s.Level())
	for _, level := range levels {
		leveltest.Same(t, "the strips", level.Settings().Trims, strips)
		leveltest.Same(t, "fields", len(level.Settings().Fields), 0)
		again, _ := savedBothWays(t, level)
		leveltest.Same(t, "the map, saved again", again, text)
	}
	for _, bad := range []document.TrimStrip{{Name: " ", Size: 1}, {Name: `a"b`, Size: 1}, {Name: "thin"}, strips[0]} {
		if command.SetStrips(s, wall, []document.TrimStrip{strips[0], bad}) == nil {
			t.Errorf("%+v was taken", bad)
		}
	}
}

func TestReplacingAMaterialKeepsToItsScopeAndItsAlignment(t *testing.T) {
	s, faces := openCube(t, "Standard")
	replace := func(with document.Path, selectionOnly bool) (names string) {
		if err := command.ReplaceMaterial(s, command.FindWearers(s, "name:wall", selectionOnly), with); err != nil {
			t.Fatal(err)
		}
		for _, f := range firstBrush(s.Level()).Solid.Faces() {
			names += f.Material.Base() + " "
		}
		return names
	}
	s.Selection.SetFaces(faces[0], faces[2])
	leveltest.Same(t, "in two faces", replace("name:a", true), "a WALL floor floor wall wall ")
	leveltest.Same(t, "in the level", replace("name:b", false), "a b floor floor b b ")
	leveltest.Same(t, "the offset", faces[5].In(s.Level()).Mapping.Offset, document.Vec2{3, 4})

	if err := s.Do("Lock", func(tx *undo.Tx) { edit.Change(tx, faces[0].Brush, func(b *document.Brush) { b.Locked = true }) }); err != nil {
		t.Fatal(err)
	}
	if w := command.FindWearers(s, "name:b", false); w.Locked != 3 || command.ReplaceMaterial(s, w, "name:c") == nil {
		t.Errorf("a locked brush gives %+v", w)
	}
}

func TestAdjoiningFacesGoRoundACylinderButNotOverItsTop(t *testing.T) {
	ed := tooltest.New(t)
	solids, err := solid.Build(solid.Spec{Shape: solid.Cylinder, Sides: 12, Bounds: document.Box{Max: document.Vec3{256, 256, 32}}})
	ed.Must(err)
	var id document.ID
	ed.Must(ed.Do("Add", func(tx *undo.Tx) { id = edit.AddBrushes(tx, ed.Objects, solids...)[0] }))
	ed.Selection.SetFaces(session.FaceRef{Brush: id, Face: solid.Facing(solids[0], document.Vec3{1, 0, 0})})
	ed.Must(command.SelectAdjoiningFaces(ed.Session))
	leveltest.Same(t, "selected faces", len(ed.Selection.Faces()), 12)
}

func TestUVLockDecidesWhetherAMaterialFollowsAnEdge(t *testing.T) {
	for lock, want := range map[bool]float64{false: 96, true: 64} {
		ed, id := tooltest.NewWithCube(t, camera.Top, brushtool.Faces)
		ed.SetOptions(func(o *session.Options) { o.UVLock = lock })
		ed.Drag(document.Vec3{64, 32, 32}, document.Vec3{96, 32, 32})
		s := ed.Level().Brush(id).Solid
		top := s.Faces()[solid.Facing(s, document.Vec3{0, 0, 1})]
		leveltest.Same(t, "the texel at the moved edge", top.Mapping.Texel(document.Vec3{s.Bounds().Max[0], 0, 64})[0], want)
	}
}
