package play

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
)

// modelOf returns a model of some boxes.
func modelOf(list ...document.Box) *asset.Model {
	model, part := &asset.Model{Bounds: document.EmptyBox()}, asset.Part{}
	for _, box := range list {
		model.Bounds = model.Bounds.Union(box)
		solid, _ := document.NewBox(box, "")
		for face := range solid.Faces() {
			first := uint32(len(part.Vertices))
			for _, p := range solid.Polygon(face) {
				part.Vertices = append(part.Vertices, asset.Vertex{Pos: mgl32.Vec3{float32(p[0]), float32(p[1]), float32(p[2])}})
			}
			part.Indices = append(part.Indices, first, first+1, first+2, first, first+2, first+3)
		}
	}
	model.Parts = []asset.Part{part}
	return model
}

// arch is open along X, with a lintel at a height.
func arch(lintel float64) *asset.Model {
	return modelOf(
		document.Box{Min: v3{-8, -80, 0}, Max: v3{8, -40, lintel}}, document.Box{Min: v3{-8, 40, 0}, Max: v3{8, 80, lintel}},
		document.Box{Min: v3{-8, -80, lintel}, Max: v3{8, 80, lintel + 10}})
}

func withModel(model *asset.Model) Options {
	return Options{Source: Source{ReadModel: func(document.Path) (*asset.Model, error) {
		if model == nil {
			return nil, fs.ErrNotExist
		}
		return model, nil
	}}}
}

func TestAPropBlocksTheWayWithItsModel(t *testing.T) {
	heavy := arch(80)
	heavy.Parts = slices.Repeat(heavy.Parts, MaxModelTriangles/36+1)
	const through = 200
	for name, c := range map[string]struct {
		model   *asset.Model
		change  func(*document.Entity, *Options)
		crouch  bool
		stop    float64
		warning string
	}{
		"an arch":             {model: arch(80), stop: through},
		"its pillar":          {model: arch(80), change: func(e *document.Entity, _ *Options) { e.Pos[1] = 60 }, stop: 76},
		"an arch, turned":     {model: arch(80), change: func(e *document.Entity, _ *Options) { e.Yaw = 90 }, stop: 4},
		"an arch, scaled":     {model: arch(80), change: func(e *document.Entity, _ *Options) { e.Scale = v3{2, 1, 0.5} }, stop: 68},
		"a table":             {model: arch(40), stop: 76},
		"a table, crouching":  {model: arch(40), crouch: true, stop: through},
		"under version 1":     {model: arch(80), change: func(_ *document.Entity, o *Options) { o.Version1Rules = true }, stop: 68},
		"too many triangles":  {model: heavy, stop: 76, warning: "arch.obj has 20016 triangles, and the limit is 20000"},
		"a model that's gone": {stop: 68, warning: "blocks the way as a plain box"},
	} {
		l, options := room(t), withModel(c.model)
		e := l.entity("prop", "arch", v3{100, 0, 0}, "model=/arch.obj", "solid=1")
		l.entity("prop", "another", v3{900, 0, 0}, "model=/arch.obj", "solid=1")
		l.wall(v3{through + 16, -99, 0}, v3{300, 99, 99})
		if c.change != nil {
			c.change(e, &options)
		}
		l.near("x at "+name, l.begin(options).hold(150, Input{Move: forward.Move, Crouch: c.crouch}).Pos[0], c.stop, 0.1)
		is(l, name+" needs version 2", l.NeedsVersion2(), !options.Version1Rules)
		if told := l.told(Warning); len(told) != min(len(c.warning), 1) || len(told) > 0 && !strings.Contains(told[0].Text, c.warning) {
			t.Errorf("%s: the warnings are %v, not %q", name, told, c.warning)
		}
	}
}

func TestASideScrollerCollidesWithAModelsSilhouette(t *testing.T) {
	l := side(t, "........ @....... ########")
	l.entity("prop", "shelf", v3{64, 0, -32}, "model=/shelf.obj", "solid=1")
	shelf := modelOf(document.Box{Min: v3{-30, 50, 20}, Max: v3{30, 60, 24}}, document.Box{Min: v3{20, 50, 0}, Max: v3{30, 60, 20}})
	l.near("x", l.begin(withModel(shelf)).hold(100, right).Pos[0], 79, 0.1)
}

func TestAMonsterWalksThroughAnArchInACopyOfTheGame(t *testing.T) {
	l, _ := patrol(t, v3{300, 200, 0}, v3{500, 200, 0})
	l.wall(v3{392, -2000, 0}, v3{408, -80, 100})
	l.wall(v3{392, 80, 0}, v3{408, 2000, 100})
	l.entity("prop", "arch", v3{400, 0, 0}, "model=/arch.obj", "solid=1")
	l.Game = l.begin(withModel(arch(80))).Copy()
	l.hold(300)
	l.near("from its goal", l.ogre().Pos.Sub(v3{500, 200, 0}).Len(), 0, 4.1)
}

func TestAReloadedModelBlocksWithItsNewShape(t *testing.T) {
	l, model := room(t), arch(40)
	l.entity("prop", "arch", v3{100, 0, 0}, "model=/arch.obj", "solid=1")
	l.begin(Options{Source: Source{ReadModel: func(document.Path) (*asset.Model, error) { return model, nil }}})
	l.near("x before", l.hold(60, forward).Pos[0], 76, 0.1)
	is(l, "changed while it is the same", l.ReloadModels(), false)
	model = arch(80)
	is(l, "changed", l.ReloadModels(), true)
	is(l, "through", l.hold(60, forward).Pos[0] > 200, true)
}
