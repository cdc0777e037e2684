package generate

import (
	"cmp"
	"image"
	"iter"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/rules"
)

const lostHeights = "the heights and palettes of cells are left out"

type tileJSON struct {
	Px  [2]int  `json:"px"`
	Src [2]int  `json:"src"`
	F   int     `json:"f"`
	T   int     `json:"t"`
	D   []int   `json:"d"`
	A   float64 `json:"a"`
}

// tilesOn yields the tiles of a layer: those of each chunk's cells, and then those that are stacked on them.
func tilesOn(level *document.Level, l *document.Layer) iter.Seq[rules.Placed] {
	return func(yield func(rules.Placed) bool) {
		for _, at := range level.ChunkPositions(l.ID) {
			chunk := level.Chunk(l.ID, at)
			for i, c := range &chunk.Cells {
				if !c.Empty() && !yield(rules.Placed{Cell: c, At: at.Cell(i)}) {
					return
				}
			}
			for _, t := range chunk.Loose {
				if !yield(rules.Placed{Cell: t.Cell, At: at.Cell(t.Index), Offset: rounded(t.Offset), Fade: t.Fade}) {
					return
				}
			}
		}
	}
}

// tilesetsOn lists the tilesets that a layer has tiles of, the most used first.
func (g *generator) tilesetsOn(level *document.Level, l *document.Layer) (used []*tileset) {
	var byKey [document.MaxSheetKey + 1]int
	for t := range tilesOn(level, l) {
		byKey[min(t.Cell.Sheet(), document.MaxSheetKey)]++
	}
	counts := map[*tileset]int{}
	for _, sheet := range level.Sheets() {
		if t := g.tilesetOf(level, sheet.Key); t != nil && byKey[sheet.Key] > 0 {
			counts[t] = byKey[sheet.Key]
			used = append(used, t)
		}
	}
	slices.SortStableFunc(used, func(a, b *tileset) int { return counts[b] - counts[a] })
	return used
}

// ownTiles lists the tiles of an instance that LDtk's layer can show.
func (g *generator) ownTiles(in instance) (tiles []rules.Placed) {
	sets := map[document.SheetKey]*tileset{}
	for _, sheet := range in.level.Sheets() {
		sets[sheet.Key] = g.tilesetOf(in.level, sheet.Key)
	}
	for t := range tilesOn(in.level, in.tiles) {
		switch set := sets[t.Cell.Sheet()]; {
		case set == nil: // that is a loss of the tileset
		case set != in.tileset:
			g.losses.AddIf(in.only == nil, "a layer keeps only the tiles of the tileset that it uses most, or of its rules", in.tiles)
		case !t.At.In(in.cells):
			g.losses.Add(lostOutside, in.tiles)
		default:
			g.losses.AddIf(t.Cell.Orient()&document.FlipDiagonal != 0, "tiles can be mirrored, and turned ones lose their turn", in.tiles)
			g.losses.AddIf(t.Cell.Height() != 0 || t.Cell.Palette() != 0, lostHeights, in.tiles)
			tiles = append(tiles, t)
		}
	}
	return tiles
}

// entry returns a tile as LDtk lists it, but for its "d".
func (in instance) entry(t rules.Placed) tileJSON {
	px, src := t.At.Sub(in.cells.Min).Mul(in.def.grid).Add(t.Offset), in.tileset.corner(t.Cell.Tile())
	return tileJSON{
		Px: [2]int{px.X, px.Y}, Src: [2]int{src.X, src.Y}, F: int(t.Cell.Orient() & (document.FlipX | document.FlipY)),
		T: in.tileset.number(t.Cell.Tile()), A: math.Round(100*(1-float64(t.Fade)/math.MaxUint8)) / 100,
	}
}

func (g *generator) gridTiles(in instance) (entries list[tileJSON]) {
	for _, t := range g.ownTiles(in) {
		g.losses.AddIf(!t.Plain(), "tiles that are off the grid or faded go back on their cells, and become opaque", in.tiles)
		entry := in.entry(rules.Placed{Cell: t.Cell, At: t.At})
		entry.D = []int{in.number(t.At)}
		entries = append(entries, entry)
	}
	slices.SortStableFunc(entries, func(a, b tileJSON) int { return a.D[0] - b.D[0] })
	return entries
}

// sighting is what can be seen of an entry.
type sighting struct {
	px, src [2]int
	flips   int
	fade    uint8
}

func (t tileJSON) sighting() sighting { return sighting{t.Px, t.Src, t.F, rules.Fade(t.A)} }

// autoTiles lists the tiles that a rule layer has. LDtk wants the rule and the cell that
// each comes from, which the rules say, or else the file. Any other counts as the first rule's.
func (g *generator) autoTiles(in instance) (entries list[tileJSON]) {
	tiles := g.ownTiles(in)
	if len(tiles) == 0 {
		return nil
	}
	unexplained := map[sighting]int{}
	for _, t := range tiles {
		unexplained[in.entry(t).sighting()]++
	}
	add := func(entry tileJSON) {
		if unexplained[entry.sighting()] > 0 {
			unexplained[entry.sighting()]--
			entries = append(entries, entry)
		}
	}
	set := document.Find[*document.RuleSet](in.level, in.tiles.Rules.Set)
	rank, first := ranks(set)
	candidates := [][]tileJSON{in.computedEntries(), in.storedEntries()}
	if hasNoise(set) { // which falls on other cells than LDtk's
		slices.Reverse(candidates)
	}
	for _, entry := range slices.Concat(candidates...) {
		add(entry)
	}
	for _, t := range tiles {
		entry := in.entry(t)
		entry.D = []int{first, in.number(t.At)}
		add(entry)
	}
	slices.SortStableFunc(entries, func(a, b tileJSON) int { return cmp.Or(rank[b.D[0]]-rank[a.D[0]], a.D[1]-b.D[1]) })
	pinned := len(rules.Pins(in.level, in.tiles)) > 0
	g.losses.AddIf(pinned, "pinned tiles are saved without their pins, and last until the rules next reach them", in.tiles)
	return entries
}

func (in instance) computedEntries() (entries []tileJSON) {
	engine, err := rules.New(in.level, in.tiles)
	if err != nil {
		return nil // such a layer keeps what it has
	}
	for _, t := range engine.Tiles(in.cells) {
		entry := in.entry(rules.Placed{Cell: t.Cell, At: t.At, Offset: t.Offset})
		entry.D, entry.A = []int{t.Rule.ID, in.number(t.At)}, t.Rule.Opacity
		entries = append(entries, entry)
	}
	return entries
}

// storedEntries lists those of the file, unless its cells have other numbers by now.
func (in instance) storedEntries() (entries []tileJSON) {
	for _, t := range in.stored.AutoLayerTiles {
		src := image.Pt(int(t.Src[0]), int(t.Src[1]))
		place := src.Sub(in.tileset.corner(0)).Div(in.tileset.TileSize.X + in.tileset.Spacing)
		if len(t.D) == 2 && int(in.stored.Columns) == in.cells.Dx() {
			entries = append(entries, tileJSON{
				Px: [2]int{int(t.Px[0]), int(t.Px[1])}, Src: [2]int{src.X, src.Y}, F: t.F,
				T: place.X + place.Y*in.tileset.span().X, D: t.D, A: *cmp.Or(t.A, new(1.0)),
			})
		}
	}
	return entries
}

func hasNoise(set *document.RuleSet) bool {
	for _, rule := range set.Rules.All() {
		if rule.Noise.On && !rule.Disabled {
			return true
		}
	}
	return false
}

// ranks returns the place of each rule in a set, and the ID of the first.
func ranks(set *document.RuleSet) (rank map[int]int, first int) {
	rank = map[int]int{}
	for _, rule := range set.Rules.All() {
		if len(rank) == 0 {
			first = rule.ID
		}
		rank[rule.ID] = len(rank)
	}
	return rank, first
}
