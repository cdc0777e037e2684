package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/textfile"
	"fio-editor/io/internal/input"
	"fio-editor/io/tiled/internal/tree"
)

var errWorldTooLarge = errors.New("its maps are too large to be opened together")

// joiner makes one level of many maps.
type joiner struct {
	id         document.ID
	name       string
	fields     document.Fields // the world's own
	extra      document.Extras
	builder    *document.Builder // nil until a map has been read
	uses       map[string]int
	chunksLeft int
	onPart     func(file string, err error)
}

func newJoiner(name string) *joiner {
	return &joiner{id: document.ID{}.Derive("tiled world " + name), name: name, uses: map[string]int{}, chunksLeft: maxChunks}
}

func (j *joiner) addMap(file document.Path, entry worldMap, meter input.Meter) ([]string, error) {
	at := document.Vec2{entry.X, entry.Y}
	if !(math.Abs(at[0]) <= document.WorldLimit && math.Abs(at[1]) <= document.WorldLimit) {
		return nil, fmt.Errorf("%s: its place %g, %g is not within %d of the origin", file.File(), at[0], at[1], int(document.WorldLimit))
	}
	j.uses[entry.FileName]++ // a map may be listed twice
	r := newMapReader(baseName(file.File()), j.id.Derive(entry.FileName+" "+strconv.Itoa(j.uses[entry.FileName])))
	r.chunksLeft, r.log.OnRead = j.chunksLeft, j.onPart
	text, err := textfile.Read(file.File(), tree.MaxFileSize)
	if err != nil {
		return nil, err
	}
	level, warnings, err := r.decode(text, file.File(), meter)
	if r.chunksLeft < 0 {
		return nil, fmt.Errorf("%w: %w", errWorldTooLarge, err)
	} else if err != nil {
		return nil, err
	}
	if r.settings.Grid.Kind == document.Isometric {
		at[0] += isometricMargin(r.settings.Grid, r.size)
	}
	j.chunksLeft = r.chunksLeft
	if j.builder == nil {
		s := document.NewSettings(j.id)
		s.Name = j.name
		s.Grid = r.settings.Grid
		s.Plane = r.settings.Plane
		s.Background = r.settings.Background
		s.Fields, s.Extra = j.fields, j.extra
		j.builder, _ = document.NewBuilder(s) // the map's own level has admitted the grid
	}
	if err := j.join(level, at); err != nil {
		return nil, fmt.Errorf("%w: %w", errWorldTooLarge, err)
	}
	return warnings, nil
}

// join moves all of a map's level, which nobody else holds, into a new folder.
func (j *joiner) join(from *document.Level, at document.Vec2) error {
	s := from.Settings()
	folder := document.NewLayer(s.ID, document.FolderLayer, s.Name, s)
	folder.Class = s.Class
	folder.Fields = s.Fields
	folder.Origin = s.Plane.ToWorld(at)
	for _, x := range s.Extra {
		if isNote(x) && strings.Contains(x.Key, `"`) { // of a property
			folder.Extra = append(folder.Extra, x)
		}
	}
	var keys [document.MaxSheetKey + 1]document.SheetKey
	rekey := func(c document.Cell) document.Cell { return either(c == 0, c, c.WithTile(keys[c.Sheet()], c.Tile())) }
	all := slices.Collect(from.Walk(document.ID{}))
	errs := []error{j.builder.Add(folder)}
	for _, sheet := range from.Sheets() {
		own := sheet.Key
		key, err := j.sheet(sheet)
		keys[own], errs = key, append(errs, err)
	}
	for _, o := range all {
		switch o := o.(type) {
		case *document.Sheet:
			continue
		case *document.Layer:
			o.Parent, o.ParallaxCenter = either(o.Parent.IsZero(), folder.ID, o.Parent), o.ParallaxCenter.Add(at)
		case *document.Entity:
			o.Pos, o.Sprite.Tile = o.Pos.Add(folder.Origin), rekey(o.Sprite.Tile)
		}
		id := o.Head().ID
		errs = append(errs, j.builder.Add(o))
		var cells document.ChangeSet
		for _, place := range from.ChunkPositions(id) {
			chunk := from.Chunk(id, place)
			for i, c := range &chunk.Cells {
				chunk.Cells[i] = rekey(c)
			}
			cells.Chunks = append(cells.Chunks, document.ChunkChange{Layer: id, At: place, New: chunk})
		}
		j.builder.Level().Apply(cells)
	}
	return cmp.Or(errs...)
}

// sheet returns the key of a sheet in the world, where maps share the tilesets that are the same.
func (j *joiner) sheet(s *document.Sheet) (document.SheetKey, error) {
	level := j.builder.Level()
	for _, other := range level.Sheets() {
		if other.Name == s.Name && kept(other.Extra, sourceKey) == kept(s.Extra, sourceKey) && reflect.DeepEqual(other.Tileset, s.Tileset) {
			return other.Key, nil
		}
	}
	s.Key = level.FreeSheetKey(s.ID)
	return s.Key, j.builder.Add(s)
}
