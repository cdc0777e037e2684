package loadertest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"strings"

	"fio-editor/io/bundle"
)

// facts has the numbers of each line, by its text.
type facts map[string][]float64

// Every so manyth cell is described in full, and every so manyth byte of a file is summed.
const cellStride, byteStride = 23, 97

var oneLine = strings.NewReplacer("\n", " ", "\t", " ")

func (f facts) add(text string, numbers ...float64) { f[oneLine.Replace(text)] = numbers }

// walk adds each text, boolean and number of a decoded JSON value, under its path.
func (f facts) walk(path string, value any) {
	switch value := value.(type) {
	case map[string]any:
		for key, item := range value {
			f.walk(path+"/"+key, item)
		}
	case []any:
		for i, item := range value {
			f.walk(fmt.Sprint(path, "/", i), item)
		}
	case float64:
		f.add(path, value)
	case string, bool:
		f.add(fmt.Sprint(path, " = ", value))
	}
}

// data walks a value of the Go loader as its JSON.
func (f facts) data(path string, value any) {
	var decoded any
	must(0, json.Unmarshal(must(json.Marshal(value)), &decoded))
	f.walk(path, decoded)
}

func (f facts) fields(path string, fields bundle.Fields) {
	for name, value := range fields {
		f.value(path+"/"+name, value)
	}
}

func (f facts) value(path string, v bundle.Value) {
	f.fields(path, v.Record)
	for i, item := range v.List {
		f.value(fmt.Sprint(path, "/", i), item)
	}
	if v.Kind != bundle.ListValue && v.Kind != bundle.RecordValue {
		var stored struct{ Value any }
		must(0, json.Unmarshal(must(json.Marshal(v)), &stored))
		f.walk(path, stored.Value)
	}
}

func (f facts) sprite(path string, s *bundle.Sprite) {
	if s != nil {
		picture := s.At(7.33)
		f.data(path+" shows "+picture.Image, picture.Rect)
	}
}

func (f facts) cells(path string, l *bundle.Layer) {
	count := 0
	for at, tile := range l.Cells() {
		if count%cellStride == 0 {
			here, corner := fmt.Sprint(path, " cell ", count), l.Grid.Corner(at)
			world, above := l.ToWorld(corner), -1.0
			if other := l.Cell(at.Add(image.Pt(-1, -1))); other != nil {
				above = float64(other.Value)
			}
			f.add(here, float64(at.X), float64(at.Y), float64(tile.Value), above, corner[0], corner[1], world[0], world[1], world[2])
			f.sprite(here, tile.Sprite)
			f.fields(here, tile.Fields)
		}
		f.fields(fmt.Sprint(path, " own ", count), l.FieldsAt(at))
		count++
	}
	f.add(path+" cells", float64(count))
}

func (f facts) level(file string, level *bundle.Level) {
	f.add(file+" is "+level.ID, float64(level.Version))
	f.fields(file, level.Fields)
	for i := range level.Layers {
		layer, path := &level.Layers[i], fmt.Sprint(file, " layer ", i)
		if layer.Name != "" {
			f.add(path + " by name is " + level.Layer(layer.Name).ID)
		}
		f.fields(path, layer.Fields)
		f.cells(path, layer)
	}
	count := 0
	for e := range level.Entities() {
		path := fmt.Sprint(file, " entity ", count)
		f.add(path+" is "+e.ID+" "+e.Class+" "+e.Script, level.Entity(e.ID).Pos[:]...)
		f.fields(path, e.Fields)
		f.sprite(path, e.Sprite)
		for i, w := range e.Wires {
			f.add(fmt.Sprint(path, " wire ", i, " ", w.Output, " ", w.Input, " ", strings.Join(w.Targets, ",")))
		}
		count++
	}
}

// pointsOf spreads points over a terrain and a little beyond it, over its edits, and into its holes.
func pointsOf(t *bundle.Terrain) (points []bundle.Vec2) {
	spread := func(r bundle.Region, count int) {
		for i := range count {
			share := func(axis, step int) float64 {
				return r.Min[axis] + (r.Max[axis]-r.Min[axis])*(float64(i*step%1009)/1009*1.1-0.05)
			}
			points = append(points, bundle.Vec2{share(0, 389), share(1, 631)})
		}
	}
	spread(t.Baked, 60)
	spread(t.Tiles[0].Region, 20)
	if t.Edits == nil {
		return points
	}
	node := func(column, row float64) bundle.Vec2 {
		return bundle.Vec2{t.Edits.Corner[0] + column*t.Edits.Step, t.Edits.Corner[1] - row*t.Edits.Step}
	}
	for _, chunk := range t.Edits.Chunks {
		column, row := float64(chunk.Column), float64(chunk.Row)
		at := func(index int, across, down float64) bundle.Vec2 {
			return node(column+float64(index%bundle.ChunkSide)+across, row+float64(index/bundle.ChunkSide)+down)
		}
		for _, hole := range chunk.Holes {
			points = append(points, at(hole, 0.5, 0.4))
		}
		raised := 0
		for i, offset := range chunk.Offsets {
			if offset != 0 && raised < 8 {
				points = append(points, at(i, 0.3, 0.6), at(i, -0.2, -0.7))
				raised++
			}
		}
	}
	return points
}

// describe reads the whole bundle with the Go loader, and chooses the points.
func (c *Case) describe() error {
	game, err := bundle.Read(bytes.NewReader(c.Data), int64(len(c.Data)), c.File, bundle.Options{})
	if err != nil {
		return err
	}
	c.facts = facts{}
	c.facts.add("game "+game.Name, float64(game.Version))
	if game.World != nil {
		c.facts.data("rooms", game.World.Rooms)
		c.facts.fields("world", game.World.Fields)
	}
	grounds := map[string]*bundle.Ground{}
	for _, info := range game.Levels {
		level, err := game.Level(info.File)
		if err != nil {
			return err
		}
		c.facts.level(info.File, level)
		for i, layer := range level.Layers {
			if layer.Terrain != nil {
				grounds[fmt.Sprint(info.File, " layer ", i)] = game.Ground(layer.Terrain)
				c.Points = append(c.Points, pointsOf(layer.Terrain)...)
			}
		}
	}
	for path, ground := range grounds {
		for i, point := range c.Points {
			z, err := ground.Height(point)
			if err == nil {
				c.facts.add(fmt.Sprint(path, " height ", i), z)
			} else if !errors.Is(err, bundle.ErrNoGround) {
				return err
			}
		}
	}
	for _, file := range c.Files {
		data, sum := must(game.ReadFile(file)), 0
		for i := 0; i < len(data); i += byteStride {
			sum += int(data[i])
		}
		c.facts.add("file "+file, float64(len(data)), float64(sum))
	}
	return nil
}
