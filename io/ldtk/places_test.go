package ldtk_test

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	d "fio-editor/document"
	"fio-editor/internal/testkit/ldtktest"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/fio"
	"fio-editor/io/ldtk"
)

const features = "testdata/features.ldtk"

func read(t *testing.T, file string) (*d.Level, []string) {
	t.Helper()
	level, warnings, err := ldtk.Read(file)
	if err != nil {
		t.Fatal(err)
	}
	return level, warnings
}

func idOf(t *testing.T, iid string) d.ID {
	t.Helper()
	id, err := d.ParseID(iid)
	if err != nil {
		t.Fatal(err)
	}
	return id
}

// saved returns a level as it is after a trip through .fio.
func saved(t *testing.T, level *d.Level) *d.Level {
	t.Helper()
	var data bytes.Buffer
	file := d.PathOf("saved.fio")
	if err := fio.Encode(&data, level, file.Dir()); err != nil {
		t.Fatal(err)
	}
	again, warnings, err := fio.Decode(data.Bytes(), file)
	if err != nil || len(warnings) > 0 {
		t.Fatal(err, warnings)
	}
	return again
}

// tilesOf lists what the tile layers of a level show, and where.
func tilesOf(level *d.Level) (list []string) {
	for _, l := range level.Layers() {
		place := level.Placement(l)
		note := func(at image.Point, offset d.Vec2, c d.Cell) {
			set := level.Tileset(c.Sheet())
			file, from := set.Art(c.Tile())
			p := l.Plane.ToPicture(place.ToWorld(l.Grid.Corner(at).Add(offset).Add(set.Offset)))
			to := from.Sub(from.Min).Add(image.Pt(int(p[0]), int(p[1])+l.Grid.Cell.Y-from.Dy()))
			list = append(list, fmt.Sprint(file, from, to, c.Orient()&d.FlipX != 0, c.Orient()&d.FlipY != 0, place.Tint[3]))
		}
		if l.Kind != d.TileLayer {
			continue
		}
		for at, c := range level.Cells(l.ID) {
			note(at, d.Vec2{}, c)
		}
		for _, at := range level.ChunkPositions(l.ID) {
			for _, loose := range level.Chunk(l.ID, at).Loose {
				note(at.Cell(loose.Index), loose.Offset, loose.Cell)
			}
		}
	}
	slices.Sort(list)
	return list
}

func TestEveryTileValueAndEntityIsInItsPlace(t *testing.T) {
	ldtktest.Each(t, features, func(t *testing.T, file string) {
		first, _ := read(t, file)
		again, _ := read(t, file)
		level := saved(t, first)
		if diff := leveltest.Diff(first, again) + leveltest.Diff(first, level); diff != "" {
			t.Fatalf("reading again, or saving, changes it: %s", diff)
		}
		var tiles []string
		entities := 0
		for _, l := range ldtktest.Levels(t, file) {
			for _, layer := range l.LayerInstances {
				for _, tile := range layer.Tiles {
					tiles = append(tiles, fmt.Sprint(d.PathOf(tile.File), tile.From, tile.To, tile.FlipX, tile.FlipY, tile.Opacity))
				}
				corner := d.Vec2{float64(l.WorldX + layer.OffsetX), float64(l.WorldY + layer.OffsetY)}
				own := level.Layer(idOf(t, layer.IID))
				leveltest.Same(t, "origin of "+own.Name, level.Placement(own).Origin, d.Floor.ToWorld(corner))
				for i, want := range layer.IntGridCsv {
					if c := level.Cell(own.ID, image.Pt(i%layer.Columns, i/layer.Columns)); int(c.Value()) != want ||
						c.IsValue() != (want != 0) {
						t.Fatalf("value %d of %s is %d, not %d", i, own.Name, c.Value(), want)
					}
				}
				for _, want := range layer.EntityInstances {
					entities++
					e, at := level.Entity(idOf(t, want.IID)), corner.Add(d.Vec2{float64(want.Px[0]), float64(want.Px[1])})
					if want.WorldX != nil && isFree(level) {
						at = d.Vec2{float64(*want.WorldX), float64(*want.WorldY)} // LDtk's own sum
					}
					lo := d.Vec2{0 - want.Pivot[0]*want.Width, 0 - want.Pivot[1]*want.Height}
					leveltest.Same(t, "entity", fmt.Sprint(e.Class, e.Parent, e.Pos, boxOf(e)),
						fmt.Sprint(want.Class, own.ID, d.Floor.ToWorld(at), [2]d.Vec2{lo, lo.Add(d.Vec2{want.Width, want.Height})}))
				}
			}
		}
		slices.Sort(tiles)
		leveltest.Same(t, "tiles", tilesOf(level), tiles)
		t.Logf("%d tiles and %d entities", len(tiles), entities)
		for o := range level.Walk(d.ID{}) {
			if _, ok := o.(*d.Entity); ok {
				entities--
			}
		}
		leveltest.Same(t, "missing entities", entities, 0)
	})
}

func isFree(level *d.Level) bool {
	layout, _ := level.Settings().Extra.Get("ldtk:worldLayout")
	return layout == "Free"
}

// boxOf returns the corners around an entity's shape, or else its sprite, from its position.
func boxOf(e *d.Entity) [2]d.Vec2 {
	if s := e.Sprite; e.Shape.Kind == d.NoShape {
		lo := d.Vec2{0 - s.Anchor[0]*s.Size[0], 0 - s.Anchor[1]*s.Size[1]}
		return [2]d.Vec2{lo, lo.Add(s.Size)}
	}
	box := d.EmptyBox()
	for _, p := range e.Shape.Outline() {
		box = box.Add(d.Vec3{math.Round(p[0]*64)/64 + 0, math.Round(p[1]*64)/64 + 0})
	}
	return [2]d.Vec2{box.Min.Vec2(), box.Max.Vec2()}
}
