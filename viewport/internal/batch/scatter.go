package batch

import (
	"math"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/terrain/scattered"
	"fio-editor/projection"
)

// shrinking is the share of its draw distance over which a thing dwindles to nothing, so that it does not pop.
const shrinking = 0.15

// scatterDetail says how small a scattered thing is drawn, by the radius of its ball in pixels.
type scatterDetail struct{ least, proxyBelow float64 }

func (t Tier) scatterDetail() scatterDetail {
	if t.Fine {
		return scatterDetail{least: 1, proxyBelow: 6}
	}
	return scatterDetail{least: 2, proxyBelow: 8}
}

// scatterBuilder gathers the scattered things in sight, and adds one instanced draw for each part of each kind.
type scatterBuilder struct {
	*frame
	entities *entityBuilder
	// poses has two lists for each kind: that of its model, and that of its proxy.
	poses  [][]Pose
	cards  []Sprite
	chunks []item
	staged []stagedModel
	seen   int
}

// stagedModel is a range of the list's poses.
type stagedModel struct {
	model      int32
	dimmed     bool
	first, end int
}

func (b *scatterBuilder) restart() {
	for len(b.poses) < 2*len(b.view.Scatter.Kinds) {
		b.poses = append(b.poses, nil)
	}
	for i := range b.poses {
		b.poses[i] = b.poses[i][:0]
	}
}

// gather culls the chunks and then their things, and stages the poses of the models among them.
func (b *scatterBuilder) gather() {
	v, table := &b.view, &b.view.Scatter
	b.staged, b.cards = b.staged[:0], b.cards[:0]
	b.seen = 0
	if len(table.Chunks) == 0 || b.options.MapOnly {
		return
	}
	for l := range v.TerrainLayers() {
		table.FollowTiles(l.Land.Streamer, &l.Land.Rendering)
	}
	table.ForgetOtherTiles()
	b.restart()
	b.chunks = b.chunks[:0]
	for i, c := range table.Chunks {
		column, reach := c.Column(), table.Reach*c.Largest()
		if !b.shows(c) || !v.Frustum.SeesBox(&column, reach) || reach*v.PixelsPerUnitIn(column) < b.options.Tier.scatterDetail().least/2 {
			continue
		}
		table.Settle(c, v.Tables)
		if len(c.Runs) > 0 && v.Frustum.SeesBox(&c.Feet, reach) {
			b.chunks = append(b.chunks, item{uint64(projection.Sortable(v.Distance(c.Feet))), int32(i)})
		}
	}
	b.sorter.sort(b.chunks) // what is near comes first, and spares the pixels behind it
	for _, it := range b.chunks {
		c := table.Chunks[it.index]
		for i := range c.Runs {
			b.gatherRun(c, &c.Runs[i])
		}
	}
	b.staged = b.stage(b.staged)
}

func (b *scatterBuilder) shows(c *scattered.Chunk) bool {
	return b.view.Layers[c.Layer].Shows()
}

func (b *scatterBuilder) gatherRun(c *scattered.Chunk, run *scattered.Run) {
	v, k := &b.view, &b.view.Scatter.Kinds[run.Kind]
	detail := b.options.Tier.scatterDetail()
	// A unit at a distance of 1 takes so many pixels. Without perspective, everything counts as that far away.
	pixels, limit := v.PixelsPerUnitAt(1), math.Inf(1)
	if v.Perspective {
		pixels = v.Camera.Focal()
		limit = v.DrawDistanceOf(k.Distance)
		if v.Distance(c.Feet) > min(limit, k.Radius*k.Scale*run.Largest*pixels/detail.least) {
			return
		}
	}
	// A Front or Side view of terrain shows a cut through it, with only what stands there.
	cut := v.Outdoors && v.EdgeOn(document.Floor) && !b.options.Game
	corner := c.Corner.Sub(v.Eye)
	for i := range run.Instances {
		in := &run.Instances[i]
		scale := float64(in.Scale) * k.Scale
		x, y, z := corner[0]+float64(in.X), corner[1]+float64(in.Y), corner[2]+float64(in.Z)
		radius, distance := k.Radius*scale, 1.0
		if v.Perspective {
			distance = math.Sqrt(x*x + y*y + z*z)
		}
		far := min(limit, radius*pixels/detail.least)
		if distance >= far || !v.Frustum.Sees(x+v.Eye[0], y+v.Eye[1], z+v.Eye[2]+k.Middle*scale, radius) ||
			cut && math.Abs(v.Eye.Add(document.Vec3{x, y, z}).Sub(v.Camera.Target).Dot(v.Forward)) > radius {
			continue
		}
		b.seen++
		if v.Perspective {
			scale *= min((far-distance)/(far*shrinking), 1)
		}
		if k.Model == projection.None {
			b.addCard(k, [3]float32{float32(x), float32(y), float32(z)}, scale)
		} else {
			b.addPose(run.Kind, radius*pixels < detail.proxyBelow*distance, in, corner, float32(scale))
		}
	}
}

func (b *scatterBuilder) addPose(kind int, proxy bool, in *scattered.Instance, corner document.Vec3, scale float32) {
	list := &b.poses[2*kind]
	if proxy {
		list = &b.poses[2*kind+1]
	}
	cos, sin := in.Cos*scale, in.Sin*scale
	*list = append(*list, Pose{
		cos, sin, 0, -sin, cos, 0, 0, 0, scale,
		float32(corner[0] + float64(in.X)), float32(corner[1] + float64(in.Y)), float32(corner[2] + float64(in.Z)),
	})
}

func (b *scatterBuilder) addCard(k *scattered.Kind, at [3]float32, scale float64) {
	width, height := float32(k.Size[0]*scale), float32(k.Size[1]*scale)
	b.cards = append(b.cards, Sprite{
		Pos: at, Pull: 0.3 * height, Corner: [2]float32{-width / 2, -height}, Edges: [4]float32{width, 0, 0, height},
		Look: projection.Look(k.Look), Color: b.layers[k.Layer].color,
	})
}

// stage moves the gathered poses to the list, and appends their ranges.
func (b *scatterBuilder) stage(staged []stagedModel) []stagedModel {
	for i, poses := range b.poses {
		if len(poses) == 0 {
			continue
		}
		k := &b.view.Scatter.Kinds[i/2]
		s := stagedModel{model: k.Model, dimmed: b.layers[k.Layer].dimmed && !b.options.Bare, first: len(b.Poses)}
		if i%2 == 1 {
			s.model = k.Proxy
		}
		b.Poses = append(b.Poses, poses...)
		s.end = len(b.Poses)
		staged = append(staged, s)
	}
	return staged
}

// drawModels draws the parts that are see-through, or all the others.
func (b *scatterBuilder) drawModels(staged []stagedModel, translucent bool, selected func(*asset.Part) bool) {
	for _, s := range staged {
		var key uint64
		if s.dimmed {
			key = uint64(dimmedBit)
		}
		b.entities.drawModel(s.model, key, s.first, s.end, translucent, selected)
	}
}

// billboards draws the sprites. They are cut out and not blended, so they need no sorting.
func (b *scatterBuilder) billboards() {
	d := cardDraw(&b.view, Sprites, nil)
	d.Depth, d.Cutoff = Write, 0.5
	d.Bias = b.bias
	first := len(b.Sprites)
	b.Sprites = append(b.Sprites, b.cards...)
	b.add(d, first, len(b.Sprites))
}
