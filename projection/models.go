package projection

import (
	"github.com/go-gl/mathgl/mgl32"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
)

// Model is a mesh with the pictures of its parts. Its index never changes.
type Model struct {
	Path document.Path
	// Mesh is the placeholder when Err is set.
	Mesh     *asset.Model
	Err      error
	Pictures []int32

	// proxy is the model that stands for it far away, or 0. That was made from the mesh proxied,
	// while the stamp of the pictures was proxiedAt. A model that isProxy has no file.
	proxy     int32
	proxied   *asset.Model
	proxiedAt uint64
	isProxy   bool
}

func (a *Art) model(path document.Path) int32 {
	id, ok := a.modelIDs[path]
	if !ok {
		id = int32(len(a.Models))
		a.Models, a.modelIDs[path] = append(a.Models, Model{Path: path}), id
		a.loadModel(&a.Models[id])
	}
	return id
}

func (a *Art) loadModel(m *Model) {
	if m.isProxy {
		return
	}
	m.Mesh, m.Err = a.source.Model(m.Path)
	if m.Err != nil {
		m.Mesh, m.Pictures = missingModel(), []int32{missingPicture}
		return
	}
	m.Pictures = make([]int32, len(m.Mesh.Parts))
	for i, part := range m.Mesh.Parts {
		switch {
		case part.Image != nil:
			if _, ok := a.embedded[part.Image]; !ok {
				a.embedded[part.Image] = int32(len(a.Pictures))
				a.Pictures = append(a.Pictures, Picture{Image: part.Image})
			}
			m.Pictures[i] = a.embedded[part.Image]
		case part.Texture != "":
			m.Pictures[i] = a.picture(part.Texture, document.Color{})
		default:
			m.Pictures[i] = SolidPicture
		}
	}
}

// missingModel returns a cube that stands on its origin.
func missingModel() *asset.Model {
	box := document.Box{Min: document.Vec3{-16, -16, 0}, Max: document.Vec3{16, 16, 32}}
	solid, _ := document.NewBox(box, "") // it has a volume
	part := asset.Part{Color: gray(1, 1)}
	narrow := func(v document.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }
	for i, f := range solid.Faces() {
		normal, _ := f.Plane()
		first := uint32(len(part.Vertices))
		for _, p := range solid.Polygon(i) {
			uv := narrow(f.Mapping.Texel(p).Mul(1.0 / 16).Vec3(0)).Vec2()
			part.Vertices = append(part.Vertices, asset.Vertex{Pos: narrow(p), Normal: narrow(normal), UV: uv, Color: gray(1, 1)})
		}
		part.Indices = append(part.Indices, first, first+1, first+2, first, first+2, first+3)
	}
	return &asset.Model{Parts: []asset.Part{part}, Bounds: box}
}

// modelBounds returns the box around the model of an entity that has one.
func (t *Tables) modelBounds(slot int32) document.Box {
	e, box := &t.Entities, document.EmptyBox()
	for i := range 8 {
		box = box.Add(e.Pos[slot].Add(e.Pose[slot].Mul3x1(t.Art.Models[e.Model[slot]].Mesh.Bounds.Corner(i))))
	}
	return box
}
