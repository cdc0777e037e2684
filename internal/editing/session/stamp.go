package session

import (
	"errors"
	"image"
	"math/rand/v2"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
)

// PreviewLimit is the most cells that a preview shows; more would make the pointer lag.
const PreviewLimit = 16384

// ErrNoStamp is the answer of what needs a stamp when that is empty.
var ErrNoStamp = errors.New("pick a tile in the Tiles panel first, or right-click one on the map")

// AutotileChoice names one autotile in one set of one sheet.
type AutotileChoice struct {
	Sheet    document.SheetKey
	Set      int
	Autotile uint8 // as in [document.Wang]
}

// Stamp is what painting puts down: a pattern of tiles and one of values, of
// which the active layer decides, or an autotile.
type Stamp struct {
	session       *Session
	tiles, values indexedPattern
	random        bool
	palette       document.PaletteKey
	autotile      AutotileChoice
	fillsAutotile bool
}

// indexedPattern is a pattern, with what is asked of it at each edit and each move of
// the pointer. A pasted one may have millions of cells.
type indexedPattern struct {
	edit.Pattern
	// preview is the pattern, or of a large one the cells around the pointer.
	preview edit.Pattern
	// sample is the pattern, or of a large one some cells from all over it.
	sample edit.Pattern
	// kinds has a cell for each different tile.
	kinds []document.Cell
}

// largeStamp is the most cells of a stamp that is painted along a stroke, and previewed in fills.
const largeStamp = 256 * 256

// previewBox holds PreviewLimit cells.
var previewBox = image.Rect(-64, -64, 64, 64)

func index(p edit.Pattern) indexedPattern {
	indexed, cropped := indexedPattern{Pattern: p, preview: p, sample: p}, len(p.Cells) > PreviewLimit
	if cropped {
		indexed.preview.Cells = nil
	}
	seen := map[document.Cell]bool{}
	var recent [1 << 10]document.Cell // saves most of the lookups
	for _, c := range p.Cells {
		if cropped && c.At.In(previewBox) {
			indexed.preview.Cells = append(indexed.preview.Cells, c)
		}
		art := c.Cell.Art()
		slot := &recent[art*0x9e3779b97f4a7c15>>54]
		if *slot != art && !art.IsValue() && !seen[art] {
			indexed.kinds = append(indexed.kinds, art)
			seen[art] = true
		}
		*slot = art
	}
	if len(p.Cells) > largeStamp {
		random := rand.New(rand.NewPCG(1, 1))
		indexed.sample = edit.Pattern{Cells: make([]document.PlacedCell, PreviewLimit)}
		for i := range indexed.sample.Cells {
			indexed.sample.Cells[i] = p.Cells[random.IntN(len(p.Cells))]
		}
	}
	return indexed
}

func (st *Stamp) current() *indexedPattern {
	if l := st.session.Layer(); l != nil && l.Kind == document.ValueLayer {
		return &st.values
	}
	return &st.tiles
}

// Pattern returns what painting puts on the active layer.
func (st *Stamp) Pattern() edit.Pattern { return st.current().Pattern }

// Preview returns the pattern, or of a large one the cells around the pointer.
func (st *Stamp) Preview() edit.Pattern { return st.current().preview }

// Sample returns the cells that random mode draws from: the pattern's, or of a [Stamp.Large] one a random share.
func (st *Stamp) Sample() edit.Pattern { return st.current().sample }

// Large reports whether the pattern has too many cells to be painted along a stroke, or to be previewed in a fill.
func (st *Stamp) Large() bool { return len(st.current().Cells) > largeStamp }

// Tiles returns the different tiles of the pattern, in the order in which they first come.
func (st *Stamp) Tiles() []document.Cell { return st.current().kinds }

// FirstTile returns the first of the stamp's tiles, at no height.
func (st *Stamp) FirstTile() (document.Cell, error) {
	if len(st.tiles.Cells) == 0 {
		return 0, ErrNoStamp
	}
	return st.tiles.Cells[0].Cell.WithHeight(0), nil
}

// Set changes the pattern, which fills use from now on in place of an autotile.
func (st *Stamp) Set(p edit.Pattern) { st.set(index(p)) }

func (st *Stamp) set(p indexedPattern) {
	if p.IsValues() {
		st.values = p
	} else {
		st.tiles = p
	}
	st.SetFillsAutotile(false)
}

// SetLong is [Stamp.Set] for a pattern of so many cells that build makes in a [Session.DoLong]. Then it calls done.
func (st *Stamp) SetLong(name string, cells int, build func(*undo.Tx) edit.Pattern, done func()) error {
	var built indexedPattern
	return st.session.DoLong(name, Cost(cells), func(tx *undo.Tx) { built = index(build(tx)) }, func() {
		st.set(built)
		done()
	})
}

// replace makes a new pattern from the present one, on a worker if that takes long.
func (st *Stamp) replace(name string, change func(edit.Pattern) edit.Pattern) {
	old := st.Pattern()
	if Cost(len(old.Cells)) < LongCost {
		st.Set(change(old))
		return
	}
	// It is refused only during another long edit, which the status bar already shows.
	_ = st.SetLong(name, len(old.Cells), func(*undo.Tx) edit.Pattern { return change(old) }, func() {})
}

// Flip mirrors the pattern; flip is FlipX or FlipY.
func (st *Stamp) Flip(flip document.Orient) {
	grid := st.grid()
	st.replace("Flip the stamp", func(p edit.Pattern) edit.Pattern { return p.Mirrored(grid, flip) })
}

// Turn rotates the pattern by one step.
func (st *Stamp) Turn(clockwise bool) {
	grid := st.grid()
	st.replace("Turn the stamp", func(p edit.Pattern) edit.Pattern { return p.Turned(grid, clockwise) })
}

func (st *Stamp) grid() document.Grid {
	if l := st.session.Layer(); l != nil {
		return l.Grid
	}
	return st.session.Level().Settings().Grid
}

// Random reports whether painting draws single tiles from the pattern by weight.
func (st *Stamp) Random() bool { return st.random }

// SetRandom turns random mode on or off.
func (st *Stamp) SetRandom(on bool) {
	st.random = on
	st.session.Invalidate()
}

// Palette returns what colours autotiles, and the tiles that are picked from a sheet.
func (st *Stamp) Palette() document.PaletteKey { return st.palette }

// SetPalette colours the stamp, and the tiles picked from now on, with a palette.
func (st *Stamp) SetPalette(key document.PaletteKey) {
	old := st.tiles.Pattern
	recolor := func(c document.PlacedCell) document.PlacedCell {
		c.Cell = c.Cell.WithPalette(key)
		return c
	}
	if Cost(len(old.Cells)) < LongCost {
		st.tiles = index(old.Map(recolor))
	} else if st.SetLong("Colour the stamp", len(old.Cells), func(*undo.Tx) edit.Pattern { return old.Map(recolor) }, func() {}) != nil {
		return
	}
	st.palette = key
	st.session.Invalidate()
}

// Autotile returns what the autotile brush paints.
func (st *Stamp) Autotile() AutotileChoice { return st.autotile }

// SetAutotile changes what the autotile brush paints, and makes fills paint it too.
func (st *Stamp) SetAutotile(choice AutotileChoice) {
	st.autotile = choice
	st.SetFillsAutotile(true)
}

// FillsAutotile reports whether fills paint the autotile, and not the pattern.
func (st *Stamp) FillsAutotile() bool { return st.fillsAutotile }

// SetFillsAutotile chooses between the autotile and the pattern for fills.
func (st *Stamp) SetFillsAutotile(on bool) {
	st.fillsAutotile = on
	st.session.Invalidate()
}

// prepareFor gives a value layer its first value to paint, if there is none yet.
func (st *Stamp) prepareFor(l *document.Layer) {
	if l.Kind == document.ValueLayer && st.values.Empty() && len(l.Values) > 0 {
		st.values = index(edit.Single(document.ValueCell(l.Values[0].Value)))
	}
}

func (st *Stamp) forgetDeleted() {
	level := st.session.Level()
	if slices.ContainsFunc(st.tiles.kinds, func(c document.Cell) bool { return level.Sheet(c.Sheet()) == nil }) {
		st.tiles = indexedPattern{}
	}
	if level.Palette(st.palette) == nil {
		st.palette = 0
	}
}
