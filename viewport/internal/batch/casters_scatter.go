package batch

import (
	"math"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/boxes"
	"fio-editor/internal/terrain/scattered"
	"fio-editor/projection"
)

// scatterShadowReach is how far from what the camera looks at scattered things may cast the sun's shadow.
const scatterShadowReach = 8 * document.ScatterSquare

// gatherScattered finds the chunks of scattered things near a light.
func (b *casterBuilder) gatherScattered(at document.Vec3, radius float64) {
	v, table := &b.view, &b.view.Scatter
	b.scattered = b.scattered[:0]
	if math.IsInf(radius, 1) {
		at, radius = v.Camera.Target, scatterShadowReach
	}
	for _, c := range table.Chunks {
		column := c.Column()
		if !b.scatter.shows(c) || !touches(&column, at, radius+table.Reach*c.Largest()) || v.Distance(column) > v.DrawDistanceOf(0) {
			continue
		}
		table.Settle(c, v.Tables)
		if len(c.Runs) > 0 {
			b.scattered = append(b.scattered, c)
			b.note(^c.Stamp) // these stamps have a count of their own
		}
	}
}

func (b *casterBuilder) boundsOf(c *scattered.Chunk) document.Box {
	return boxes.Grown(c.Feet, b.view.Scatter.Reach*c.Largest())
}

func (b *casterBuilder) scatteredBounds() document.Box {
	box := document.EmptyBox()
	for _, c := range b.scattered {
		box = box.Union(b.boundsOf(c))
	}
	return box
}

// drawScattered draws the things that the light's map covers. The sun's map picks proxies as a view does, by their size in texels.
func (b *casterBuilder) drawScattered(light *lightSource) {
	texels, detail := math.Inf(1), b.options.Tier.scatterDetail()
	if light.isSun() {
		texels = float64(b.options.Tier.SunMap) / (2 * light.radius)
	}
	first := len(b.Quads)
	b.scatter.restart()
	for _, c := range b.scattered {
		if box := b.boundsOf(c); !light.covers(&box) {
			continue
		}
		for _, run := range c.Runs {
			k := &b.view.Scatter.Kinds[run.Kind]
			for i := range run.Instances {
				in := &run.Instances[i]
				foot, scale := c.Corner.Add(document.Vec3{float64(in.X), float64(in.Y), float64(in.Z)}), float64(in.Scale)*k.Scale
				box := boxes.Grown(document.Box{Min: foot, Max: foot}, (math.Abs(k.Middle)+k.Radius)*scale)
				switch size := k.Radius * scale * texels; {
				case size < 1 || !light.covers(&box):
				case k.Model == projection.None:
					b.addScatteredSprite(light, k, foot, scale)
				default:
					b.scatter.addPose(run.Kind, size < detail.proxyBelow, in, c.Corner.Sub(light.origin), float32(scale))
				}
			}
		}
	}
	b.add(Draw{Kind: Tiles}, first, len(b.Quads))
	b.staged = b.scatter.stage(b.staged[:0])
	b.scatter.drawModels(b.staged, false, func(p *asset.Part) bool { return !p.Unlit })
}

func (b *casterBuilder) addScatteredSprite(light *lightSource, k *scattered.Kind, foot document.Vec3, scale float64) {
	across, up := light.across(foot).Mul(k.Size[0]*scale), document.Vec3{0, 0, k.Size[1] * scale}
	corner := foot.Sub(light.origin).Add(up).Sub(across.Mul(0.5))
	b.Quads = append(b.Quads, Quad{Corner: narrow(corner), U: narrow(across), V: narrow(up.Mul(-1)), Word: k.Look, Part: whole})
}
