// Package obj reads Wavefront OBJ models and their MTL materials.
package obj

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/io/internal/input"
	"fio-editor/io/model/internal/mesh"
)

// maxCorners bounds a polygon, as cutting one up takes longer than its size.
const maxCorners = 4096

type reader struct {
	file     document.Path
	files    mesh.Files
	line     int
	warnings input.Warnings
	unknown  map[string]bool

	points   []point
	normals  []mgl64.Vec3
	uvs      []mgl64.Vec2
	mesh     mesh.Builder
	material string
	uses     []use          // by part
	parts    map[string]int // by material

	libraries []document.Path
	lacking   error // the first fault of the libraries
	looks     map[string]*asset.Part
	// Faces with no normals are smooth within a group, so they wait for their neighbours.
	group  string
	smooth smoother
}

type point struct {
	pos   mgl64.Vec3
	color document.Color
}

// use is the first face that has a material.
type use struct {
	material string
	line     int
}

// Read returns the model in the text of file.
func Read(data []byte, file document.Path, files mesh.Files) (*asset.Model, error) {
	r := &reader{file: file, files: files, unknown: map[string]bool{}, parts: map[string]int{}, looks: map[string]*asset.Part{}}
	for s := range statements(data) {
		r.line = s.line
		if err := r.statement(s); err != nil {
			return nil, placed(file, s.line, err)
		}
	}
	if line, err := r.smooth.finish(&r.mesh); err != nil {
		return nil, placed(file, line, err)
	}
	r.applyMaterials()
	m, err := r.mesh.Model(r.warnings)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.File(), err)
	}
	m.Incomplete = r.lacking
	return m, nil
}

func placed(file document.Path, line int, err error) error {
	return fmt.Errorf("%s:%d: %w", file.File(), line, err)
}

func (r *reader) statement(s statement) error {
	switch s.word {
	case "v", "vn", "vt":
		return r.vertex(s)
	case "f":
		return r.face(s.fields())
	case "usemtl":
		r.material = s.rest
	case "mtllib":
		r.library(s)
	case "s":
		r.group = s.rest
		if s.rest == "0" || strings.EqualFold(s.rest, "off") {
			r.group = ""
		}
	case "o", "g": // all objects and groups make one model
	default:
		if !r.unknown[s.word] && len(r.unknown) < 100 {
			r.unknown[s.word] = true
			r.warnings.Addf(r.file.File(), r.line, "%.20q statements are left out: only polygons are drawn", s.word)
		}
	}
	return nil
}

func (r *reader) vertex(s statement) error {
	least := 3
	if s.word == "vt" {
		least = 1
	}
	n, count, err := numbers(s.fields(), least)
	switch {
	case err != nil:
		return err
	case max(len(r.points), len(r.normals), len(r.uvs)) > mesh.MaxVertices:
		return mesh.ErrVertices
	case s.word == "vt":
		r.uvs = append(r.uvs, mgl64.Vec2{n[0], 1 - n[1]})
	case s.word == "vn":
		r.normals = append(r.normals, mgl64.Vec3(n[:3]))
	case count >= 6:
		r.points = append(r.points, point{mgl64.Vec3(n[:3]), rgb(n[3:])})
	default:
		r.points = append(r.points, point{mgl64.Vec3(n[:3]), mesh.White})
	}
	return nil
}

func rgb(n []float64) document.Color {
	return document.Color{R: mesh.Byte(n[0]), G: mesh.Byte(n[1]), B: mesh.Byte(n[2]), A: 255}
}

// numbers reads the first six fields, of which there must be at least so many.
func numbers(fields []string, least int) (n [6]float64, count int, err error) {
	if len(fields) < least {
		return n, 0, fmt.Errorf("there are %d numbers where %d are needed", len(fields), least)
	}
	count = min(len(fields), len(n))
	for i, field := range fields[:count] {
		n[i], err = strconv.ParseFloat(field, 64)
		if err != nil || math.IsNaN(n[i]) || math.IsInf(n[i], 0) {
			return n, 0, fmt.Errorf("%.40q is not a finite number", field)
		}
	}
	return n, count, nil
}

func (r *reader) face(fields []string) error {
	if len(fields) < 3 {
		return fmt.Errorf("a face has %d corners, and needs three", len(fields))
	}
	if len(fields) > maxCorners {
		return fmt.Errorf("a face has more than %d corners", maxCorners)
	}
	corners := make([]mesh.Corner, len(fields))
	for i, field := range fields {
		if err := r.corner(&corners[i], field); err != nil {
			return err
		}
	}
	part, err := r.part()
	if err == nil {
		err = r.mesh.Reserve(len(corners) - 2)
	}
	if err != nil {
		return err
	}
	if r.group != "" && slices.ContainsFunc(corners, lacksNormal) {
		r.smooth.add(face{corners, part, r.group, r.line})
		return nil
	}
	return addPolygon(&r.mesh, part, corners)
}

func lacksNormal(c mesh.Corner) bool { return c.Normal == mgl64.Vec3{} }

// corner reads v, v/vt, v//vn or v/vt/vn.
func (r *reader) corner(c *mesh.Corner, field string) error {
	v, rest, _ := strings.Cut(field, "/")
	vt, vn, _ := strings.Cut(rest, "/")
	p, err := pick(r.points, v, "vertex")
	c.Pos, c.Color = p.pos, p.color
	if err == nil && vt != "" {
		c.UV, err = pick(r.uvs, vt, "texture coordinate")
	}
	if err == nil && vn != "" {
		c.Normal, err = pick(r.normals, vn, "normal")
	}
	return err
}

// pick returns the item that a face means: 1 is the first and -1 the latest.
func pick[T any](list []T, field, noun string) (item T, err error) {
	i, err := strconv.Atoi(field)
	switch {
	case err != nil && !errors.Is(err, strconv.ErrRange):
		return item, fmt.Errorf("%.40q is not the number of a %s", field, noun)
	case i == 0 || i > len(list) || i < -len(list):
		return item, fmt.Errorf("a face names %s %.40s, and there are %d before it", noun, field, len(list))
	case i < 0:
		return list[len(list)+i], nil
	}
	return list[i-1], nil
}

func (r *reader) part() (int, error) {
	if part, ok := r.parts[r.material]; ok {
		return part, nil
	}
	part, err := r.mesh.AddPart(plain())
	r.parts[r.material], r.uses = part, append(r.uses, use{r.material, r.line})
	return part, err
}
