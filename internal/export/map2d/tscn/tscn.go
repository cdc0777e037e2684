// Package tscn writes a 2D level as a scene of Godot 4.3 or later, with copies of its pictures.
// It takes each picture and its place from the tables that the editor draws.
package tscn

import (
	"cmp"
	"image"
	"io"
	"path"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/export/engines/output"
	"fio-editor/internal/export/map2d/flat"
	"fio-editor/internal/export/map2d/outline"
	"fio-editor/projection"
)

// version is raised when a key of the nodes' metadata changes its meaning.
const version = 1

// Write writes the scene to w, and the pictures into a folder beside job.File.
func Write(w io.Writer, job format.Job) (warnings []string, err error) {
	to, s := output.Of(w, job), job.Level.Settings()
	b := &builder{
		Map: flat.New(job), file: newFile(cmp.Or(s.Name, to.Stem())), to: to,
		extrude: int(job.Options.Extrude), textures: map[textureKey]variant{}, animations: map[projection.Look]variant{},
	}
	b.root.set("texture_filter", "1") // nearest
	b.root.set("metadata/version", integer(version))
	b.root.setIf(s.Background.A != 0, "metadata/background", color(s.Background))
	b.describe(b.root, s.Class, &s.Node, s.Fields)
	if err := b.addLayers(b.root, document.ID{}); err != nil {
		return nil, err
	}
	if !job.Options.Repack && b.extrude == 0 {
		b.addUnusedTiles()
	}
	b.finishTileSets()
	outlines, warnings, err := outline.Of(job.Level, outline.Options{Filled: true, Progress: to.Progress})
	if err != nil {
		return nil, err
	}
	b.addCollision(outlines)
	if err := b.Pictures.Write(to); err != nil {
		return nil, err
	}
	return slices.Concat(b.Warnings(), warnings), b.write(w)
}

type builder struct {
	*flat.Map
	file
	to      output.Files
	extrude int

	textures   map[textureKey]variant
	animations map[projection.Look]variant
	tileSets   []*tileSet
}

type textureKey struct {
	picture int32
	palette document.PaletteKey
}

// texture returns a whole picture of the tables, with its colour key and a palette worked in.
func (b *builder) texture(index int32, palette document.PaletteKey) variant {
	from := b.Tables.Art.Pictures[index]
	if from.Image.Indexed == nil {
		palette = 0
	}
	key := textureKey{index, palette}
	if b.textures[key] == "" {
		b.textures[key] = b.addTexture(b.Pictures.Add(b.pictureName(index), func() image.Image {
			return from.Image.Recolored(from.Image.RGBA.Rect, from.Key, b.Tables.Art.Palettes[palette])
		}))
	}
	return b.textures[key]
}

func (b *builder) pictureName(index int32) string {
	name := b.Tables.Art.Pictures[index].Path.Base()
	return cmp.Or(strings.TrimSuffix(name, path.Ext(name)), "placeholder")
}

// describe gives a node the metadata that all objects have.
func (b *builder) describe(n *node, class string, of *document.Node, fields document.Fields) {
	n.set("metadata/id", text(of.ID.String()))
	n.set("metadata/name", text(of.Name))
	n.setIf(class != "", "metadata/class", text(class))
	n.set("metadata/fields", b.fields(fields))
}

// addCollision adds a body for each kind of outline that blocks, and an area for each other.
func (b *builder) addCollision(outlines []outline.Outline) {
	if len(outlines) == 0 {
		return
	}
	parent, bodies := b.root.add("Node2D", "Collision", ""), map[outline.Kind]*node{}
	for _, o := range outlines {
		if bodies[o.Kind] == nil {
			kind := "Area2D"
			if o.Kind == outline.Solid || o.Kind == outline.OneWay {
				kind = "StaticBody2D"
			}
			bodies[o.Kind] = parent.add(kind, string(o.Kind), string(o.Kind))
		}
		b.addShape(bodies[o.Kind], o.Points, o.Open).setIf(o.Kind == outline.OneWay, "one_way_collision", yes)
	}
}

// addShape gives a body or an area a filled polygon, or the segments of an open line.
func (b *builder) addShape(body *node, corners []document.Vec2, open bool) *node {
	if !open {
		n := body.add("CollisionPolygon2D", "Polygon", "")
		n.set("polygon", points(corners))
		return n
	}
	var ends []document.Vec2
	for i := range len(corners) - 1 {
		ends = append(ends, corners[i:i+2]...)
	}
	shape := b.addResource("ConcavePolygonShape2D")
	shape.set("segments", points(ends))
	n := body.add("CollisionShape2D", "Line", "")
	n.set("shape", shape.ref)
	return n
}
