package fgd

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fio-editor/document"
)

const (
	maxBaseDepth = 64
	// maxParts bounds the fields, flags, inputs and outputs that all classes
	// inherit, which can grow as the square of a file's size.
	maxParts = 1 << 20
)

func (r *reader) classes() (classes []*document.Class, err error) {
	for _, d := range r.declarations {
		if err := r.inherit(d, 0); err != nil {
			return nil, err
		}
		if c := &d.class; !d.isBase {
			c.ID, c.BehavesAs = document.ID{}.Derive("fgd class "+c.Name), BehavesAs(c.Name)
			classes = append(classes, c)
		}
	}
	return classes, nil
}

// inherit gives a class what its bases have. Its own word counts first, then
// that of its first base, and so on; inherited fields stand before its own.
func (r *reader) inherit(d *declaration, depth int) error {
	if d.inherited {
		return nil
	}
	if depth > maxBaseDepth {
		return fmt.Errorf("%s:%d: the class %s is its own base, or its bases nest more than %d deep",
			d.file, d.line, d.class.Name, maxBaseDepth)
	}
	c := &d.class
	var defs fieldSet
	var inputs, outputs []string
	for _, name := range d.bases {
		base := r.byName[strings.ToLower(name)]
		if base == nil {
			r.warnings.Addf(d.file, d.line, "the base class %.40s of %s does not exist", name, c.Name)
			continue
		}
		if err := r.inherit(base, depth+1); err != nil {
			return err
		}
		b := &base.class
		c.Box = cmp.Or(c.Box, b.Box)
		c.Color = cmp.Or(c.Color, b.Color)
		if c.Model == "" && c.Extra == nil { // which holds its model()
			c.Model, c.Extra = b.Model, b.Extra
		}
		inputs, outputs = append(inputs, b.Inputs...), append(outputs, b.Outputs...)
		r.parts += len(b.Inputs) + len(b.Outputs)
		for _, def := range b.Defs {
			r.parts += 1 + len(defs.add(def, false).Flags)
		}
		if r.parts > maxParts {
			return fmt.Errorf("%s:%d: the classes inherit more than %d fields", d.file, d.line, maxParts)
		}
	}
	for _, def := range c.Defs {
		defs.add(def, true)
	}
	c.Defs = defs.list
	c.Inputs = distinct(append(inputs, c.Inputs...))
	c.Outputs = distinct(append(outputs, c.Outputs...))
	d.inherited = true
	return nil
}

// fieldSet lists fields, each name once.
type fieldSet struct {
	list  []document.FieldDef
	index map[string]int
}

// add returns the field that the set then has under def's name. Two lists of
// flags are joined.
func (s *fieldSet) add(def document.FieldDef, overrides bool) document.FieldDef {
	i, listed := s.index[def.Name]
	if !listed {
		if s.index == nil {
			s.index = map[string]int{}
		}
		s.index[def.Name], s.list = len(s.list), append(s.list, def)
		return def
	}
	other := s.list[i]
	if !overrides {
		def, other = other, def
	}
	if def.Default.Kind == document.IntValue && len(other.Flags) > 0 {
		var own int64
		for _, f := range def.Flags {
			own |= f.Bit
		}
		def.Flags = slices.Clone(def.Flags)
		for _, f := range other.Flags {
			if f.Bit&^own != 0 {
				def.Flags, def.Default.Int = append(def.Flags, f), def.Default.Int|other.Default.Int&f.Bit
			}
		}
		slices.SortStableFunc(def.Flags, func(a, b document.Flag) int { return cmp.Compare(a.Bit, b.Bit) })
	}
	s.list[i] = def
	return def
}

func distinct(names []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(names, func(name string) bool {
		was := seen[name]
		seen[name] = true
		return was
	})
}
