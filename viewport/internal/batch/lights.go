package batch

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
)

// lightBuilder adds the sky, the lighting pass and the shadow maps.
type lightBuilder struct {
	*frame
	entities *entityBuilder
	lamps    []gatheredLamp
	casters  casterBuilder
}

// Tier says how much work a frame may take.
type Tier struct {
	// Lamps is the most lights in a view, and Casters the most of them with shadows.
	Lamps, Casters int
	// LampMap and SunMap are the sides of the shadow maps.
	LampMap, SunMap int
	// Fine softens shadows and filters materials. Without it only brushes and props
	// cast shadows, so that what walks about does not have the maps drawn again.
	Fine bool
	// Portals is the most views through portals in a frame, and PortalDepth how many may be in a row.
	Portals, PortalDepth int
	// TerrainCells is how many the mesh of a patch of terrain has each way.
	TerrainCells int
}

// Lamp is a light as light.frag reads it.
type Lamp struct {
	Pos   [3]float32
	Reach float32 // one over its radius
	Color [3]float32
	// Map is its slot in the shadow maps, or -1, plus a fraction that is a half more than its bend.
	Map float32
}

// Light is what lights a whole frame. Colours are squared, as light.frag adds them.
type Light struct {
	On                  bool
	Ambient, Sun, ToSun [3]float32
	// SunMap takes a position to its place in the sun's shadow map, whose texels are
	// SunTexel units wide. That is zero when there is none.
	SunMap   mgl64.Mat4
	SunTexel float32
	Fog      [4]float32
	// Horizon and Zenith are the colours of the sky, as shown.
	Horizon, Zenith [4]float32
}

// lampPower makes a lamp of intensity 1 show a material in full at a third of its radius.
const lampPower = 2.2

func squared(c document.Color, power float32) [3]float32 {
	f := floats(c)
	return [3]float32{f[0] * f[0] * power, f[1] * f[1] * power, f[2] * f[2] * power}
}

// daylight works out the light that no entity gives.
func (b *lightBuilder) daylight() {
	v, l := &b.view, &b.view.Lighting
	b.Light = Light{On: b.options.Mode == Lit, Ambient: squared(l.Ambient, 1), ToSun: narrow(l.ToSun())}
	b.Light.Sun = squared(l.SunColor, float32(l.SunIntensity()))
	ambient, sun := floats(l.Ambient), floats(l.SunColor)
	for i, blue := range [3]float32{0.62, 0.95, 1.4} {
		b.Light.Horizon[i], b.Light.Zenith[i] = min(ambient[i]*(0.6+0.35*blue)+0.42*sun[i], 1), min(ambient[i]*blue, 1)
	}
	if v.Background.A != 0 {
		b.Light.Zenith = floats(v.Background)
		for i, own := range b.Light.Zenith[:3] {
			b.Light.Horizon[i] = own + (1-own)*0.3*sun[i]
		}
	}
	if l.FogDistance > 0 && v.Perspective && (b.Light.On || v.Outdoors) {
		b.Light.Fog, b.Light.Horizon = floats(l.FogColor), floats(l.FogColor)
		b.Light.Fog[3] = float32(1 / max(l.FogDistance, 1))
	}
}

// backdrop fills the view with the sky.
func (b *lightBuilder) backdrop() {
	v := &b.view
	const ahead = 256 // beyond any near plane
	unit := 1.01 / v.PixelsPerUnitAt(ahead)
	right, up := v.Right.Mul(float64(v.Camera.Size.X)*unit), v.Up.Mul(float64(v.Camera.Size.Y)*unit)
	corner := v.Forward.Mul(ahead).Sub(right.Add(up).Mul(0.5))
	b.single(Draw{Kind: Backdrop, Color: b.Light.Horizon, Depth: Test, Opaque: true, Translucent: true}, Quad{
		Corner: narrow(corner), U: narrow(right), V: narrow(up),
	})
}

// A view is lit in cells of about cellSide pixels, each by the lamps that reach it.
const cellSide, maxCells = 96, 10

// shade lights all that has been drawn.
func (b *lightBuilder) shade() {
	v := &b.view
	b.sorter.sort(b.entities.lights)
	b.lamps = b.lamps[:0]
	casters := 0
	for _, it := range b.entities.lights[:min(len(b.entities.lights), b.options.Tier.Lamps)] {
		lamp := b.lampOf(it.index)
		if l := &v.Entities.Light[it.index]; l.Shadows && casters < b.options.Tier.Casters {
			if slot := b.lampShadow(it.index, v.Position(it.index), float64(l.Radius)); slot >= 0 {
				lamp.Map += float32(slot + 1)
				lamp.kind = castingLamp
				casters++
			}
		}
		b.lamps = append(b.lamps, lamp)
	}
	slices.SortStableFunc(b.lamps, func(x, y gatheredLamp) int { return int(x.kind - y.kind) })
	b.sunShadow()
	b.terrainShadow()

	size, cells := v.Part.Size(), image.Pt(1, 1)
	if len(b.lamps) > 0 {
		cells = image.Pt(min(size.X/cellSide+1, maxCells), min(size.Y/cellSide+1, maxCells))
	}
	for i := range cells.X * cells.Y {
		corner := func(x, y int) image.Point { return image.Pt(x*size.X/cells.X, y*size.Y/cells.Y) }
		b.shadeCell(image.Rectangle{Min: corner(i%cells.X, i/cells.X), Max: corner(i%cells.X+1, i/cells.X+1)})
	}
}

func (b *lightBuilder) shadeCell(cell image.Rectangle) {
	v, r := &b.view, cell.Add(b.view.Part.Min)
	area := v.Through(document.Vec2{float64(r.Min.X), float64(r.Min.Y)}, document.Vec2{float64(r.Max.X), float64(r.Max.Y)})
	d := Draw{
		Kind: Shade, First: int32(len(b.Lamps)), Opaque: true, Corner: cell.Min, Size: [2]float32{float32(cell.Dx()), float32(cell.Dy())},
	}
	size := v.Part.Size()
	covered := image.Rect(cell.Min.X*occlusionWidth/size.X, cell.Min.Y*occlusionHeight/size.Y, cell.Max.X*occlusionWidth/size.X+1,
		cell.Max.Y*occlusionHeight/size.Y+1).Intersect(allCells)
	for i := range b.lamps {
		l := &b.lamps[i]
		if l.kind == spotLamp && d.Count == MaxCones-1 || l.Color == [3]float32{} ||
			!area.SeesBall(l.center, l.radius) || b.occlusion.hidesBall(v, l.center, l.radius, covered) {
			continue
		}
		b.Lamps, b.Cones = append(b.Lamps, l.Lamp), append(b.Cones, l.cone)
		d.Count++
		d.Spots = d.Spots || l.kind == spotLamp
		if l.kind == castingLamp {
			d.Part++
		}
	}
	b.Draws = append(b.Draws, d)
}
