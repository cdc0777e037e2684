package gpu

import (
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"

	"fio-editor/document"
	"fio-editor/projection"
	"fio-editor/viewport/internal/batch"
	"fio-editor/viewport/internal/scene"
)

// Pass is one list to be drawn into a target.
type Pass struct {
	Level  *Level
	Target *Target
	List   *batch.List
	// View's Part is the pixels that the target takes.
	View       *scene.View
	Background document.Color // opaque, or wholly clear
	Tier       batch.Tier
	Shadows    *ShadowMaps
	// Windows holds the views through the list's portals.
	Windows []*Target
	Keeping Keeping
	// Over adds to the target's picture, by depth, and clears nothing.
	Over bool
}

// Run draws a pass, and returns how many pages and brush vertices it uploaded.
func (d *Device) Run(p *Pass) (pages, vertices int) {
	d.frame++
	d.textures.keep(p.List.Draws, d.frame)
	d.textures.expire(d.frame)
	p.Level.syncArt()
	vertices = p.Level.syncBrushes()
	slack := poolSlack
	if p.Background.A == 0 { // only exported pictures are clear, and no later frame wants their pages
		slack = 1
	}
	pages = p.Level.pool.place(p.Level.tables, p.List, d.frame, slack, d.MaxSide)
	surfaces := p.List.Light.On
	p.Target.bind(p.View.Part.Size(), surfaces)
	done := 0
	if !p.Over {
		done = d.planReuse(p)
	}
	stream(d.quads, p.List.Quads)
	stream(d.points, p.List.Points)
	stream(d.indices, p.List.Indices)
	stream(d.sprites, p.List.Sprites)
	stream(d.poses, p.List.Poses)

	setDepth(batch.Write, 0)
	gl.ClearColor(float32(p.Background.R)/255, float32(p.Background.G)/255, float32(p.Background.B)/255, float32(p.Background.A)/255)
	enable(gl.DEPTH_CLAMP, !p.View.Perspective && p.View.Exit == projection.None)

	if p.Over {
		d.draw(p, p.List.Draws)
		return pages, vertices
	}
	if done > 0 {
		d.reuse(p)
	}
	rest := p.List.Draws[done:]
	if done == 0 {
		gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
	} else if slices.ContainsFunc(rest, func(draw batch.Draw) bool { return draw.Depth != batch.Ignore || draw.Whole }) {
		setDepth(batch.Write, 0)
		gl.Clear(gl.DEPTH_BUFFER_BIT)
	}
	if surfaces {
		clear(d.matrix[:])
		gl.ClearBufferfv(gl.COLOR, 2, &d.matrix[0])
	}
	d.draw(p, rest)
	return pages, vertices
}

// draw makes some calls of a pass. If it is lit, they are all of them.
func (d *Device) draw(p *Pass, draws []batch.Draw) {
	lens, surfaces := newLens(p.View), p.List.Light.On
	for i := range draws {
		draw := &draws[i]
		if surfaces && draw.Kind == batch.Shade {
			startShading(p)
			surfaces = false
		}
		program := d.program(p, draw, surfaces)
		if program == nil {
			continue
		}
		setDepth(draw.Depth, draw.Bias)
		setBlend(draw)
		setSides(draw)
		if surfaces {
			setSurface(program.surface && !draw.Translucent && draw.Depth != batch.Prime && draw.Blend == document.BlendNormal)
		}
		d.use(p, program, &lens, draw)
		d.bindTextures(p, program, draw)
		switch {
		case draw.Kind == batch.Shade:
			d.shade(program, draw, p.List)
		case draw.Kind >= batch.Terrain:
			d.drawTerrain(p, program, draw)
		case draw.Whole:
			p.Target.readingDepth(func() { d.submit(p.Level, draw) })
		default:
			d.submit(p.Level, draw)
		}
	}
}

// setSurface says whether a draw writes what is needed to light it, which is never blended.
func setSurface(writes bool) {
	for buffer := uint32(1); buffer <= 2; buffer++ {
		gl.ColorMaski(buffer, writes, writes, writes, writes)
		gl.Disablei(gl.BLEND, buffer)
	}
}

func setSides(d *batch.Draw) {
	enable(gl.CULL_FACE, d.OneSided)
	gl.FrontFace([2]uint32{gl.CW, gl.CCW}[number(d.Mirrored)]) // the lens is a mirror too
	gl.PolygonMode(gl.FRONT_AND_BACK, [2]uint32{gl.FILL, gl.LINE}[number(d.Wire)])
}

func enable(capability uint32, on bool) {
	if on {
		gl.Enable(capability)
	} else {
		gl.Disable(capability)
	}
}

func setDepth(use batch.Depth, bias float32) {
	enable(gl.DEPTH_TEST, use != batch.Ignore)
	gl.DepthMask(use != batch.Test)
	colors := use != batch.Prime
	gl.ColorMask(colors, colors, colors, colors)
	if use == batch.Once {
		gl.DepthRange(0, 0)
		gl.DepthFunc(gl.LESS)
	} else {
		gl.DepthRange(0, 1)
		gl.DepthFunc(gl.LEQUAL)
	}
	// One step of bias outweighs the rounding of corners to subpixels, and of depth itself.
	enable(gl.POLYGON_OFFSET_FILL, bias != 0)
	gl.PolygonOffset(-bias/16, -bias*8)
}

func setBlend(d *batch.Draw) {
	enable(gl.BLEND, !d.Opaque)
	source, destination := uint32(gl.ONE), uint32(gl.ONE_MINUS_SRC_ALPHA)
	switch d.Blend {
	case document.BlendAdd:
		destination = gl.ONE
	case document.BlendMultiply:
		source = gl.DST_COLOR
	case document.BlendScreen:
		destination = gl.ONE_MINUS_SRC_COLOR
	}
	gl.BlendFuncSeparate(source, destination, gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
}

func number(b bool) int32 {
	if b {
		return 1
	}
	return 0
}

// use selects a draw's program and sets its uniforms.
func (d *Device) use(pass *Pass, p *program, lens *lens, draw *batch.Draw) {
	gl.UseProgram(p.id)
	if v := pass.View; p.pass != d.frame {
		p.pass = d.frame
		d.setMatrix(p.at[uProjection], lens.matrix)
		forward := narrow(v.Forward)
		p.set3(uForward, forward)
		p.set4(uAhead, [4]float32{forward[0], forward[1], forward[2], float32(number(v.Perspective))})
		p.set3(uSun, pass.List.Light.Sun)
		p.set3(uToSun, pass.List.Light.ToSun)
		if draw.Kind == batch.Shade {
			d.setLight(pass, p, lens)
		}
		p.set4(uZenith, pass.List.Light.Zenith)
		gl.Uniform1i(p.at[uSide], int32(pass.Level.atlas.Side))
		gl.Uniform2f(p.at[uViewport], float32(v.Part.Dx()), float32(v.Part.Dy()))
		gl.Uniform1i(p.at[uFlat], number(v.Flat))
		gl.Uniform1i(p.at[uPerspective], number(v.Perspective))
		gl.Uniform1f(p.at[uNear], float32(lens.near))
		gl.Uniform1f(p.at[uTime], float32(v.Ticks()%(3600*document.TicksPerSecond))/document.TicksPerSecond)
	}
	p.set3(uOffset, draw.Offset)
	p.set4(uTint, draw.Tint)
	p.set4(uColor, draw.Color)
	p.set3(uRight, draw.Right)
	p.set3(uDown, draw.Down)
	gl.Uniform1f(p.at[uCutoff], draw.Cutoff)
	gl.Uniform1f(p.at[uWidth], draw.Width)
	gl.Uniform1i(p.at[uGlow], number(draw.Glow))
	gl.Uniform1i(p.at[uWhole], number(draw.Whole))
	gl.Uniform1i(p.at[uStands], number(draw.Stands))
	x, y, z, factor := lens.pull(draw.Pull)
	gl.Uniform4f(p.at[uPull], x, y, z, factor)
}

func (d *Device) bindTextures(pass *Pass, p *program, draw *batch.Draw) {
	switch draw.Kind {
	case batch.Picture, batch.Faces, batch.CutOutFaces, batch.Water, batch.Clouds, batch.Models, batch.CutOutModels:
		size := pass.Level.bindPicture(draw.Picture, !pass.Tier.Fine && draw.Kind != batch.Picture).Size()
		gl.Uniform2f(p.at[uPictureSize], float32(size[0]), float32(size[1]))
		setRepeat(draw.Repeat)
	case batch.Text:
		d.textures.bindText(draw.Text, draw.Sharp, d.frame)
		setRepeat(draw.Repeat)
	case batch.Portal:
		if draw.Glow {
			bind(pictureUnit, gl.TEXTURE_2D, pass.Windows[draw.Picture].final.textures[0])
		} else {
			pass.Level.bindPicture(projection.SolidPicture, false)
		}
		gl.Uniform2f(p.at[uPictureSize], draw.Size[0], draw.Size[1])
		gl.Uniform2i(p.at[uCorner], int32(draw.Corner.X), int32(draw.Corner.Y))
	}
}

func (d *Device) submit(l *Level, draw *batch.Draw) {
	mode := uint32(gl.TRIANGLES)
	if draw.Kind == batch.Lines || draw.Kind == batch.ThinLines || draw.Kind == batch.Edges || draw.Kind == batch.ThinEdges {
		mode = gl.LINES
	}
	switch kind := draw.Kind; {
	case kind >= batch.Models:
		d.drawModel(l, draw)
	case kind >= batch.Faces:
		gl.BindVertexArray(l.brushArray)
		gl.DrawElementsWithOffset(mode, draw.Count, gl.UNSIGNED_INT, 4*uintptr(draw.First))
	case kind >= batch.Lines:
		gl.BindVertexArray(d.pointArray)
		gl.DrawArrays(mode, draw.First, draw.Count)
	case kind >= batch.Sprites:
		d.bindSprites(draw.First)
		gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, draw.Count)
	default:
		d.bindQuads(draw.First)
		gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, draw.Count)
	}
}
