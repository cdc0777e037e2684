package document

import (
	"image"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Instance links a [Group] to the prefab that it was made from. Its members are
// real objects under the group and its tiles are real cells of the level's
// layers, so whatever draws, plays or exports a level may ignore it.
type Instance struct {
	Prefab Path
	// Revision identifies the content that the members were last made from.
	Revision string
	// Transform takes the prefab's space to the world.
	Transform mgl64.Mat4
	Members   []Member
	Tiles     []InstanceTiles
}

// Member is what the prefab gave one object of an instance. Where the object
// differs from this, the instance overrides the prefab. All its IDs are the
// prefab's own: see [Group.MemberID].
type Member struct {
	Source ID
	Name   string
	Fields Fields
	Wires  []Wire
	// Moved and Turned are overrides themselves: how far the instance has displaced the object, and by
	// how many degrees it has changed an entity's yaw, both in the prefab's space.
	Moved  Vec3
	Turned float64
}

// InstanceTiles is what an instance paints on one layer.
type InstanceTiles struct {
	// Layer is the level's layer, and Source the prefab's.
	Layer, Source ID
	// Anchor is the middle of a cell, in the prefab's space. Pattern is placed by
	// lattice displacement from that cell.
	Anchor  Vec3
	Pattern []InstanceCell
	// Laid is the pattern as it lies on the layer, and Bounds the range around it.
	Laid   []InstanceCell
	Bounds image.Rectangle
	// Depth is greater than that of the instances that it was laid over.
	Depth int
	// CellFields is what the prefab gives the cells of Pattern. Covered has the fields of the
	// layer's cells under Laid, which they get back when it is taken up. Both go row by row.
	CellFields, Covered []CellFields
}

// InstanceCell is one tile of an instance.
type InstanceCell struct {
	At   image.Point
	Cell Cell
	// Under is what a laid tile covers, and gives back when it is taken up.
	Under Cell
	// Stacked makes it a [LooseTile] that is moved by Offset.
	Stacked bool
	Offset  Vec2
}

// MemberID returns the ID that an object or wire of the prefab has in an instance.
func (g *Group) MemberID(source ID) ID { return g.ID.Derive(source.String()) }

// Instances lists the groups that are instances of prefabs, by ID. It costs
// their number, not the level's size.
func (l *Level) Instances() []*Group {
	instances := l.instances.get(func() map[ID]*Group {
		found := map[ID]*Group{}
		for id, o := range l.objects {
			noteInstance(found, id, o)
		}
		return found
	})
	return slices.SortedFunc(maps.Values(*instances), func(a, b *Group) int { return a.ID.Compare(b.ID) })
}

func noteInstance(instances map[ID]*Group, id ID, o Object) {
	if g, ok := o.(*Group); ok && g.Instance != nil {
		instances[id] = g
	} else {
		delete(instances, id)
	}
}

// InstanceOf returns the nearest instance that an object is or lies under, or nil.
func (l *Level) InstanceOf(id ID) *Group {
	for o := range l.Ancestry(id) {
		if g, ok := o.(*Group); ok && g.Instance != nil {
			return g
		}
	}
	return nil
}
