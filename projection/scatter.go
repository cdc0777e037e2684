package projection

import (
	"image"
	"math"

	"fio-editor/document"
	"fio-editor/internal/terrain/scattered"
)

// resolveScatter finds the art of the layers' kinds. It must follow any change to layers, sheets, images or models.
func (t *Tables) resolveScatter(level *document.Level) {
	var kinds []scattered.Kind
	origins := map[int32]document.Vec3{}
	for _, slot := range t.Order {
		row := &t.Layers[slot]
		if row.Kind != document.ObjectLayer {
			continue
		}
		origins[slot] = row.Origin
		for _, k := range level.Layer(row.ID).Scatter {
			if k.Type != document.ScatterPrefab {
				kinds = append(kinds, t.Art.scatterKind(slot, k))
			}
		}
	}
	t.Scatter.SetLayers(kinds, origins)
}

func (a *Art) scatterKind(layer int32, from document.ScatterKind) scattered.Kind {
	k := scattered.Kind{Layer: layer, Key: from.Key, Model: None, Proxy: None, Scale: from.Scale, Distance: from.Distance}
	if from.Type == document.ScatterSprite {
		look, card := a.card(document.Sprite{Image: from.File}, 0)
		k.Look, k.Size = uint32(look), document.Vec2{card.U[0], card.V[1]}
		k.Middle, k.Radius = k.Size[1]/2, k.Size.Len()/2
		return k
	}
	k.Model = a.model(from.File)
	k.Proxy = a.proxy(k.Model)
	b := a.Models[k.Model].Mesh.Bounds
	across := max(-b.Min[0], b.Max[0], -b.Min[1], b.Max[1])
	k.Middle, k.Radius = b.Center()[2], math.Hypot(across, b.Size()[2]/2)
	return k
}

// proxy returns the model that stands for another far away, which may be that one itself.
func (a *Art) proxy(of int32) int32 {
	m := a.Models[of]
	if m.proxy != 0 && m.proxied == m.Mesh && m.proxiedAt == a.PictureStamp {
		return m.proxy
	}
	mesh := scattered.Proxy(m.Mesh, func(part int) document.Color {
		c, mean := m.Mesh.Parts[part].Color, a.Pictures[m.Pictures[part]].Gist().Mean
		corner := m.Mesh.Parts[part].Vertices[0].Color
		mix := func(a, b, c uint8) uint8 { return uint8(int(a) * int(b) * int(c) / (255 * 255)) }
		return document.Color{R: mix(c.R, mean.R, corner.R), G: mix(c.G, mean.G, corner.G), B: mix(c.B, mean.B, corner.B), A: 255}
	})
	if mesh == nil {
		return of
	}
	if m.proxy == 0 { // a proxy comes after its model, so it is never the first
		m.proxy, a.Models = int32(len(a.Models)), append(a.Models, Model{})
	}
	m.proxied, m.proxiedAt = m.Mesh, a.PictureStamp
	a.Models[of] = m
	a.Models[m.proxy] = Model{Mesh: mesh, Pictures: []int32{SolidPicture}, isProxy: true}
	return m.proxy
}

// groundEdited has the things on a chunk of a terrain's edits follow it.
func (t *Tables) groundEdited(l *Terrain, at document.ChunkPos) {
	if len(t.Scatter.Chunks) == 0 || l.Streamer == nil {
		return
	}
	nodes := at.Rect()
	first, last := l.EditGrid.Place(nodes.Min.Sub(image.Pt(1, 1))), l.EditGrid.Place(nodes.Max)
	t.Scatter.GroundChanged(document.EmptyBox().Add(l.ToWorld(first, 0)).Add(l.ToWorld(last, 0)))
}

// scattersModel reports whether things of a model are scattered.
func (t *Tables) scattersModel(model int32) bool {
	for _, k := range t.Scatter.Kinds {
		if k.Model == model {
			return true
		}
	}
	return false
}

// markScatterPictures marks the pictures that scattered things show.
func (t *Tables) markScatterPictures(used []bool) {
	for _, k := range t.Scatter.Kinds {
		if k.Model == None {
			used[t.Art.Regions[Look(k.Look).Region()].Picture] = true
			continue
		}
		for _, p := range t.Art.Models[k.Model].Pictures {
			used[p] = true
		}
	}
}
