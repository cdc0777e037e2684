package batch

import (
	"math"

	"fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/edits"
	"fio-editor/internal/terrain/paint"
	"fio-editor/projection"
)

// TerrainFeatures says what the patches of a draw need of ground.frag. A software renderer
// runs both sides of every branch, so each set of features has a program of its own.
type TerrainFeatures uint8

// The features, in the order of [TerrainMacros].
const (
	TerrainBlended TerrainFeatures = 1 << iota
	TerrainEdited
	TerrainMaterials
	TerrainRamp
)

// TerrainMacros names the macro of each feature.
var TerrainMacros = []string{"BLENDED", "EDITED", "MATERIALS", "RAMP"}

// TerrainNumbers is what the shaders call uLand. Positions are measured from the eye,
// so that they are small wherever on Earth that is.
type TerrainNumbers struct {
	// Place is the patch's north-west corner, its side, and the eye's height in metres.
	// Clip is the part of it that has terrain.
	Place, Clip [4]float32
	// Each of these three is a terrain.Part. Imagery ends with the units that a metre
	// rises, and Normals with the scale of the slopes that light sees.
	Heights, Imagery, Normals [4]float32
	// CoarseImagery is the part of a terrain.Blend, and its fade.
	CoarseImagery [4]float32
	// Grain is where its corner lies in the grain, its side there, and the length of its skirts.
	Grain [4]float32
	// Ramp takes a height to its place in the ramp of colours, and then has the height scale.
	Ramp          [4]float32
	CoarseNormals [4]float32
	// Edits is where it lies in its window: see [edits.Window.Locate].
	Edits [4]float32
	// Mesh has its cells each way, its row of vertices, and whether its imagery and its normals morph.
	Mesh [4]float32
}

// TerrainPatch is a patch of terrain.
type TerrainPatch struct {
	TerrainNumbers
	Tint          [4]float32
	Tiles, Coarse [terrain.Channels]*terrain.Tile
	Window        edits.Window
	// FirstCoat and Coats are its range of [List.TerrainCoats].
	FirstCoat, Coats int32
}

// TerrainCoat is a material on one patch, as ground.frag reads it.
type TerrainCoat struct {
	// Place is where the patch's corner lies in the picture, its side there, and the material's slot.
	Place [4]float32
	// Tint ends with one over the sum of the channels of the picture's mean colour.
	Tint [4]float32
	// Scale and Bias are its [paint.Edges].
	Scale, Bias [4]float32
}

// grainSide is the metres after which the grain repeats.
const grainSide = 256

func four(a, b, c, d float64) [4]float32 {
	return [4]float32{float32(a), float32(b), float32(c), float32(d)}
}

// appendPatch adds a patch whose vertices are the next row, and returns what it needs of the shader.
func (b *terrainBuilder) appendPatch(l *projection.Layer, p *terrain.Patch) (features TerrainFeatures) {
	g := TerrainPatch{TerrainNumbers: b.numbers(&l.Land, p), FirstCoat: int32(len(b.TerrainCoats))}
	for channel := range terrain.Channels {
		g.Tiles[channel], g.Coarse[channel] = p.Parts[channel].Tile, p.Blends[channel].Tile
	}
	if p.Blended() {
		features |= TerrainBlended
	}
	if p.Survey.Stamp != 0 {
		features |= TerrainEdited
		g.Window = l.Land.Drawn.WindowOf(p, l.Land.Streamer.Layout())
		corner, side, nodeShift := g.Window.Locate(p.Area)
		g.Edits = four(corner[0], corner[1], side, nodeShift)
	}
	if ramp := &l.Land.Look.Ramp; len(ramp.Stops) > 0 && !b.pictured(p) {
		features |= TerrainRamp
		g.Ramp = four(ramp.Heights[0], paint.RampScale(*ramp), l.Land.HeightScale, 0)
	}
	b.appendCoats(&l.Land, p)
	g.Coats = int32(len(b.TerrainCoats)) - g.FirstCoat
	if g.Coats > 0 {
		features |= TerrainMaterials
	}
	switch {
	case b.options.Detail && !b.options.Bare:
		g.Tint = floats(faded(detailColors[g.Tiles[terrain.Heights].Zoom%len(detailColors)], 0.55))
	case b.dimmed(l):
		g.Tint = floats(faded(b.options.Colors.Background, 1-dimming))
	}
	b.TerrainPatches = append(b.TerrainPatches, g)
	return features
}

func (b *terrainBuilder) pictured(p *terrain.Patch) bool {
	return p.Parts[terrain.Imagery].Tile != nil && b.options.Mode != Flat
}

func (b *terrainBuilder) numbers(land *projection.Terrain, p *terrain.Patch) TerrainNumbers {
	west := p.Area.Min[0]
	north := p.Area.Max[1]
	side := p.Area.Max[0] - p.Area.Min[0]
	corner := land.ToWorld(document.Vec2{west, north}, 0).Sub(b.view.Eye)
	shown, _ := p.Area.Within(land.Streamer.Layout().Extent)
	part := func(p terrain.Part, last float64) [4]float32 { return [4]float32{p.U, p.V, p.Side, float32(last)} }
	imagery, normals := &p.Blends[terrain.Imagery], &p.Blends[terrain.Normals]
	n := TerrainNumbers{
		Place:         four(corner[0], corner[1], side*land.UnitsPerMeter, -corner[2]/land.Rise()),
		Clip:          four((shown.Min[0]-west)/side, (north-shown.Max[1])/side, (shown.Max[0]-west)/side, (north-shown.Min[1])/side),
		Heights:       part(p.Parts[terrain.Heights], 0),
		Imagery:       part(p.Parts[terrain.Imagery], land.Rise()),
		Normals:       part(p.Parts[terrain.Normals], land.HeightScale*land.NormalScale),
		CoarseImagery: part(imagery.Part, float64(imagery.Fade)),
		CoarseNormals: part(normals.Part, float64(normals.Fade)),
		Grain:         four(math.Mod(west, grainSide)/grainSide, math.Mod(-north, grainSide)/grainSide, side/grainSide, side/256),
		Ramp:          four(land.Shore, 1/(land.Peak-land.Shore), land.HeightScale, 0),
		Mesh:          [4]float32{float32(b.options.Tier.TerrainCells), float32(len(b.TerrainPatches))},
	}
	if imagery.Morphs {
		n.Mesh[2] = 1
	}
	if normals.Morphs {
		n.Mesh[3] = 1
	}
	return n
}

// appendCoats adds the materials that may show on a patch.
func (b *terrainBuilder) appendCoats(land *projection.Terrain, p *terrain.Patch) {
	side := p.Area.Max[0] - p.Area.Min[0]
	if b.options.Mode == Flat {
		side *= 1 << 20 // each pixel then covers the whole picture, and shows its mean colour
	}
	for i := range land.Look.Materials {
		m := &land.Look.Materials[i]
		if p.Survey.Materials&(1<<m.Slot) == 0 && !paint.MayCover(m.Rule, float64(p.Low), float64(p.High)) {
			continue
		}
		mean, tint, edges := b.view.Art.Pictures[land.Pictures[m.Slot]].Gist().Mean, paint.Tint(*m), paint.EdgesOf(m.Rule)
		b.TerrainCoats = append(b.TerrainCoats, TerrainCoat{
			Place: four(math.Mod(p.Area.Min[0]/m.Size, 1), math.Mod(-p.Area.Max[1]/m.Size, 1), side/m.Size, float64(m.Slot)),
			Tint:  four(tint[0], tint[1], tint[2], 255/max(float64(mean.R)+float64(mean.G)+float64(mean.B), 1)),
			Scale: four(edges.Scale[0], edges.Scale[1], edges.Scale[2], edges.Scale[3]),
			Bias:  four(edges.Bias[0], edges.Bias[1], edges.Bias[2], edges.Bias[3]),
		})
	}
}
