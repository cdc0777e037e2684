package scene

import (
	"errors"
	"image"
	"strconv"

	"fio-editor/document"
	"fio-editor/internal/content/starter/kit"
)

var isoTiles = map[byte]struct {
	first document.TileID
	count int
}{
	'.': {kit.IsoGrass, 3}, '*': {kit.IsoFlowers, 1}, ':': {kit.IsoPath, 1}, 's': {kit.IsoSand, 1}, '#': {kit.IsoStone, 1},
	'T': {kit.IsoOak, 2}, 'P': {kit.IsoPine, 2}, 'b': {kit.IsoBush, 1}, 'o': {kit.IsoRock, 1}, 'h': {kit.IsoHut, 1},
	'I': {kit.IsoPillar, 1}, '~': {kit.IsoWater, 1}, '=': {kit.IsoPlanks, 1}, '+': {kit.IsoPaving, 1},
	'^': {kit.IsoCrag, 1}, 'Y': {kit.IsoSnag, 1}, 'y': {kit.IsoWheat, 1},
}

// Season picks the palette of an isometric cell.
type Season uint8

// The seasons. Summer is the sheet's own colours.
const (
	Summer Season = iota
	Autumn
	Winter
)

// IsometricPlan is the plan of an isometric level.
type IsometricPlan struct {
	Tiles   Plan // the letters of this file's table; any other is left empty
	Heights Plan // digits, going on through the letters
	// Season is asked about each cell; when nil, it is summer everywhere.
	Season func(cell image.Point, height int) Season
}

func (l IsometricPlan) height(c image.Point) int {
	h, _ := strconv.ParseInt(string(l.Heights.At(c)), 36, 0) // what is not a digit is flat
	return int(h)
}

// Isometric builds a level of stacked blocks, with a palette for each season.
func Isometric(src Source, plan IsometricPlan) *Scene {
	s := begin(src, func(s *document.Settings) {
		s.Grid = document.Grid{Kind: document.Isometric, Cell: image.Pt(2*kit.Unit, kit.Unit)}
		s.Bounds, s.Background = plan.Tiles.Bounds(), kit.RGB(0x222b42)
	})
	s.fail(errors.Join(plan.Tiles.check(), plan.Heights.check()))
	tiles := s.sheet("Isometric", kit.Isometric(s.art))
	palettes := [...]document.PaletteKey{Autumn: s.palette("Autumn", kit.Autumn()), Winter: s.palette("Snow", kit.Snow())}
	ground := s.layer(document.TileLayer, "Land")
	ground.HeightStep = kit.IsoStep
	s.addEntityLayer(document.SortAmongTiles)
	s.stand = func(c image.Point) document.Vec3 {
		return document.Floor.ToWorld(ground.Grid.Center(c).Add(document.Vec2{0, 2})).Add(ground.Lift(plan.height(c)))
	}
	plan.Tiles.Each(func(c image.Point, letter byte) {
		run, ok := isoTiles[letter]
		if !ok {
			return
		}
		cell := tiles.oneOf(run.first, run.count, c).WithHeight(plan.height(c))
		if run.first == kit.IsoWater && kit.Hash(c.X, c.Y)%5 > 1 { // ripples on every cell would show the grid
			cell = cell.WithTile(tiles.key, kit.IsoCalm)
		}
		if plan.Season != nil {
			cell = cell.WithPalette(palettes[plan.Season(c, cell.Height())])
		}
		s.builder.SetCell(ground.ID, c, cell)
	})
	return s
}

func (s *Scene) palette(name string, inks kit.ColorTable) document.PaletteKey {
	id := s.ID("palette " + name)
	key := s.builder.Level().FreePaletteKey(id)
	s.add(&document.Palette{Node: document.Node{ID: id, Name: name}, Key: key, Colors: inks.Indexed()})
	return key
}
