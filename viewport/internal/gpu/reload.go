package gpu

import (
	"maps"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// UseShaders compiles every program with some files in place of the embedded
// ones. After an error the programs are as they were.
func (d *Device) UseShaders(own map[string]string) error {
	other := &Device{linked: map[programSpec]*program{}, own: own}
	defer other.deletePrograms()
	if err := other.link(0, withPalettes); err != nil {
		return err
	}
	if err := other.PrepareLight(); err != nil {
		return err
	}
	d.linked, other.linked = other.linked, d.linked
	d.casters, other.casters = other.casters, d.casters
	d.shaders, other.shaders = other.shaders, d.shaders
	d.programs = other.programs
	d.featured = nil
	d.lightErr = nil
	d.err = nil
	d.own = own
	return nil
}

func (d *Device) deletePrograms() {
	for _, p := range slices.Concat(slices.Collect(maps.Values(d.linked)), d.casters[:], d.shaders[:]) {
		if p != nil {
			gl.DeleteProgram(p.id)
		}
	}
}
