package starter_test

import (
	"image"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/content/starter"
	"fio-editor/internal/content/starter/kit"
	"fio-editor/internal/editing/rules"
	"fio-editor/internal/editing/session"
	"fio-editor/io/assets"
	"fio-editor/undo"
)

func TestTheSideScrollerDrawsWhateverIsPaintedOnItsFirstLayer(t *testing.T) {
	s := session.New(build(t, starter.Templates()[1]), assets.New())
	level, shape, followers := s.Level(), s.Layer(), rules.Layers(s.Level())
	collisions := map[uint32]document.Collision{
		kit.EarthValue: document.SolidTile, kit.CrateValue: document.SolidTile,
		kit.SlopeValue: document.ShapedSolid, kit.PlatformValue: document.OneWay,
	}
	rapid.Check(t, func(r *rapid.T) {
		err := s.Do("Paint", func(tx *undo.Tx) {
			for range 12 {
				at := image.Pt(rapid.IntRange(0, 7).Draw(r, "x"), rapid.IntRange(12, 19).Draw(r, "y"))
				value := rapid.SampledFrom(shape.Values).Draw(r, "value").Value
				tx.SetCell(shape.ID, at, rapid.SampledFrom([]document.Cell{0, document.ValueCell(value)}).Draw(r, "cell"))
			}
		})
		if err != nil {
			r.Fatal(err)
		}
		for at, value := range level.Cells(shape.ID) {
			drawn := max(level.Cell(followers[0].ID, at), level.Cell(followers[1].ID, at))
			want, collides := collisions[value.Value()]
			if drawn.Empty() || collides && level.Tileset(drawn.Sheet()).Tile(drawn.Tile()).Collision != want {
				r.Fatalf("the value %d at %v is drawn as %v", value.Value(), at, drawn.Tile().Place())
			}
		}
		s.History.Undo()
	})
}
