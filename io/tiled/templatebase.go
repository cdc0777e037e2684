package tiled

import (
	"slices"
	"strings"

	"fio-editor/document"
)

// templateBase is what an object need not state: the values of its template, or the usual ones.
type templateBase struct {
	object
	file document.Path
	// tileset is the file that has the template's tile, and tile that tile's number there.
	tileset document.Path
	tile    int
}

// baseOf reads the template that an object was made from, as it is now.
func (w *writer) baseOf(extras document.Extras) templateBase {
	if w.embed {
		return templateBase{object: plainObject()}
	}
	file := document.Path(kept(extras, templateKey))
	base, known := w.bases[file]
	if !known {
		base = w.readBase(file)
		w.bases[file] = base
	}
	if restates(extras, unreadTemplate) {
		return templateBase{object: plainObject(), file: file}
	}
	return base
}

// readBase gives the usual values for a file that cannot be read, so that an object states all its own.
func (w *writer) readBase(file document.Path) templateBase {
	base := templateBase{object: plainObject(), file: file}
	if file == "" {
		return base
	}
	var r reader
	root, err := r.log.Read(file.File(), "template")
	if err != nil || root.Child("object") == nil {
		return base
	}
	if w.byNumber == nil {
		w.byNumber = make(targets, len(w.objects))
		for id, number := range w.objects {
			w.byNumber[number] = id
		}
	}
	base.override(root.Child("object"), w.byNumber)
	if r.log.Err() != nil {
		return templateBase{object: plainObject(), file: file}
	}
	for _, e := range root.Children("tileset") {
		if tile := int(base.gid&^flipBits) - firstGID(e); tile >= 0 {
			base.tileset, base.tile = r.files.find(e, "source"), tile
		}
	}
	return base
}

// restates reports whether an object was read stating something that it need not.
func restates(extras document.Extras, what string) bool {
	return slices.ContainsFunc(extras, func(x document.Extra) bool { return x.Value == what && x.Key == prefix+"override" })
}

func restatesSize(extras document.Extras) bool {
	return restates(extras, "width") || restates(extras, "height")
}

func (b templateBase) shows(t mapTile) bool {
	return b.tileset != "" && b.tileset == t.sheet.source && b.tile == t.number && b.gid&flipBits == t.flips()
}

// overrides returns the fields that o must state.
func (b templateBase) overrides(o object) document.Fields {
	if len(b.fields) == 0 {
		return o.fields
	}
	var named document.Fields
	for _, x := range o.extra {
		if name, ok := strings.CutPrefix(x.Value, propertyOverride); ok && x.Key == prefix+"override" {
			named = append(named, document.Field{Name: name})
		}
	}
	rank, inherited := places(named), places(b.fields)
	own := slices.DeleteFunc(slices.Clone(o.fields), func(f document.Field) bool {
		_, restated := rank[f.Name]
		i, given := inherited[f.Name]
		return given && !restated && b.fields[i].Value.Equal(f.Value)
	})
	// The template has mixed up the order in which they were read. Tiled's is by name.
	slices.SortStableFunc(own, byName)
	if !slices.IsSortedFunc(named, byName) {
		place := func(f document.Field) int {
			i, known := rank[f.Name]
			return either(known, i, len(named))
		}
		slices.SortStableFunc(own, func(a, b document.Field) int { return place(a) - place(b) })
	}
	return own
}

// keepsFrom reports whether the template gives something that o lacks and cannot say that it lacks.
func (b templateBase) keepsFrom(o object) bool {
	return b.name != "" && o.name == "" || b.class != "" && o.class == "" ||
		b.shape.Kind != document.RectShape && o.shape.Kind == document.RectShape ||
		slices.ContainsFunc(b.fields, func(f document.Field) bool {
			_, has := o.fields.Get(f.Name)
			return !has
		})
}
