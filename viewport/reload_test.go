package viewport

import (
	"testing"

	d "fio-editor/document"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/viewport/overlay"
)

func TestShadersCanBeSwappedAndABrokenOneLeavesTheLast(t *testing.T) {
	r := newRig(t)
	r.Overlay = &overlay.List{}
	r.Overlay.Fill(overlay.Hover, d.Vec3{}, d.Vec3{16, 0, 0}, d.Vec3{0, -16, 0})
	use := r.view.renderer.UseShaders
	t.Cleanup(func() { leveltest.Same(t, "going back", use(nil), nil) })
	leveltest.Same(t, "a sound shader", use(map[string]string{"color.frag": "void main() { fragment = vec4(1.0); }"}), nil)
	leveltest.WantError(t, use(map[string]string{"color.frag": "void main() {"}), "color.frag")
	r.want("the swapped shader", pixels{{2, 2}: white})
}

func TestARepaintedImageShowsOnTilesAndBrushes(t *testing.T) {
	for _, quads := range []bool{false, true} {
		r := newRig(t)
		r.Bare = true
		tiles := r.Layer(d.TileLayer)
		r.Paint(tiles, 0, 0, drawtest.RedTile)
		if quads {
			r.forceQuads(tiles)
		}
		size := r.Images["sheet"].RGBA.Rect.Size()
		r.want("before", pixels{{8, 8}: drawtest.Red})
		r.Images["sheet"] = drawtest.Plain(size.X, size.Y, drawtest.Blue)
		r.Tables.Refresh(r.Level)
		r.want("repainted", pixels{{8, 8}: drawtest.Blue})
	}

	r := newRig(t)
	r.Images["wall"] = drawtest.Plain(4, 4, drawtest.Red)
	r.Box(r.above(), "wall", d.Vec3{-60, -60, -8}, d.Vec3{60, 60, 0})
	before := colorAt(r.draw(), r.at(10, 0, 0))
	r.Images["wall"] = drawtest.Plain(4, 4, drawtest.Blue)
	r.Tables.Refresh(r.Level)
	if after := colorAt(r.draw(), r.at(10, 0, 0)); before.R <= before.B || after.B <= after.R {
		t.Errorf("the brush went from %v to %v", before, after)
	}
}
