package gpu

import (
	"image"
	"maps"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"
	"golang.org/x/image/draw"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/terrain/edits"
	"fio-editor/internal/terrain/paint"
	"fio-editor/projection"
)

// terrainLayers is what the terrain layers of one level keep on the GPU.
type terrainLayers struct {
	// looks is addressed by the slots of the layers.
	looks    []terrainLook
	windows  map[edits.Window]*editWindow
	uploader edits.Uploader
}

// editWindow is the picture of an [edits.Window].
type editWindow struct {
	texture uint32
	held    edits.Contents
	used    uint64
}

// terrainLook is the materials and the colour ramp of a layer.
type terrainLook struct {
	materials, ramp uint32
	images          [document.GroundMaterials]*asset.Image
	side            int
	stops           []document.RampStop
}

// A window that no view draws stays for windowLifetime frames, of all views.
const windowLifetime = 32

// expire frees the windows that are no longer drawn.
func (t *terrainLayers) expire(frame uint64) {
	maps.DeleteFunc(t.windows, func(_ edits.Window, w *editWindow) bool {
		if w.used+windowLifetime >= frame {
			return false
		}
		gl.DeleteTextures(1, &w.texture)
		return true
	})
}

func (t *terrainLayers) appendTextures(textures []uint32) []uint32 {
	for _, look := range t.looks {
		textures = append(textures, look.materials, look.ramp)
	}
	for _, w := range t.windows {
		textures = append(textures, w.texture)
	}
	return textures
}

// bindWindow binds the picture of a window, after uploading what has changed in it.
func (t *terrainLayers) bindWindow(window *edits.Window, frame uint64) {
	w := t.windows[*window]
	if w == nil {
		w = &editWindow{texture: newSmoothTexture(editsUnit, gl.TEXTURE_2D_ARRAY)}
		gl.TexImage3D(gl.TEXTURE_2D_ARRAY, 0, gl.RGBA8, edits.WindowSide, edits.WindowSide, edits.WindowLayers, 0, gl.RGBA,
			gl.UNSIGNED_BYTE, nil)
		if t.windows == nil {
			t.windows = map[edits.Window]*editWindow{}
		}
		t.windows[*window] = w
	}
	bind(editsUnit, gl.TEXTURE_2D_ARRAY, w.texture)
	if w.used != frame {
		w.used = frame
		t.uploader.Update(window, &w.held, uploadEdits)
	}
}

func uploadEdits(part image.Rectangle, pixels []uint8) {
	gl.TexSubImage3D(gl.TEXTURE_2D_ARRAY, 0, int32(part.Min.X), int32(part.Min.Y), 0, int32(part.Dx()), int32(part.Dy()),
		edits.WindowLayers, gl.RGBA, gl.UNSIGNED_BYTE, address(pixels))
}

// newSmoothTexture returns a bound texture that is filtered, has no mipmaps, and does not repeat.
func newSmoothTexture(unit, target uint32) uint32 {
	texture := newTexture(unit, target)
	gl.TexParameteri(target, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	gl.TexParameteri(target, gl.TEXTURE_MAG_FILTER, gl.LINEAR)
	gl.TexParameteri(target, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(target, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	return texture
}

// bindLook binds the materials and the ramp of a layer, after uploading what has changed in them.
func (t *terrainLayers) bindLook(tables *projection.Tables, slot int32, software bool) {
	if missing := int(slot) + 1 - len(t.looks); missing > 0 {
		t.looks = append(t.looks, make([]terrainLook, missing)...)
	}
	look, land := &t.looks[slot], &tables.Layers[slot].Land
	look.bindRamp(land.Look.Ramp.Stops)
	var images [document.GroundMaterials]*asset.Image
	for i := range land.Look.Materials {
		at := land.Look.Materials[i].Slot
		images[at] = tables.Art.Pictures[land.Pictures[at]].Image
	}
	bind(materialsUnit, gl.TEXTURE_2D_ARRAY, look.materials)
	if images != look.images {
		look.uploadMaterials(images, software)
	}
}

func (l *terrainLook) bindRamp(stops []document.RampStop) {
	const width = 1024
	if l.ramp == 0 {
		l.ramp = newSmoothTexture(rampUnit, gl.TEXTURE_2D)
	}
	bind(rampUnit, gl.TEXTURE_2D, l.ramp)
	if len(stops) > 0 && !slices.Equal(stops, l.stops) {
		l.stops = stops
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, 2, 0, gl.RGBA, gl.UNSIGNED_BYTE, address(paint.RampPicture(stops, width).Pix))
	}
}

// uploadMaterials scales all pictures to the size of the largest, since they are the layers of one texture.
func (l *terrainLook) uploadMaterials(images [document.GroundMaterials]*asset.Image, software bool) {
	const leastSide, mostSide = 256, 1024
	side := leastSide
	for _, m := range images {
		for m != nil && side < min(max(m.RGBA.Rect.Dx(), m.RGBA.Rect.Dy()), mostSide) {
			side *= 2
		}
	}
	if side != l.side {
		gl.DeleteTextures(1, &l.materials)
		l.materials = newTexture(materialsUnit, gl.TEXTURE_2D_ARRAY)
		l.side = side
		clear(l.images[:])
		gl.TexImage3D(gl.TEXTURE_2D_ARRAY, 0, gl.RGBA8, int32(side), int32(side), document.GroundMaterials, 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
		gl.TexParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MIN_FILTER, minFilter(software))
		gl.TexParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MAG_FILTER, gl.LINEAR)
	}
	scaled := image.NewRGBA(image.Rect(0, 0, side, side))
	for slot, m := range images {
		if m == nil || m == l.images[slot] {
			continue
		}
		scaler := draw.Scaler(draw.NearestNeighbor) // pixel art stays sharp
		if max(m.RGBA.Rect.Dx(), m.RGBA.Rect.Dy()) > side {
			scaler = draw.BiLinear
		}
		scaler.Scale(scaled, scaled.Rect, m.RGBA, m.RGBA.Rect, draw.Src, nil)
		gl.TexSubImage3D(gl.TEXTURE_2D_ARRAY, 0, 0, 0, int32(slot), int32(side), int32(side), 1, gl.RGBA, gl.UNSIGNED_BYTE, address(scaled.Pix))
	}
	gl.GenerateMipmap(gl.TEXTURE_2D_ARRAY)
	l.images = images
}

// minFilter reads one mipmap and not two on a software renderer, which feels the second.
func minFilter(software bool) int32 {
	if software {
		return gl.LINEAR_MIPMAP_NEAREST
	}
	return gl.LINEAR_MIPMAP_LINEAR
}
