package document_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
)

// hump is 64 units square and rises to 16 along its middle.
func hump() *document.Patch {
	p := &document.Patch{Rows: 3, Columns: 3}
	for i := range 9 {
		row, column := float64(i/3), float64(i%3)
		pos := document.Vec3{32 * row, 32 * column, 32 * column * (2 - column)}
		p.Points = append(p.Points, document.PatchPoint{Pos: pos, UV: document.Vec2{row / 2, column}})
	}
	return p
}

func TestPatchMeshFollowsTheCurve(t *testing.T) {
	m := hump().Mesh(4)
	if len(m.Positions) != 25 || len(m.Triangles) != 32 {
		t.Fatalf("got %d corners and %d triangles, want 25 and 32", len(m.Positions), len(m.Triangles))
	}
	if m.Positions[12] != (document.Vec3{32, 32, 16}) || m.Normals[12] != (document.Vec3{0, 0, 1}) || m.UVs[12] != (document.Vec2{0.5, 1}) {
		t.Errorf("the middle is at %v with normal %v and UV %v", m.Positions[12], m.Normals[12], m.UVs[12])
	}
}

func TestPatchKeepsItsFront(t *testing.T) {
	fan := hump()
	fan.Points[0].Pos, fan.Points[2].Pos = fan.Points[1].Pos, fan.Points[1].Pos
	for name, p := range map[string]*document.Patch{
		"moved": hump().Moved(document.Vec3{5, 6, 7}), "mirrored": hump().Transformed(mgl64.Scale3D(-1, 1, 1)), "with a pole": fan,
	} {
		m := p.Mesh(3)
		for _, tri := range m.Triangles {
			a := m.Positions[tri[0]]
			b := m.Positions[tri[1]]
			c := m.Positions[tri[2]]
			if b.Sub(a).Cross(c.Sub(a))[2] < -1e-9 || m.Normals[tri[0]][2] <= 0 {
				t.Errorf("%s: the triangle at %v does not face up", name, a)
			}
		}
	}
}

func TestSurfaceKindComesFromTheBrushOrElseTheMaterial(t *testing.T) {
	for material, want := range map[document.Path]document.SurfaceKind{
		"name:*water0": document.WaterSurface, "name:!slime": document.WaterSurface, "name:SKY4": document.SkySurface,
		"name:common/caulk": document.NoDrawSurface, "name:AAATRIGGER": document.TriggerSurface, "name:{fence": document.CutOutSurface,
		"name:clipboard": document.PlainSurface, "/art/skyline.png": document.PlainSurface, "/art/nodraw.jpg": document.NoDrawSurface,
		"": document.PlainSurface,
	} {
		if got := (document.Surface{}).KindOf(material); got != want {
			t.Errorf("%q is of kind %d, want %d", material, got, want)
		}
		if got := (document.Surface{Kind: document.GlassSurface}).KindOf(material); got != document.GlassSurface {
			t.Errorf("%q on a glass brush is of kind %d", material, got)
		}
	}
}

func TestNamedMaterialIsStoredAsItIs(t *testing.T) {
	p := document.NamedMaterial(`e1u1\..\wall`)
	if got := document.Path("/elsewhere").Resolve(p.RelativeTo("/maps")); got != p {
		t.Errorf("got %q, want %q", got, p)
	}
}
