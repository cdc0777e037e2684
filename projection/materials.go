package projection

import (
	"hash/fnv"
	"image/color"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
)

// Gist is what the texels of a picture come to.
type Gist struct {
	// Mean is the colour of what shows, opaque.
	Mean  document.Color
	Alpha asset.AlphaMode
	// Gain brightens a material. It is above 1 for the indexed art of the Quake family,
	// which is painted dark for light of up to twice full strength.
	Gain float32

	of *asset.Image
}

// Gist examines the picture when it is first asked about.
func (p *Picture) Gist() *Gist {
	if p.gist.of != p.Image {
		p.examine()
	}
	return &p.gist
}

func (p *Picture) examine() {
	const usual = 110 // the mean of art that needs no help
	p.gist = gistOf(p.Image)
	if _, named := p.Path.Named(); named && p.Image.Indexed != nil {
		mean := p.gist.Mean
		p.gist.Gain = min(max(usual/float32(max(mean.R, mean.G, mean.B, 1)), 1), 2)
	}
}

func gistOf(m *asset.Image) Gist {
	var sum [4]uint64
	var clear, soft int
	w, h := m.RGBA.Rect.Dx(), m.RGBA.Rect.Dy()
	for y := range h {
		for texel := range slices.Chunk(m.RGBA.Pix[y*m.RGBA.Stride:][:4*w], 4) {
			alpha := uint64(texel[3])
			for i, v := range texel[:3] {
				sum[i] += uint64(v) * alpha
			}
			sum[3] += alpha
			if alpha < 16 {
				clear++
			} else if alpha < 240 {
				soft++
			}
		}
	}
	mean := func(i int) uint8 { return uint8(sum[i] / max(sum[3], 1)) }
	g := Gist{Mean: document.Color{R: mean(0), G: mean(1), B: mean(2), A: 255}, Gain: 1, of: m}
	switch {
	case 4*soft > w*h-clear: // more than the soft edges of holes
		g.Alpha = asset.Blended
	case clear > 0:
		g.Alpha = asset.CutOut
	}
	return g
}

func (a *Art) load(p *Picture) {
	path, fallback := p.Path, a.Pictures[missingPicture].Image
	name, named := p.Path.Named()
	p.Err = nil
	if named {
		path, p.Err = a.source.Material(name, a.libraries)
	}
	if p.Err == nil {
		p.Image, p.Err = a.source.Image(path)
	}
	if p.Err != nil && named {
		fallback = missingMaterial(name)
	}
	if p.Err != nil {
		p.Image = fallback
	}
}

// missingMaterial returns a placeholder with the loud mark in one corner and
// otherwise a colour of its own, so that a map without its WADs can still be read.
func missingMaterial(name string) *asset.Image {
	hash := fnv.New32a()
	hash.Write([]byte(name))
	hue, level := float64(hash.Sum32()%360)/360, 0.5+float64(hash.Sum32()/360%4)/16
	return asset.NewImage(paint(64, func(x, y int) color.NRGBA {
		if x+y < 10 {
			return color.NRGBA{R: 255, B: 255, A: 255}
		}
		channel := func(phase float64) uint8 {
			return uint8(255 * level * (1 + 0.16*math.Cos(2*math.Pi*(hue+phase))) * (1 - 0.1*float64((x/32+y/32)&1)))
		}
		return color.NRGBA{R: channel(0), G: channel(1.0 / 3), B: channel(2.0 / 3), A: 255}
	}))
}

// Finish returns the picture and the colour of a face of some kind.
func (a *Art) Finish(material document.Path, kind document.SurfaceKind, own document.Color) (int32, [4]uint8) {
	usual := [...]document.Color{
		document.PlainSurface:   gray(1, 1),
		document.WaterSurface:   {R: 0x38, G: 0x84, B: 0xc8, A: 0xb4},
		document.GlassSurface:   {R: 0xbf, G: 0xe3, B: 0xf2, A: 0x50},
		document.GlowSurface:    {R: 0xff, G: 0xee, B: 0xb8, A: 0xff},
		document.FogSurface:     {R: 0xc8, G: 0xd0, B: 0xda, A: 0x58},
		document.TriggerSurface: {R: triggerTint.R, G: triggerTint.G, B: triggerTint.B, A: 0x40},
		document.NoDrawSurface:  {R: 0x94, G: 0x84, B: 0xf0, A: 0x34},
		document.SkySurface:     gray(1, 1),
		document.CutOutSurface:  gray(1, 1),
	}[kind%(document.CutOutSurface+1)]
	picture, c := a.picture(material, document.Color{}), usual
	if material != "" && !isTool(kind) {
		c = gray(1, float64(usual.A)/255)
	}
	if own.A != 0 {
		c = own
		if usual.A == 0xff || isTool(kind) {
			c.A = usual.A
		}
	}
	if isTool(kind) || material == "" && (own.A != 0 || kind != document.PlainSurface) {
		picture = SolidPicture
	}
	return picture, [4]uint8{c.R, c.G, c.B, c.A}
}

// isTool reports whether a kind of surface shows only in the editor.
func isTool(k document.SurfaceKind) bool {
	return k == document.TriggerSurface || k == document.NoDrawSurface
}
