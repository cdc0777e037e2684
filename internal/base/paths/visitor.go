package paths

import (
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
)

// visitor applies a change to every path of a shallow copy. It copies a list or
// a struct that is pointed to only when something in it changes.
type visitor struct {
	change  func(Ref) document.Path
	changes int
	// field is the outermost field that is being visited.
	field string
	depth int
}

func (v *visitor) path(p *document.Path, kind Kind) {
	if *p == "" {
		return
	}
	if to := v.change(Ref{Path: *p, Kind: kind, Field: v.field}); to != *p {
		*p = to
		v.changes++
	}
}

func each[S ~[]T, T any](v *visitor, list *S, visit func(*T)) {
	if len(*list) == 0 {
		return
	}
	var item T
	start := v.changes
	for i := range *list {
		before := v.changes
		item = (*list)[i]
		visit(&item)
		if v.changes == before {
			continue
		}
		if before == start {
			*list = slices.Clone(*list)
		}
		(*list)[i] = item
	}
}

func (v *visitor) object(o document.Object) {
	switch o := o.(type) {
	case *document.Settings:
		each(v, &o.Libraries, func(p *document.Path) { v.path(p, Library) })
		each(v, &o.Trims, func(t *document.TrimStrip) { v.path(&t.Material, Material) })
	case *document.Layer:
		v.layer(o)
	case *document.Group:
		o.Instance = v.instance(o.Instance)
	case *document.Entity:
		v.path(&o.Sprite.Image, Image)
	case *document.Brush:
		v.solid(&o.Solid)
	case *document.Patch:
		v.path(&o.Material, Material)
	case *document.Sheet:
		v.path(&o.File, Tileset)
		o.Tileset = v.tileset(o.Tileset)
	case *document.Palette:
		v.path(&o.File, Palette)
	case *document.Class:
		v.path(&o.Sprite.Image, Image)
		v.path(&o.Model, kindOfValue(o.Model))
		v.path(&o.Script, File)
		each(v, &o.Defs, v.fieldDef)
		each(v, &o.Enum.Values, func(value *document.EnumValue) { v.path(&value.Icon, Image) })
	case *document.RuleSet:
		v.ruleSet(o)
	case *document.Stamp:
		v.cells(&o.CellFields)
	case *document.Catalog:
		// Only its fields and extras can hold paths.
	}
	v.properties(&o.Head().Fields, &o.Head().Extra)
}

func (v *visitor) fieldDef(def *document.FieldDef) {
	v.named(def.Name, &def.Default)
	v.extras(&def.Extra)
	if def.Item == nil {
		return
	}
	item, before := *def.Item, v.changes
	v.named(def.Name, &item)
	if v.changes != before {
		def.Item = &item
	}
}

func (v *visitor) cells(list *[]document.CellFields) {
	each(v, list, func(cell *document.CellFields) { v.fields(&cell.Fields) })
}

func (v *visitor) layer(l *document.Layer) {
	v.cells(&l.CellFields)
	v.path(&l.Image, Image)
	v.path(&l.MapImage, MapImage)
	v.path(&l.MapCatalog, MapCatalog)
	each(v, &l.Scatter, func(k *document.ScatterKind) {
		v.path(&k.File, [...]Kind{document.ScatterModel: Model, document.ScatterSprite: Image, document.ScatterPrefab: Prefab}[k.Type])
	})
	for _, source := range [...]*document.TileSource{&l.Land.Heights, &l.Land.Imagery, &l.Land.Normals} {
		v.path((*document.Path)(source), Terrain)
	}
	each(v, &l.Look.Materials, func(m *document.TerrainMaterial) { v.path(&m.Image, Image) })
}

func (v *visitor) ruleSet(set *document.RuleSet) {
	v.path(&set.File, Rules)
	v.extras(&set.Rules.Extra)
	each(v, &set.Rules.Groups, func(g *document.RuleGroup) {
		v.extras(&g.Extra)
		each(v, &g.Rules, func(r *document.Rule) {
			v.path(&r.Object.Prefab, Prefab)
			v.properties(&r.Object.Fields, &r.Extra)
		})
	})
}

func (v *visitor) instance(old *document.Instance) *document.Instance {
	if old == nil {
		return nil
	}
	in, before := *old, v.changes
	v.path(&in.Prefab, Prefab)
	each(v, &in.Members, func(m *document.Member) { v.fields(&m.Fields) })
	each(v, &in.Tiles, func(t *document.InstanceTiles) {
		v.cells(&t.CellFields)
		v.cells(&t.Covered)
	})
	if v.changes == before {
		return old
	}
	return &in
}

func (v *visitor) solid(s *document.Solid) {
	faces, before := s.Faces(), v.changes
	each(v, &faces, func(f *document.Face) {
		v.path(&f.Material, Material)
		v.extras(&f.Extra)
	})
	if v.changes != before {
		*s = s.WithMaterials(func(p document.Path) document.Path { return p }) // which gives it faces of its own
		copy(s.Faces(), faces)
	}
}

func (v *visitor) tileset(old *document.Tileset) *document.Tileset {
	if old == nil {
		return nil
	}
	set, before := *old, v.changes
	v.path(&set.Image, Image)
	v.properties(&set.Fields, &set.Extra)
	each(v, &set.Tiles, func(t *document.Tile) {
		v.path(&t.Image, Image)
		v.properties(&t.Fields, &t.Extra)
		each(v, &t.Shapes, func(s *document.TileShape) { v.properties(&s.Fields, &s.Extra) })
	})
	each(v, &set.Terrains, func(s *document.AutotileSet) {
		v.properties(&s.Fields, &s.Extra)
		each(v, &s.Terrains, func(t *document.Autotile) { v.properties(&t.Fields, &t.Extra) })
	})
	if v.changes == before {
		return old
	}
	return &set
}

func (v *visitor) properties(fields *document.Fields, extra *document.Extras) {
	v.fields(fields)
	v.extras(extra)
}

func (v *visitor) extras(extra *document.Extras) {
	each(v, extra, func(x *document.Extra) {
		switch {
		case strings.HasSuffix(x.Key, document.FileSuffix):
			v.path((*document.Path)(&x.Value), Origin)
		case strings.HasSuffix(x.Key, document.OutputSuffix):
			v.path((*document.Path)(&x.Value), Output)
		}
	})
}

func (v *visitor) fields(fields *document.Fields) {
	each(v, fields, func(f *document.Field) { v.named(f.Name, &f.Value) })
}

func (v *visitor) named(name string, value *document.Value) {
	if v.depth == 0 {
		v.field = name
		defer func() { v.field = "" }()
	}
	v.depth++
	v.value(value)
	v.depth--
}

func (v *visitor) value(value *document.Value) {
	if value.Kind == document.TileValue {
		v.path(&value.File, Image)
	} else {
		v.path(&value.File, kindOfValue(value.File))
	}
	each(v, &value.List, v.value)
	v.fields(&value.Record)
}

func kindOfValue(p document.Path) Kind {
	if classes.IsModel(p) {
		return Model
	}
	return File
}
