package map2d_test

import (
	"encoding/base64"
	"encoding/binary"
	"image"
	"math"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
)

// scene is a TSCN file as Godot's source says that it is read and drawn. It shares no code with the writer.
type scene struct {
	t         *testing.T
	dir       string
	resources map[string]*part // by the words that refer to one
	nodes     []*part
	byPath    map[string]*part
	textures  map[string]*image.NRGBA
}

// part is a resource or a node. Its values are as the file spells them.
type part struct {
	heading, values map[string]string
	parent          *part
}

var (
	attribute = regexp.MustCompile(`(\w+)=("(?:[^"\\]|\\.)*"|\[.*\]|\d+)`)
	reference = regexp.MustCompile(`(Ext|Sub)Resource\("[^"]*"\)`)
	number    = regexp.MustCompile(`-?\d+(\.\d+)?`)
)

func (p *part) attribute(name string) string {
	text, _ := strconv.Unquote(p.heading[name])
	return text
}

// readScene fails the test for a resource that is named before it is there, and for a node that Godot would rename or lose.
func readScene(t *testing.T, file string) *scene {
	t.Helper()
	s := &scene{t: t, dir: filepath.Dir(file), resources: map[string]*part{}, byPath: map[string]*part{}, textures: map[string]*image.NRGBA{}}
	var last *part
	for line := range strings.Lines(leveltest.ReadFile(t, file)) {
		for _, ref := range reference.FindAllString(line, -1) {
			if s.resources[ref] == nil {
				t.Fatalf("%s is not there yet", ref)
			}
		}
		key, value, isValue := strings.Cut(strings.TrimSpace(line), " = ")
		switch {
		case line[0] == '[':
			last = s.add(line)
		case isValue && last.values[key] == "":
			last.values[key] = value
		case line != "\n":
			t.Fatalf("the line %q means nothing, or is there twice", line)
		}
	}
	return s
}

func (s *scene) add(line string) *part {
	p := &part{heading: map[string]string{}, values: map[string]string{}}
	for _, m := range attribute.FindAllStringSubmatch(line[:len(line)-2], -1) {
		p.heading[m[1]] = m[2]
	}
	switch kind, _, _ := strings.Cut(line[1:], " "); kind {
	case "ext_resource", "sub_resource":
		ref := strings.ToUpper(kind[:1]) + kind[1:3] + "Resource(" + p.heading["id"] + ")"
		if s.resources[ref] != nil {
			s.t.Fatalf("%s is there twice", ref)
		}
		s.resources[ref] = p
		if kind == "ext_resource" {
			s.textures[ref] = readImage(s.t, filepath.Join(s.dir, p.attribute("path")))
		}
	case "node":
		name, place := p.attribute("name"), "."
		if len(s.nodes) > 0 {
			p.parent, place = s.byPath[p.attribute("parent")], path.Join(p.attribute("parent"), name)
		}
		if name == "" || strings.ContainsAny(name, `.:@/"%`) || s.byPath[place] != nil || len(s.nodes) > 0 && p.parent == nil {
			s.t.Fatalf("Godot would not take %s", line)
		}
		s.nodes, s.byPath[place] = append(s.nodes, p), p
	}
	return p
}

// numbers returns those of a value, or the usual ones if the part lacks it.
func (p *part) numbers(key string, usual ...float64) (list []float64) {
	text := p.values[key]
	for _, digits := range number.FindAllString(text[strings.Index(text, "(")+1:], -1) {
		v, _ := strconv.ParseFloat(digits, 64)
		list = append(list, v)
	}
	if list == nil {
		return usual
	}
	return list
}

func (p *part) vector(key string) document.Vec2 { return document.Vec2(p.numbers(key, 0, 0)) }

// transform takes a node's own points to the scene's.
func (p *part) transform() mgl64.Mat3 {
	if p == nil {
		return mgl64.Ident3()
	}
	at, scale := p.vector("position"), p.numbers("scale", 1, 1)
	return p.parent.transform().Mul3(mgl64.Translate2D(at[0], at[1])).
		Mul3(mgl64.HomogRotate2D(p.numbers("rotation", 0)[0])).Mul3(mgl64.Scale2D(scale[0], scale[1]))
}

// texels is where each texel of each picture lands, by its middle in eighths of a pixel, with how often.
type texels map[texel]int

type texel struct {
	at    image.Point
	color document.Color
}

func (all texels) add(from *image.NRGBA, region image.Rectangle, place mgl64.Mat3) {
	for i := range region.Dx() * region.Dy() {
		x, y := i%region.Dx(), i/region.Dx()
		if c := from.NRGBAAt(region.Min.X+x, region.Min.Y+y); c.A != 0 {
			p := place.Mul3x1(document.Vec3{float64(x) + 0.5, float64(y) + 0.5, 1})
			all[texel{image.Pt(int(math.Floor(8*p[0]+0.317)), int(math.Floor(8*p[1]+0.317))), c}]++
		}
	}
}

func (s *scene) draw() texels {
	all := texels{}
	for _, n := range s.nodes {
		switch n.attribute("type") {
		case "TileMapLayer":
			s.drawCells(all, n)
		case "Sprite2D":
			r, offset := n.numbers("region_rect"), n.vector("offset")
			region := image.Rect(int(r[0]), int(r[1]), int(r[0]+r[2]), int(r[1]+r[3]))
			all.add(s.textures[n.values["texture"]], region, n.transform().Mul3(mgl64.Translate2D(offset[0], offset[1])))
		}
	}
	return all
}

type sceneCell struct{ X, Y, Source, AtlasX, AtlasY, Alternative int16 }

func (s *scene) cells(n *part) []sceneCell {
	text := strings.TrimSuffix(strings.TrimPrefix(n.values["tile_map_data"], `PackedByteArray("`), `")`)
	if text == "" {
		return nil
	}
	data, err := base64.StdEncoding.DecodeString(text)
	if err != nil || len(data)%12 != 2 || data[0]|data[1] != 0 {
		s.t.Fatalf("tile_map_data has %d bytes: %v", len(data), err)
	}
	cells := make([]sceneCell, len(data)/12)
	if _, err := binary.Decode(data[2:], binary.LittleEndian, cells); err != nil {
		s.t.Fatal(err)
	}
	return cells
}

func (s *scene) drawCells(all texels, n *part) {
	set, taken := s.resources[n.values["tile_set"]], map[[2]int16]bool{}
	for _, c := range s.cells(n) {
		source := s.resources[set.values["sources/"+strconv.Itoa(int(c.Source))]]
		key := strconv.Itoa(int(c.AtlasX)) + ":" + strconv.Itoa(int(c.AtlasY)) + "/" + strconv.Itoa(int(c.Alternative))
		if source == nil || source.values[key] == "" || taken[[2]int16{c.X, c.Y}] {
			s.t.Fatalf("the cell %+v names no tile, or is there twice", c)
		}
		taken[[2]int16{c.X, c.Y}] = true
		size, margins, gap := source.vector("texture_region_size"), source.vector("margins"), source.vector("separation")
		corner := image.Pt(int(margins[0]+float64(c.AtlasX)*(size[0]+gap[0])), int(margins[1]+float64(c.AtlasY)*(size[1]+gap[1])))
		middle := mapToLocal(set, int(c.X), int(c.Y)).Sub(source.vector(key + "/texture_origin"))
		place := n.transform().Mul3(mgl64.Translate2D(middle[0], middle[1]))
		for _, step := range []struct {
			flag   string
			matrix mgl64.Mat3
		}{{"flip_h", mgl64.Scale2D(-1, 1)}, {"flip_v", mgl64.Scale2D(1, -1)}, {"transpose", mgl64.Mat3{0, 1, 0, 1, 0, 0, 0, 0, 1}}} {
			if source.values[key+"/"+step.flag] == "true" {
				place = place.Mul3(step.matrix)
			}
		}
		region := image.Rectangle{Min: corner, Max: corner.Add(image.Pt(int(size[0]), int(size[1])))}
		all.add(s.textures[source.values["texture"]], region, place.Mul3(mgl64.Translate2D(-size[0]/2, -size[1]/2)))
	}
}

// mapToLocal returns the middle of a cell for the square shape, and for the layouts stacked, stacked offset and diamond down.
func mapToLocal(set *part, x, y int) document.Vec2 {
	shape, layout := int(set.numbers("tile_shape", 0)[0]), int(set.numbers("tile_layout", 0)[0])
	across, p := 1-int(set.numbers("tile_offset_axis", 0)[0]), document.Vec2{float64(x), float64(y)}
	switch {
	case layout == 5:
		p = document.Vec2{(p[0] - p[1]) / 2, p[0] + p[1]}
	case shape != 0 && int(p[across])&1 != layout:
		p[1-across] += 0.5
	}
	p[across] *= []float64{1, 0.5, 1, 0.75}[shape]
	size := set.vector("tile_size")
	return document.Vec2{(p[0] + 0.5) * size[0], (p[1] + 0.5) * size[1]}
}
