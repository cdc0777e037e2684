package scene

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/play/collide"
	"fio-editor/internal/game/play/move"
	"fio-editor/internal/geom/brushmesh"
)

// bodies adds what blocks the way in play, and the areas that act on a player. It asks play what those are.
type bodies struct {
	*builder
	tuning document.Play
	// space knows what each cell is filled with.
	space *collide.World
	// onGround is set if the level is seen from above, and has a floor wherever no cell makes one.
	onGround bool
	// shells has, by owner, the outside of the solid brushes and patches that never move.
	shells    map[document.ID]brushmesh.Mesh
	invisible *Material
	props     map[propKey]*Mesh
	// corners counts the vertices of bodies.
	corners int
}

func newBodies(from *builder) (*bodies, error) {
	b := &bodies{
		builder: from, tuning: move.Tuning(from.level), shells: map[document.ID]brushmesh.Mesh{},
		invisible: newInvisible(), props: map[propKey]*Mesh{},
	}
	shells, err := brushmesh.Shells(b.level, b.brushOptions(), b.isStaticSolid)
	for _, m := range shells {
		b.shells[m.Owner] = m
	}
	hasTerrain := slices.ContainsFunc(b.level.Layers(), func(l *document.Layer) bool {
		return l.Kind == document.TerrainLayer && !b.level.Hidden(l.ID)
	})
	b.onGround = b.tuning.Controller == document.TopDown && len(shells) == 0 && !hasTerrain

	// Art that is drawn at an angle is exported as a flat picture, so its bodies are not unfolded as those of play are.
	flat := *b.level.Settings()
	flat.Grid.Kind = document.Orthogonal
	b.space = collide.NewWorld(collide.NewFrame(b.tuning.Controller, &flat), b.tuning.Width, b.tuning.Height)
	b.space.SetCells(b.level, b.onGround)
	return b, err
}

// contentsOf returns what fills a brush or a patch at the start.
func (b *bodies) contentsOf(o document.Object) collide.Contents {
	owner := b.level.Entity(o.Head().Parent)
	switch {
	case !b.isSolid(o.Head()):
		return 0
	case owner == nil:
		return collide.ContentsOf(o)
	}
	return play.ContentsOf(b.level, owner, o, b.tuning.Controller)
}

func (b *bodies) isStaticSolid(o document.Object) bool {
	owner := b.level.Entity(o.Head().Parent)
	return b.contentsOf(o)&collide.Solid != 0 && (owner == nil || brushmesh.IsStatic(b.level, owner))
}

// add gives n a body of a shell, unless that is empty.
func (b *bodies) add(n *Node, kind string, s *shell, convex bool) *Node {
	mesh := s.mesh(n.Name+" "+kind, b.invisible)
	if mesh == nil {
		return nil
	}
	b.corners += len(s.part.Vertices)
	return addBody(n, kind, mesh, convex)
}

// addStatic is add for a mesh that is a part of the world.
func (b *bodies) addStatic(n *Node, kind string, s *shell) {
	body := b.add(n, kind, s, false)
	if body != nil {
		body.static = true
	}
}

// addVolume gives n, which is at origin, a body of one convex volume. One without thickness becomes a mesh.
func (b *bodies) addVolume(n *Node, origin document.Vec3, kind string, faces [][]document.Vec3) {
	s := shell{origin: origin}
	s.add(faces...)
	b.add(n, kind, &s, len(faces) >= 4)
}

// areasOf lists the kinds of area that contents call for.
func areasOf(contents collide.Contents) (kinds []string) {
	if contents&collide.Water != 0 {
		kinds = append(kinds, waterBody)
	}
	if contents&collide.Ladder != 0 {
		kinds = append(kinds, ladderBody)
	}
	if contents&collide.Hazard != 0 {
		kinds = append(kinds, hazardBody)
	}
	return kinds
}

// tops returns the faces that can be stood on, which are all that a one-way platform has.
func (b *bodies) tops(faces [][]document.Vec3) [][]document.Vec3 {
	return slices.DeleteFunc(slices.Clone(faces), func(face []document.Vec3) bool {
		return b.space.Frame.FromWorld(collide.AreaVector(face).Normalize())[2] < collide.Walkable
	})
}

func (b *bodies) addLayer(n *Node, layer *document.Layer) error {
	switch layer.Kind {
	case document.FolderLayer, document.ImageLayer:
	case document.ObjectLayer:
		b.addBrushes(n, layer.ID)
	case document.TileLayer, document.ValueLayer:
		return b.addCells(n, layer)
	case document.TerrainLayer:
		if n.Mesh != nil {
			ground := n.Mesh.Parts[0]
			part := &Part{Material: b.invisible, Vertices: slices.Clone(ground.Vertices), Indices: ground.Indices}
			addBody(n, solidBody, &Mesh{Name: n.Name + " " + solidBody, Bare: true, Parts: []*Part{part}}, false).static = true
			b.corners += len(part.Vertices)
		}
	}
	return b.checkRoomFor(b.corners)
}

// addBrushes gives the node of a layer or group one body for the solid brushes and patches that it owns, and the areas of its brushes.
func (b *bodies) addBrushes(n *Node, owner document.ID) {
	b.addStatic(n, solidBody, b.shellOf(owner, document.Vec3{}))
	for _, id := range b.level.Children(owner) {
		if brush := b.level.Brush(id); brush != nil {
			for _, kind := range areasOf(b.contentsOf(brush)) {
				b.addVolume(n, document.Vec3{}, kind, facesOf(brush.Solid))
			}
		}
	}
}

func (b *bodies) shellOf(owner document.ID, origin document.Vec3) *shell {
	s := &shell{origin: origin}
	for _, part := range b.shells[owner].Parts {
		for t := range slices.Chunk(part.Indices, 3) {
			s.addTriangle(part.Vertices[t[0]].Pos, part.Vertices[t[1]].Pos, part.Vertices[t[2]].Pos, part.TwoSided)
		}
	}
	return s
}

// addGround lays a slab under all of a level whose floor is taken for granted.
func (b *bodies) addGround(root *Node) {
	extent, frame := b.extent(), b.space.Frame
	if !b.onGround || extent.Empty() {
		return
	}
	slab := document.EmptyBox().Add(frame.FromWorld(extent.Min)).Add(frame.FromWorld(extent.Max))
	slab.Min[2], slab.Max[2] = -b.tuning.Height, 0
	var s shell
	s.add(facesOfBox(document.EmptyBox().Add(frame.ToWorld(slab.Min)).Add(frame.ToWorld(slab.Max)))...)
	b.add(root, solidBody, &s, false)
}

// facesOf returns the faces of a volume of play, in the level. In play a side-scroller's volumes have no end in depth,
// and here they reach one cell to each side of a point. Walls that are seen from above end one player's height over it.
func (b *bodies) facesOf(volume *collide.Convex, at document.Vec3) [][]document.Vec3 {
	within, frame := volume.Bounds, b.space.Frame
	at = frame.FromWorld(at)
	if size := within.Size(); size[1] >= collide.Deep {
		depth := b.level.Settings().Grid.Size()[0]
		within.Min[1], within.Max[1] = at[1]-depth, at[1]+depth
	} else if frame.Controller == document.TopDown && size[2] >= 1024*b.tuning.Height {
		within.Max[2] = at[2] + b.tuning.Height
	}
	faces := volume.Faces(within)
	for _, face := range faces {
		for i, p := range face {
			face[i] = frame.ToWorld(p)
		}
	}
	return faces
}

// trunk returns the box with which the things of a kind block the way. It reaches into the ground, to leave no gap on a slope.
func (b *bodies) trunk(name string, kind document.ScatterKind) *Mesh {
	half := kind.Solid[0] / 2
	var s shell
	s.add(facesOfBox(document.Box{Min: document.Vec3{-half, -half, -2 * half}, Max: document.Vec3{half, half, kind.Solid[1]}})...)
	return s.mesh(name+" "+solidBody, b.invisible)
}
