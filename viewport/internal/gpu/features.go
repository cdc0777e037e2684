package gpu

// featureSet names a program with more macros.
type featureSet struct {
	plain *program
	bits  int32
}

// withFeatures returns a program with those of some macros that have their bit set. As with
// [Device.program], it is compiled when it is first needed, and is nil if the driver refuses it.
func (d *Device) withFeatures(plain *program, bits int32, macros []string) *program {
	if plain == nil || bits == 0 {
		return plain
	}
	p, tried := d.featured[featureSet{plain, bits}]
	if tried {
		return p
	}
	spec := plain.spec
	for bit, macro := range macros {
		if bits&(1<<bit) != 0 {
			spec.macros += " " + macro
		}
	}
	p, err := newProgram(d.own, spec)
	if err != nil {
		d.err = err
	} else {
		p.surface, d.linked[spec] = plain.surface, p
	}
	if d.featured == nil {
		d.featured = map[featureSet]*program{}
	}
	d.featured[featureSet{plain, bits}] = p
	return p
}
