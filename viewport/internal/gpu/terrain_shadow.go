package gpu

import (
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"fio-editor/internal/terrain/shadow"
	"fio-editor/viewport/internal/batch"
)

// terrainShadowMacros names the one feature that terrain adds to light.frag.
var terrainShadowMacros = []string{"TERRAIN"}

// setTerrainShadow binds the map of the terrain's shadow, after uploading the rows that have changed.
func (s *ShadowMaps) setTerrainShadow(p *program, cast *batch.TerrainShadow) {
	if cast.Map == nil {
		return
	}
	fresh := s.terrain == 0
	if fresh {
		s.terrain = newSmoothTexture(terrainShadowUnit, gl.TEXTURE_2D_ARRAY)
		gl.TexImage3D(gl.TEXTURE_2D_ARRAY, 0, gl.RG32F, shadow.Side, shadow.Side, shadow.Cascades, 0, gl.RG, gl.FLOAT, nil)
	}
	bind(terrainShadowUnit, gl.TEXTURE_2D_ARRAY, s.terrain)
	for i := range cast.Map.Cascades {
		c := &cast.Map.Cascades[i]
		from, to := c.TakeChanges()
		if fresh {
			from, to = 0, shadow.Side
		}
		if from < to {
			gl.TexSubImage3D(gl.TEXTURE_2D_ARRAY, 0, 0, int32(from), int32(i), shadow.Side, int32(to-from), 1, gl.RG, gl.FLOAT,
				address(c.Texels[from*shadow.Side:]))
		}
	}
	// The numbers are copied, since GL may not be handed memory that holds pointers.
	s.terrainNumbers = cast.Numbers
	gl.Uniform4fv(p.at[uCascades], int32(unsafe.Sizeof(cast.Numbers)/unsafe.Sizeof(cast.Numbers.Axes)), &s.terrainNumbers.Axes[0])
}
