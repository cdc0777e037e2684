package starter_test

import (
	"image"
	"image/png"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/builtin"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/content/starter"
)

func open(t *testing.T, p document.Path) image.Image {
	t.Helper()
	name, isBuiltin := strings.CutPrefix(string(p), document.BuiltinPrefix)
	f, err := builtin.FS.Open(name)
	if !isBuiltin || err != nil {
		t.Fatalf("%s is not built in: %v", p, err)
	}
	m, err := png.Decode(f)
	if err != nil {
		t.Fatalf("%s: %v", p, err)
	}
	return m
}

func build(t *testing.T, template starter.Template) *document.Level {
	t.Helper()
	level, err := template.New()
	if err != nil {
		t.Fatal(err)
	}
	return level
}

func TestTemplatesNameOnlyArtThatIsBuiltIn(t *testing.T) {
	for _, template := range starter.Templates() {
		if size := open(t, template.Preview).Bounds().Size(); size != image.Pt(240, 150) {
			t.Errorf("%s: the preview is %v", template.Name, size)
		}
		for o := range build(t, template).Walk(document.ID{}) {
			switch o := o.(type) {
			case *document.Sheet:
				if size := open(t, o.Tileset.Image).Bounds().Size(); size != o.Tileset.ImageSize {
					t.Errorf("%s is %v, and its tileset expects %v", o.Tileset.Image, size, o.Tileset.ImageSize)
				}
			case *document.Layer:
				if o.Kind == document.ImageLayer {
					open(t, o.Image)
				}
			case *document.Brush:
				for _, face := range o.Solid.Faces() {
					open(t, face.Material)
				}
			}
		}
	}
}

func TestEachNewLevelHasFreshIDsAndOnePlayerStart(t *testing.T) {
	for _, template := range starter.Templates() {
		first := build(t, template)
		second := build(t, template)
		starts := 0
		for o := range first.Walk(document.ID{}) {
			if second.Object(o.Head().ID) != nil {
				t.Errorf("%s: %s has the same ID twice", template.Name, document.Describe(o))
			}
			if e, ok := o.(*document.Entity); ok && e.Class == "player_start" {
				starts++
			}
		}
		if starts != 1 {
			t.Errorf("%s has %d player starts", template.Name, starts)
		}
	}
}

func TestEveryClassHasAnIcon(t *testing.T) {
	for _, class := range classes.Builtin() {
		open(t, class.Sprite.Image)
	}
}

func TestMaterialsAreOpaqueSquares(t *testing.T) {
	if n := len(starter.Materials()); n < 10 {
		t.Errorf("there are only %d materials", n)
	}
	for _, p := range starter.Materials() {
		if m, ok := open(t, p).(*image.RGBA); !ok || !m.Opaque() || m.Rect != image.Rect(0, 0, 64, 64) {
			t.Errorf("%s is not an opaque picture of 64×64", p)
		}
	}
}

func TestTheIsometricSheetIsIndexed(t *testing.T) {
	if _, ok := open(t, "builtin:art/isometric.png").(*image.Paletted); !ok {
		t.Error("palettes cannot recolour it")
	}
}
