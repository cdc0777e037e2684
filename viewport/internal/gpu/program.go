package gpu

import (
	"fmt"
	"path"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"

	"fio-editor/internal/terrain"
	"fio-editor/shaders"
	"fio-editor/viewport/internal/batch"
)

// The texture units. Uploads bind to the unit from which the texture is read.
const (
	pictureUnit = iota
	atlasUnit
	indicesUnit
	palettesUnit
	regionsUnit
	poolUnit
	depthsUnit
	normalsUnit
	shadowsUnit
	sunUnit
	grainUnit
	verticesUnit
	coarsePictureUnit
	coarseNormalsUnit
	rampUnit
	editsUnit
	materialsUnit
	terrainShadowUnit
)

// programSpec lists the files and macros of the program for a kind of draw.
type programSpec struct{ files, macros string }

// A variant is a set of these bits.
const (
	withPalettes = 1 << iota
	withLight
	variants
)

// programSpecOf also reports whether the kind describes its surface, to be lit.
func programSpecOf(k batch.Kind, variant int) (r programSpec, surface bool) {
	r = [batch.KindCount]programSpec{
		batch.Tiles:          {"quad.vert look.frag", "LOOKS ATLAS"},
		batch.LookPages:      {"quad.vert page.frag", "PAGES ATLAS"},
		batch.ColorPages:     {"quad.vert page.frag", "PAGES"},
		batch.Picture:        {"quad.vert picture.frag", ""},
		batch.Text:           {"quad.vert picture.frag", ""},
		batch.Portal:         {"quad.vert portal.frag", ""},
		batch.Backdrop:       {"quad.vert sky.frag", "SKY"},
		batch.Sprites:        {"sprite.vert look.frag", "ATLAS"},
		batch.Icons:          {"sprite.vert look.frag", "ATLAS SMOOTH"},
		batch.Lines:          {"point.vert line.geom color.frag", "LINE"},
		batch.Triangles:      {"point.vert color.frag", ""},
		batch.Faces:          {"face.vert face.frag", ""},
		batch.CutOutFaces:    {"face.vert face.frag", "HOLES"},
		batch.PlainFaces:     {"face.vert face.frag", "PLAIN"},
		batch.Water:          {"face.vert face.frag", "HOLES WATER"},
		batch.Clouds:         {"face.vert sky.frag", "SKY CLOUDS"},
		batch.Sky:            {"face.vert sky.frag", "SKY"},
		batch.Fills:          {"point.vert color.frag", "BRUSH"},
		batch.Edges:          {"point.vert line.geom color.frag", "BRUSH LINE"},
		batch.ThinEdges:      {"point.vert color.frag", "BRUSH"},
		batch.Models:         {"face.vert face.frag", "MODEL"},
		batch.CutOutModels:   {"face.vert face.frag", "MODEL HOLES"},
		batch.Terrain:        {"ground.vert ground.frag", ""},
		batch.TerrainImagery: {"ground.vert ground.frag", "PICTURED"},
		batch.ThinLines:      {"point.vert color.frag", ""},
	}[k]
	if variant&withPalettes != 0 && (k == batch.Tiles || k == batch.LookPages || k == batch.Sprites) {
		r.macros += " PALETTES"
	}
	surface = variant&withLight != 0 && !strings.HasPrefix(r.files, "point.") && k != batch.Icons && k != batch.Backdrop
	if surface {
		r.macros += " LIT"
	}
	return r, surface
}

// casterSpecs has the programs that draw into shadow maps.
var casterSpecs = [batch.KindCount]programSpec{
	batch.Tiles:        {"quad.vert shadow.frag", "LOOKS ATLAS"},
	batch.Faces:        {"face.vert shadow.frag", ""},
	batch.CutOutFaces:  {"face.vert shadow.frag", "HOLES"},
	batch.Models:       {"face.vert shadow.frag", "MODEL"},
	batch.CutOutModels: {"face.vert shadow.frag", "MODEL HOLES"},
}

// link compiles the programs of all kinds in some variants.
func (d *Device) link(variants ...int) error {
	for _, variant := range variants {
		for kind := range batch.Shade {
			if err := d.linkOne(kind, variant); err != nil {
				return err
			}
		}
	}
	return nil
}

func (d *Device) linkOne(kind batch.Kind, variant int) error {
	r, surface := programSpecOf(kind, variant)
	if d.linked[r] == nil {
		p, err := newProgram(d.own, r)
		if err != nil {
			return err
		}
		p.surface, d.linked[r] = surface, p
	}
	d.programs[kind][variant] = d.linked[r]
	return nil
}

// PrepareLight compiles the programs of lit passes, the first time that it is called.
func (d *Device) PrepareLight() error {
	if d.shaders[0] == nil && d.lightErr == nil {
		d.lightErr = d.link(withLight, withLight|withPalettes)
		add := func(p **program, r programSpec) {
			if d.lightErr == nil {
				*p, d.lightErr = newProgram(d.own, r)
			}
		}
		for i := range d.shaders {
			add(&d.shaders[i], programSpec{
				"screen.vert light.frag", [2]string{"", "SOFT"}[i&1] + [2]string{"", " CASTERS"}[i>>1&1] +
					[3]string{"", " LAMPS", " LAMPS SPOTS"}[i>>2],
			})
		}
		for kind, spec := range casterSpecs {
			if spec.files != "" {
				add(&d.casters[kind], spec)
			}
		}
	}
	return d.lightErr
}

// program returns that of a draw, which it compiles when it is first needed: a level uses
// few of them. It returns nil if the driver refuses it, and [Device.Err] then says why.
func (d *Device) program(p *Pass, draw *batch.Draw, surfaces bool) *program {
	if draw.Kind == batch.Shade {
		plain := d.shaders[number(p.Tier.Fine)|number(draw.Part > 0)<<1|(number(draw.Count > draw.Part)+number(draw.Spots))<<2]
		return d.withFeatures(plain, number(p.List.TerrainShadow.Map != nil), terrainShadowMacros)
	}
	variant := int(withPalettes*number(p.Level.recolors) | withLight*number(surfaces))
	if d.programs[draw.Kind][variant] == nil && !d.refused[draw.Kind][variant] {
		if err := d.linkOne(draw.Kind, variant); err != nil {
			d.refused[draw.Kind][variant] = true
			d.err = err
		}
	}
	if draw.Kind == batch.Terrain || draw.Kind == batch.TerrainImagery {
		return d.withFeatures(d.programs[draw.Kind][variant], draw.Part, batch.TerrainMacros)
	}
	return d.programs[draw.Kind][variant]
}

// Err says why some kind of thing is not drawn, or returns nil.
func (d *Device) Err() error { return d.err }

// uniform names one of uniformNames.
type uniform uint8

const (
	uProjection uniform = iota
	uOffset
	uTint
	uColor
	uCutoff
	uSide
	uWidth
	uPull
	uViewport
	uFlat
	uPerspective
	uNear
	uPictureSize
	uGlow
	uTime
	uZenith
	uCorner
	uRight
	uDown
	uAhead
	uForward
	uSight
	uAmbient
	uSun
	uToSun
	uSunMap
	uSunTexel
	uLampTexel
	uFog
	uLamps
	uCones
	uCount
	uCasters
	uWhole
	uStands
	uLand
	uCoats
	uCascades
	uniformCount
)

const uniformNames = `uProjection uOffset uTint uColor uCutoff uSide uWidth uPull uViewport uFlat uPerspective uNear
	uPictureSize uGlow uTime uZenith uCorner uRight uDown uAhead uForward uSight uAmbient uSun uToSun uSunMap
	uSunTexel uLampTexel uFog uLamps uCones uCount uCasters uWhole uStands uLand uCoats uCascades`

// program is a linked program and its uniforms. GL ignores those that it lacks.
type program struct {
	id      uint32
	spec    programSpec
	at      [uniformCount]int32
	surface bool
	// pass is the last one whose own uniforms it was given.
	pass uint64
}

func (p *program) set3(u uniform, v [3]float32) { gl.Uniform3f(p.at[u], v[0], v[1], v[2]) }
func (p *program) set4(u uniform, v [4]float32) { gl.Uniform4f(p.at[u], v[0], v[1], v[2], v[3]) }

func newProgram(own map[string]string, r programSpec) (*program, error) {
	p := &program{id: gl.CreateProgram(), spec: r}
	macros := append(strings.Fields(r.macros), "TERRAIN_COLOR "+terrain.ColorGLSL())
	for name := range strings.FieldsSeq(r.files) {
		shader, err := compile(own, name, macros)
		if err != nil {
			return nil, err
		}
		gl.AttachShader(p.id, shader)
		gl.DeleteShader(shader)
	}
	gl.LinkProgram(p.id)
	if err := check(p.id, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog); err != nil {
		return nil, fmt.Errorf("%s: %w", r.files, err)
	}
	find := func(name string) int32 { return gl.GetUniformLocation(p.id, gl.Str(name+"\x00")) }
	for i, name := range strings.Fields(uniformNames) {
		p.at[i] = find(name)
	}
	gl.UseProgram(p.id)
	for unit, name := range [...]string{
		pictureUnit: "uPicture", atlasUnit: "uAtlas", indicesUnit: "uIndices",
		palettesUnit: "uPalettes", regionsUnit: "uRegions", poolUnit: "uPool",
		depthsUnit: "uDepths", normalsUnit: "uNormals", shadowsUnit: "uShadows", sunUnit: "uSunShadow", grainUnit: "uGrain",
		verticesUnit: "uVertices", coarsePictureUnit: "uCoarsePicture", coarseNormalsUnit: "uCoarseNormals", rampUnit: "uRamp",
		editsUnit: "uEdits", materialsUnit: "uMaterials", terrainShadowUnit: "uTerrainShadow",
	} {
		gl.Uniform1i(find(name), int32(unit))
	}
	return p, nil
}

func compile(own map[string]string, name string, macros []string) (uint32, error) {
	source, err := shaders.Source(own, name, macros...)
	if err != nil {
		return 0, err
	}
	stages := map[string]uint32{".vert": gl.VERTEX_SHADER, ".geom": gl.GEOMETRY_SHADER, ".frag": gl.FRAGMENT_SHADER}
	shader := gl.CreateShader(stages[path.Ext(name)])
	text, free := gl.Strs(source + "\x00")
	defer free()
	gl.ShaderSource(shader, 1, text, nil)
	gl.CompileShader(shader)
	if err := check(shader, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog); err != nil {
		return 0, fmt.Errorf("%s: %w", name, err)
	}
	return shader, nil
}

// check returns the log of a shader or program whose status is a failure.
func check(id, status uint32, get func(uint32, uint32, *int32), log func(uint32, int32, *int32, *uint8)) error {
	var ok, length int32
	get(id, status, &ok)
	if ok == gl.TRUE {
		return nil
	}
	text := make([]uint8, 4096)
	log(id, int32(len(text)), &length, &text[0])
	return fmt.Errorf("the graphics driver refused the shader: %s", text[:length])
}
