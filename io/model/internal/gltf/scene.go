package gltf

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/io/model/internal/mesh"
)

// The modes of a primitive that has an area.
const (
	triangleList = 4 + iota
	triangleStrip
	triangleFan
)

// addScene adds the file's default scene, or else its first. Of a file with no
// scenes it adds every tree of nodes, and of one with no nodes every mesh.
func (r *reader) addScene() error {
	roots, err := r.roots()
	if err != nil {
		return err
	}
	type visit struct {
		nodes  []int
		parent mgl64.Mat4
	}
	seen := make([]bool, len(r.nodes))
	for queue := []visit{{roots, mgl64.Ident4()}}; len(queue) > 0; queue = queue[1:] {
		for _, i := range queue[0].nodes {
			n, err := item(r.nodes, "nodes", i)
			if err != nil {
				return err
			}
			if seen[i] {
				return fmt.Errorf("nodes[%d] has two parents, or is its own ancestor", i)
			}
			place := queue[0].parent.Mul4(n.transform())
			seen[i], queue = true, append(queue, visit{n.children, place})
			if err := r.addMesh(n, place); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *reader) roots() (roots []int, err error) {
	if len(r.scenes) > 0 {
		scene, err := item(r.scenes, "scenes", max(r.scene, 0))
		if err != nil {
			return nil, err
		}
		return *scene, nil
	}
	if len(r.nodes) == 0 {
		for i := range r.meshes {
			r.nodes = append(r.nodes, node{mesh: i, skin: none, scale: [3]float64{1, 1, 1}})
		}
	}
	isChild := map[int]bool{}
	for _, n := range r.nodes {
		for _, child := range n.children {
			isChild[min(child, len(r.nodes))] = true
		}
	}
	for i := range r.nodes {
		if !isChild[i] {
			roots = append(roots, i)
		}
	}
	return roots, nil
}

func (n *node) transform() mgl64.Mat4 {
	if n.matrix != nil {
		return *n.matrix
	}
	t, s := n.translation, n.scale
	turn := mgl64.Quat{V: mgl64.Vec3(n.rotation[:3]), W: n.rotation[3]}.Normalize()
	return mgl64.Translate3D(t[0], t[1], t[2]).Mul4(turn.Mat4()).Mul4(mgl64.Scale3D(s[0], s[1], s[2]))
}

func (r *reader) addMesh(n *node, place mgl64.Mat4) error {
	if n.mesh == none {
		return nil
	}
	primitives, err := item(r.meshes, "meshes", n.mesh)
	if err != nil {
		return err
	}
	if n.skin != none {
		place = mgl64.Ident4() // only its joints move a skinned mesh
		r.warnf("its skinned meshes are drawn as they were modelled, without their joints")
	}
	for i := range *primitives {
		if err := r.addPrimitive(&(*primitives)[i], place); err != nil {
			return fmt.Errorf("meshes[%d].primitives[%d]: %w", n.mesh, i, err)
		}
	}
	return nil
}

// attributes are the accessors of a primitive; those that it lacks are nil.
type attributes struct{ position, normal, uv, color, indices *elements }

func (r *reader) attributes(p *primitive, uvSet int) (a attributes, err error) {
	for _, want := range []struct {
		name   string
		into   **elements
		widths []int
	}{
		{"POSITION", &a.position, []int{3}},
		{"NORMAL", &a.normal, []int{3}},
		{"TEXCOORD_" + strconv.Itoa(uvSet), &a.uv, []int{2}},
		{"COLOR_0", &a.color, []int{3, 4}},
	} {
		i, ok := p.attributes[want.name]
		if !ok {
			continue
		}
		*want.into, err = r.accessor(i, want.widths...)
		if err != nil {
			return a, fmt.Errorf("%s: %w", want.name, err)
		}
		if count := (*want.into).count; count != a.position.count {
			return a, fmt.Errorf("%s has %d elements and POSITION has %d", want.name, count, a.position.count)
		}
	}
	if p.indices == none {
		return a, nil
	}
	a.indices, err = r.accessor(p.indices, 1)
	if err == nil && (!a.indices.index || a.indices.normalized) {
		err = errors.New("its indices are not unsigned integers")
	}
	return a, err
}

func (r *reader) addPrimitive(p *primitive, place mgl64.Mat4) error {
	if _, placed := p.attributes["POSITION"]; !placed || p.mode < triangleList {
		r.warnf("its points and lines are left out: only triangles are drawn")
		return r.mesh.Reserve(1) // so that the time is bounded whatever a file repeats
	}
	if p.morphs {
		r.warnf("its morph targets are left out")
	}
	part, use, err := r.part(p.material)
	if err != nil {
		return err
	}
	a, err := r.attributes(p, use.set)
	if err != nil {
		return err
	}
	count := a.position.count
	if a.indices != nil {
		count = a.indices.count
	}
	triangles := count - 2
	if p.mode == triangleList {
		triangles = count / 3
		if count%3 != 0 {
			return fmt.Errorf("its %d corners do not make whole triangles", count)
		}
	}
	if err := r.mesh.Reserve(max(triangles, 1)); err != nil {
		return err
	}
	to := newPlacement(place, use)
	for t := range triangles {
		var corners [3]mesh.Corner
		for c, i := range triangle(p.mode, t) {
			if a.indices != nil {
				i = a.indices.number(i)
			}
			if i >= a.position.count {
				return fmt.Errorf("an index is %d, and there are %d vertices", i, a.position.count)
			}
			corners[c] = to.corner(&a, i)
		}
		if to.mirrors {
			corners[1], corners[2] = corners[2], corners[1]
		}
		if err := r.mesh.Add(part, corners); err != nil {
			return err
		}
	}
	return nil
}

// triangle returns which of a primitive's corners make its triangle t.
func triangle(mode, t int) [3]int {
	switch mode {
	case triangleStrip:
		return [3]int{t, t + 1 + t%2, t + 2 - t%2}
	case triangleFan:
		return [3]int{0, t + 1, t + 2}
	}
	return [3]int{3 * t, 3*t + 1, 3*t + 2}
}

// placement takes a primitive's vertices to where its node and material put them.
type placement struct {
	points       mgl64.Mat4
	normals, uvs mgl64.Mat3
	mirrors      bool
}

func newPlacement(place mgl64.Mat4, use textureUse) placement {
	// These are the inverse transpose but for a factor, and exist for a flattening node too.
	x, y, z := place.Mat3().Cols()
	p := placement{points: place, normals: mgl64.Mat3FromCols(y.Cross(z), z.Cross(x), x.Cross(y))}
	p.mirrors = x.Cross(y).Dot(z) < 0
	if p.mirrors {
		p.normals = p.normals.Mul(-1)
	}
	p.uvs = mgl64.Translate2D(use.offset[0], use.offset[1]).
		Mul3(mgl64.HomogRotate2D(-use.rotation)).Mul3(mgl64.Scale2D(use.scale[0], use.scale[1]))
	return p
}

func (p *placement) corner(a *attributes, i int) mesh.Corner {
	c := mesh.Corner{Pos: p.points.Mul4x1(a.position.at(i)).Vec3(), Color: mesh.White}
	if a.normal != nil {
		c.Normal = p.normals.Mul3x1(a.normal.at(i).Vec3())
	}
	if a.uv != nil {
		c.UV = p.uvs.Mul3x1(a.uv.at(i).Vec2().Vec3(1)).Vec2()
	}
	if a.color != nil {
		c.Color = fromLinear(a.color.at(i))
	}
	return c
}
