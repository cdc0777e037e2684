package scene

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/scattered"
	"fio-editor/projection"
)

// addScattered gives n a child for each kind that is scattered on a layer, with a node for each thing. Those share one mesh.
func (b *builder) addScattered(n *Node, layer *document.Layer, l *projection.Layer) error {
	if len(layer.Scatter) == 0 || !l.Shows() {
		return nil
	}
	var ground scattered.Ground = noGround{}
	if provider, ok := b.Assets.(terrain.Provider); ok {
		ground = &scattered.ExactGround{Level: b.level, Sources: provider.Terrain().Sources}
	}
	things, lost := scattered.Place(b.level, layer, ground)
	if lost > 0 {
		b.lose("scattered things that have no ground under them are left out", fmt.Sprintf("%d on %q", lost, layer.Name))
	}
	for _, k := range b.tables.Scatter.Kinds {
		if &b.tables.Layers[k.Layer] != l || len(things[k.Key]) == 0 {
			continue
		}
		kind, _ := layer.ScatterKind(k.Key)
		parent, mesh := n.add(newNode(stem(kind.File))), b.scatteredMesh(l, k)
		var trunk *Mesh
		if b.bodies != nil && kind.IsSolid() {
			trunk = b.bodies.trunk(parent.Name, kind)
		}
		parent.scatters = true
		for _, thing := range things[k.Key] {
			child := parent.add(newNode(parent.Name))
			child.Mesh = mesh
			child.Translation, child.Scale = metres(thing.Pos), mgl64.Vec3{thing.Scale, thing.Scale, thing.Scale}
			if k.Model == projection.None {
				child.Extras = &Extras{Billboard: true}
			} else {
				child.Rotation = mgl64.QuatRotate(mgl64.DegToRad(thing.Yaw), mgl64.Vec3{0, 1, 0})
			}
			if trunk != nil {
				addBody(child, solidBody, trunk, true)
			}
		}
	}
	return b.checkRoomFor(0)
}

// noGround stands for the terrain where the assets have no way to its tiles.
type noGround struct{}

func (noGround) TerrainUnder(document.Vec3) (at document.Vec3, found bool) { return at, false }

// scatteredMesh returns the mesh of a kind. A sprite stands on its origin, and faces south.
func (b *builder) scatteredMesh(l *projection.Layer, k scattered.Kind) *Mesh {
	if k.Model != projection.None {
		return b.model(k.Model)
	}
	m, at := &Mesh{Name: "Sprite"}, b.atlas.place(projection.Look(k.Look).Region(), 0)
	width, height := k.Size[0], k.Size[1]
	b.addQuad(b.part(m, b.flatMaterial(l, at.Name, at.Picture, at.alpha, white)), document.Wall.Normal(),
		document.Vec3{-width / 2, 0, height}, document.Vec3{width, 0, 0}, document.Vec3{0, 0, -height}, at.lo, at.hi)
	return m
}
