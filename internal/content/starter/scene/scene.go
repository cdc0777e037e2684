// Package scene builds levels out of the starter art, from plans drawn in text.
// The templates and the examples are both made with it.
package scene

import (
	"cmp"
	"fmt"
	"image"

	"fio-editor/document"
	"fio-editor/internal/content/starter/kit"
)

// Scene is a level in the making. Every ID in it is derived from the level's and
// from a name. It keeps the first error, for [Scene.Level] to return.
type Scene struct {
	// Actors is the layer that [Scene.Place] and [Scene.Box] add to.
	Actors *document.Layer

	settings *document.Settings
	builder  *document.Builder
	art      document.Path
	sprites  sheet
	// stand returns where the feet are of something on a cell.
	stand func(image.Point) document.Vec3
	named map[string]int
	err   error
}

// Source says which level to make, and where its art is.
type Source struct {
	ID   document.ID
	Name string
	Art  document.Path
}

func begin(src Source, configure func(*document.Settings)) *Scene {
	s := &Scene{settings: document.NewSettings(src.ID), art: src.Art, named: map[string]int{}}
	s.settings.Name = src.Name
	configure(s.settings)
	s.builder, s.err = document.NewBuilder(s.settings)
	return s
}

// Level returns the finished level.
func (s *Scene) Level() (*document.Level, error) {
	if s.err != nil {
		return nil, fmt.Errorf("%s: %w", s.settings.Name, s.err)
	}
	return s.builder.Level(), nil
}

// ID returns the ID of the object with a name, whether or not it is there yet.
func (s *Scene) ID(name string) document.ID { return s.settings.ID.Derive(name) }

func (s *Scene) fail(err error) { s.err = cmp.Or(s.err, err) }

func (s *Scene) add(o document.Object) { s.fail(s.builder.Add(o)) }

// node heads a new object, numbering its name if that is taken.
func (s *Scene) node(name string, parent document.ID) document.Node {
	s.named[name]++
	if s.named[name] > 1 {
		name = fmt.Sprint(name, " ", s.named[name])
	}
	return document.Node{ID: s.ID(name), Parent: parent, Name: name}
}

// layer adds a layer above the others. The caller may still change it.
func (s *Scene) layer(kind document.LayerKind, name string) *document.Layer {
	l := document.NewLayer(s.ID("layer "+name), kind, name, s.settings)
	s.add(l)
	return l
}

// addEntityLayer adds the sprites and the layer for entities.
func (s *Scene) addEntityLayer(sorting document.Sorting) {
	s.sprites = s.sheet("Sprites", kit.Sprites(s.art))
	s.Actors = s.layer(document.ObjectLayer, "Entities")
	s.Actors.Sorting = sorting
}

// Place stands an entity on a cell, looking like a tile of [kit.Sprites]. The
// caller may still change it.
func (s *Scene) Place(class, name string, tile document.TileID, cell image.Point) *document.Entity {
	e := s.Mark(class, name, s.stand(cell))
	e.Sprite = s.Sprite(tile)
	return e
}

// Stand returns where the feet are of something on a cell.
func (s *Scene) Stand(cell image.Point) document.Vec3 { return s.stand(cell) }

// Sprite returns a tile of [kit.Sprites] that stands on its position.
func (s *Scene) Sprite(tile document.TileID) document.Sprite {
	return document.Sprite{Tile: s.sprites.cell(tile), Anchor: document.Vec2{0.5, 1}}
}

// Class adds a class of the level's own. The caller may still change it.
func (s *Scene) Class(name string) *document.Class {
	c := &document.Class{Node: document.Node{ID: s.ID("class " + name), Name: name}}
	s.add(c)
	return c
}

// Mark adds an entity that has its class's look.
func (s *Scene) Mark(class, name string, pos document.Vec3) *document.Entity {
	e := &document.Entity{Node: s.node(name, s.Actors.ID), Class: class, Pos: pos}
	s.add(e)
	return e
}

// Start stands the player on a cell.
func (s *Scene) Start(cell image.Point) {
	s.Place("player_start", "Player", kit.Hero, cell).Fields = kit.Looks(s.art.Resolve(kit.HeroImage))
}

// Patrol adds a slime that walks from one cell to another and back.
func (s *Scene) Patrol(name string, from, to image.Point) {
	ref := func(field, target string) document.Fields {
		return document.Fields{{Name: field, Value: document.Value{Kind: document.RefValue, Ref: s.ID(target)}}}
	}
	out, back := name+" out", name+" back"
	s.Place("monster", name, kit.Slime, from.Add(to).Div(2)).Fields = append(ref("patrol", out), kit.Looks(s.art.Resolve(kit.SlimeImage))...)
	lift := s.settings.Plane.ToWorld(document.Vec2{0, -kit.Unit / 2}) // a marker is anchored at its middle
	s.Mark("path_node", out, s.stand(to).Add(lift)).Fields = ref("next", back)
	s.Mark("path_node", back, s.stand(from).Add(lift)).Fields = ref("next", out)
}

// Wire makes an output of e fire an input of the entity named target.
func (s *Scene) Wire(e *document.Entity, output, target, input string) {
	e.Wires = append(e.Wires, document.Wire{ID: e.ID.Derive(output + target + input), Output: output, Target: s.ID(target), Input: input})
}
