package gpu

import (
	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/viewport/internal/batch"
)

// ShadowMaps is the maps that a [batch.Shadows] keeps track of. The zero
// ShadowMaps has none yet.
type ShadowMaps struct {
	framebuffer, lamps, sun uint32
	tier                    batch.Tier
	// terrain is made when terrain first casts a shadow.
	terrain        uint32
	terrainNumbers batch.TerrainShadowNumbers
}

// Delete frees the maps.
func (s *ShadowMaps) Delete() {
	old := *s
	gl.DeleteFramebuffers(1, &old.framebuffer)
	gl.DeleteTextures(1, &old.lamps)
	gl.DeleteTextures(1, &old.sun)
	gl.DeleteTextures(1, &old.terrain)
	*s = ShadowMaps{}
}

func newShadowMap(unit uint32, side, layers int) uint32 {
	texture := newTexture(unit, gl.TEXTURE_2D_ARRAY)
	gl.TexImage3D(gl.TEXTURE_2D_ARRAY, 0, gl.DEPTH_COMPONENT24, int32(side), int32(side), int32(layers), 0, gl.DEPTH_COMPONENT,
		gl.UNSIGNED_INT, nil)
	for _, p := range [...][2]int32{
		{gl.TEXTURE_MIN_FILTER, gl.LINEAR}, {gl.TEXTURE_MAG_FILTER, gl.LINEAR},
		{gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE}, {gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE},
		{gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE}, {gl.TEXTURE_COMPARE_FUNC, gl.LEQUAL},
	} {
		gl.TexParameteri(gl.TEXTURE_2D_ARRAY, uint32(p[0]), p[1])
	}
	return texture
}

func (s *ShadowMaps) prepare(tier batch.Tier) {
	if s.tier == tier {
		return
	}
	s.Delete()
	*s = ShadowMaps{
		framebuffer: generate(gl.GenFramebuffers), tier: tier,
		lamps: newShadowMap(shadowsUnit, tier.LampMap, 6*tier.Slots()), sun: newShadowMap(sunUnit, tier.SunMap, 1),
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, s.framebuffer)
	gl.DrawBuffer(gl.NONE)
	gl.ReadBuffer(gl.NONE)
}

// DrawShadows draws the shadow maps that a lit pass finds stale. It comes before the
// passes of its portals, which may use them.
func (d *Device) DrawShadows(p *Pass) (vertices int) {
	p.Shadows.prepare(p.Tier)
	if len(p.List.ShadowPasses) == 0 {
		return 0
	}
	vertices = p.Level.syncBrushes()
	p.Level.syncArt()
	stream(d.quads, p.List.Quads)
	stream(d.indices, p.List.Indices)
	stream(d.poses, p.List.Poses)
	gl.BindFramebuffer(gl.FRAMEBUFFER, p.Shadows.framebuffer)
	setSides(&batch.Draw{})
	for _, pass := range p.List.ShadowPasses {
		texture, side := p.Shadows.lamps, int32(p.Tier.LampMap)
		if pass.Sun {
			texture, side = p.Shadows.sun, int32(p.Tier.SunMap)
		}
		gl.FramebufferTextureLayer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, texture, 0, pass.Layer)
		gl.Viewport(0, 0, side, side)
		setDepth(batch.Write, 0)
		gl.Clear(gl.DEPTH_BUFFER_BIT)
		enable(gl.DEPTH_CLAMP, pass.Sun)
		for i := pass.First; i < pass.End; i++ {
			draw := &p.List.ShadowDraws[i]
			program := d.casters[draw.Kind]
			gl.UseProgram(program.id)
			d.setMatrix(program.at[uProjection], pass.Matrix)
			program.set3(uOffset, draw.Offset)
			program.set4(uColor, draw.Color)
			gl.Uniform1i(program.at[uSide], int32(p.Level.atlas.Side))
			setDepth(batch.Write, draw.Bias)
			if draw.Kind == batch.CutOutFaces || draw.Kind == batch.CutOutModels {
				d.bindTextures(p, program, draw)
			}
			d.submit(p.Level, draw)
		}
	}
	return vertices
}

func (d *Device) setMatrix(location int32, m mgl64.Mat4) {
	for i, value := range m {
		d.matrix[i] = float32(value)
	}
	gl.UniformMatrix4fv(location, 1, false, &d.matrix[0])
}

// startShading turns from the surfaces to the picture that is made of them.
func startShading(p *Pass) {
	gl.BindFramebuffer(gl.FRAMEBUFFER, p.Target.final.id)
	for i, unit := range [3]uint32{pictureUnit, depthsUnit, normalsUnit} {
		bind(unit, gl.TEXTURE_2D, p.Target.surfaces.textures[i])
	}
	bind(shadowsUnit, gl.TEXTURE_2D_ARRAY, p.Shadows.lamps)
	bind(sunUnit, gl.TEXTURE_2D_ARRAY, p.Shadows.sun)
}

func (d *Device) setLight(p *Pass, program *program, lens *lens) {
	light := &p.List.Light
	for i, column := range lens.sight() {
		*(*[3]float32)(d.matrix[3*i:]) = narrow(column)
	}
	gl.UniformMatrix3fv(program.at[uSight], 1, false, &d.matrix[0])
	d.setMatrix(program.at[uSunMap], light.SunMap)
	p.Shadows.setTerrainShadow(program, &p.List.TerrainShadow)
	program.set3(uAmbient, light.Ambient)
	program.set4(uFog, light.Fog)
	gl.Uniform1f(program.at[uSunTexel], light.SunTexel)
	gl.Uniform1f(program.at[uLampTexel], 2/float32(p.Tier.LampMap))
}

func (d *Device) shade(p *program, draw *batch.Draw, list *batch.List) {
	if draw.Count > 0 {
		gl.Uniform4fv(p.at[uLamps], 2*draw.Count, &list.Lamps[draw.First].Pos[0])
		gl.Uniform4fv(p.at[uCones], min(draw.Count, batch.MaxCones), &list.Cones[draw.First][0])
	}
	gl.Uniform1i(p.at[uCount], draw.Count)
	gl.Uniform1i(p.at[uCasters], draw.Part)
	gl.Enable(gl.SCISSOR_TEST)
	gl.Scissor(int32(draw.Corner.X), int32(draw.Corner.Y), int32(draw.Size[0]), int32(draw.Size[1]))
	gl.BindVertexArray(d.emptyArray)
	gl.DrawArrays(gl.TRIANGLES, 0, 3)
	gl.Disable(gl.SCISSOR_TEST)
}

func narrow(v document.Vec3) [3]float32 {
	return [3]float32{float32(v[0]), float32(v[1]), float32(v[2])}
}
