package drawtest

import (
	"fmt"
	"io/fs"

	"github.com/go-gl/mathgl/mgl32"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
)

// Image implements [asset.Source].
func (s *Stage) Image(p document.Path) (*asset.Image, error) { return s.Images.Image(p) }

// Model implements [asset.Source].
func (s *Stage) Model(p document.Path) (*asset.Model, error) {
	if s.Models[p] == nil {
		return nil, fmt.Errorf("%s: %w", p, fs.ErrNotExist)
	}
	return s.Models[p], nil
}

// Material implements [asset.Source]: it finds the image "LIBRARY/NAME".
func (s *Stage) Material(name string, libraries []document.Path) (document.Path, error) {
	for _, library := range libraries {
		if p := library + "/" + document.Path(name); s.Images[p] != nil {
			return p, nil
		}
	}
	return "", fmt.Errorf("%s: %w", name, fs.ErrNotExist)
}

// Wedge returns a model of one colour that stands on the triangle from 0,-8 and
// 0,8 to 32,0 and rises to 16 over its origin. Its normals all point up.
func Wedge(c document.Color) *asset.Model {
	part := asset.Part{Color: c, Indices: []uint32{0, 1, 2, 0, 2, 3, 2, 1, 3, 1, 0, 3}}
	for _, p := range [4]mgl32.Vec3{{0, -8, 0}, {0, 8, 0}, {32, 0, 0}, {0, 0, 16}} {
		part.Vertices = append(part.Vertices, asset.Vertex{Pos: p, Normal: mgl32.Vec3{0, 0, 1}, Color: White})
	}
	return &asset.Model{Parts: []asset.Part{part}, Bounds: document.Box{Min: document.Vec3{0, -8, 0}, Max: document.Vec3{32, 8, 16}}}
}

// Thing adds an entity of a class. Its fields are names and texts in turn.
func (s *Stage) Thing(parent document.ID, class string, pos document.Vec3, fields ...string) *document.Entity {
	e := &document.Entity{Class: class, Pos: pos}
	for i := 0; i+1 < len(fields); i += 2 {
		e.Fields = e.Fields.With(fields[i], document.Value{Text: fields[i+1]})
	}
	return Add(s, parent, e)
}

// Set changes one field of an entity to a text.
func (s *Stage) Set(e *document.Entity, field, text string) {
	Change(s, e, func(e *document.Entity) { e.Fields = e.Fields.With(field, document.Value{Text: text}) })
}

// Slot returns the row of an entity.
func (s *Stage) Slot(e *document.Entity) int32 {
	s.t.Helper()
	slot, ok := s.Tables.Entities.Slot(e.ID)
	if !ok {
		s.t.Fatalf("%s has no row", document.Describe(e))
	}
	return slot
}

// Arch adds a patch over 0,-32 to 64,32 whose middle rises to 16 along X.
func (s *Stage) Arch(parent document.ID, material document.Path) *document.Patch {
	p := &document.Patch{Rows: 3, Columns: 3, Material: material}
	for i := range 9 {
		row, column := float64(i/3), float64(i%3)
		p.Points = append(p.Points, document.PatchPoint{
			Pos: document.Vec3{32 * row, 32*column - 32, 32 * row * (2 - row)}, UV: document.Vec2{row / 2, column / 2},
		})
	}
	return Add(s, parent, p)
}
