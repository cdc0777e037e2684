package pack

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/classes"
	"fio-editor/internal/merge"
	"fio-editor/internal/prefab"
	"fio-editor/io/assets"
	"fio-editor/io/levelfile"
)

// flatten returns the level as a game has it: alone, with its paths in the
// bundle, and without what only the editor needs. It packs each asset that it meets.
func (s *stage) flatten() *document.Level {
	u := s.survey()
	prefabs := prefab.NewLibrary(func(file document.Path) (*document.Level, error) {
		s.read(file)
		return levelfile.ReadPrefab(file)
	})
	var changes document.ChangeSet
	for _, old := range slices.AppendSeq([]document.Object{s.source.Settings()}, s.source.Walk(document.ID{})) {
		s.user = old
		changes.Objects = append(changes.Objects, document.ObjectChange{ID: old.Head().ID, Old: old, New: s.flat(old, u, prefabs)})
	}
	level := s.source.Snapshot()
	level.Apply(changes)
	for _, shared := range s.source.Classes() {
		if s.source.Object(shared.ID) != shared && u.classes[shared.Name] != nil && !isBuiltin(shared) {
			s.user = shared
			c := document.Copy(shared)
			c.ID, c.Parent, c.Order = level.Settings().ID.Derive("shared class "+c.Name), document.ID{}, level.NextOrder(document.ID{})
			s.node(&c.Node)
			s.class(c, u.classes[c.Name])
			level.Apply(document.ChangeSet{Objects: []document.ObjectChange{{ID: c.ID, New: c}}})
		}
	}
	level.ShareClasses(classes.Builtin())
	return level
}

func isBuiltin(c *document.Class) bool { return c.ID == document.ID{}.Derive("class "+c.Name) }

// flat returns an object as the bundle has it, or nil if it is left out.
func (s *stage) flat(old document.Object, u *usage, prefabs *prefab.Library) document.Object {
	if !u.needs(s.source, old) {
		return nil
	}
	o := old.Clone()
	switch o := o.(type) {
	case *document.Settings:
		o.Libraries = nil
	case *document.Layer:
		s.layer(o)
	case *document.Group:
		if o.Instance != nil {
			if _, err := prefabs.Get(o.Instance.Prefab); err != nil {
				s.miss(err)
			}
		}
		o.Instance = nil
	case *document.Entity:
		return s.entity(o)
	case *document.Brush:
		o.Solid = o.Solid.WithMaterials(func(p document.Path) document.Path { return s.surface(o.Surface, p) })
		for i, f := range o.Solid.Faces() { // WithMaterials has made them its own
			o.Solid.Faces()[i].Extra = forPlay(f.Extra)
		}
	case *document.Patch:
		o.Material = s.surface(document.Surface{}, o.Material)
	case *document.Sheet:
		s.sheet(o, u.tiles[o.Key])
	case *document.Palette:
		o.File = ""
	case *document.Class:
		s.class(o, u.classes[o.Name])
	}
	s.node(o.Head())
	return o
}

// layer packs the files of a layer, and points it at them.
func (s *stage) layer(l *document.Layer) {
	l.MapImage, l.MapCatalog = "", ""
	if l.Kind == document.ImageLayer {
		l.Image = s.image(l.Image)
	} else {
		l.Image = ""
	}
	if l.Kind == document.TerrainLayer {
		s.terrain(l)
	}
}

func (s *stage) node(n *document.Node) {
	for _, x := range n.Extra {
		if strings.HasSuffix(x.Key, document.FileSuffix) { // such as the template of one of Tiled's objects
			s.read(document.Path(x.Value))
		}
	}
	if len(merge.Recorded(n.ID, n.Extra)) > 0 {
		s.Warnings = append(s.Warnings, fmt.Sprintf("%s: %s has a merge conflict, and is exported as ours", s.name(), document.Describe(s.user)))
	}
	n.Locked, n.Extra, n.Fields = false, forPlay(n.Extra), s.fields(n.Fields)
}

// forPlay returns what the simulation reads of another editor's leftovers: the
// liquids of Quake 2, and that a level is from Fio, whose player is larger.
func forPlay(all document.Extras) document.Extras {
	for _, x := range all {
		if x.Key == "quake:flags" {
			return document.Extras{x}
		}
	}
	if slices.ContainsFunc(all, func(x document.Extra) bool { return strings.HasPrefix(x.Key, "fio:") }) {
		return document.Extras{{Key: "fio:"}}
	}
	return nil
}

// surface packs a face's material. One that never shows keeps only its name, which tells its kind.
func (s *stage) surface(surface document.Surface, material document.Path) document.Path {
	_, named := material.Named()
	switch kind := surface.KindOf(material); {
	case kind != document.TriggerSurface && kind != document.NoDrawSurface:
		return s.image(material)
	case named || material == "":
		return material
	}
	return inBundle("unseen/" + material.Base())
}

func (s *stage) fields(f document.Fields) document.Fields {
	return f.Map(func(v document.Value) document.Value {
		v.File = s.asset(v.File)
		return v
	})
}

func hasExtension(file document.Path, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(string(file))))
}

func isModel(file document.Path) bool { return hasExtension(file, ".obj", ".gltf", ".glb") }

// asset packs the file that a field names, as what its extension says it is.
func (s *stage) asset(file document.Path) document.Path {
	switch _, named := file.Named(); {
	case file == "", file.IsURL(), named: // a named one belongs to the game that an FGD describes
		return file
	case isModel(file):
		return s.model(file)
	case hasExtension(file, ".json", ".xml", prefab.Extension):
		return s.copy(file)
	case hasExtension(file, levelfile.Extensions()...):
		return s.level(file)
	case hasExtension(file, assets.ImageExtensions()...):
		return s.image(file)
	}
	return s.copy(file)
}

// level queues a level that this one leads to.
func (s *stage) level(file document.Path) document.Path {
	next, err := s.open(file)
	if err != nil {
		s.miss(err)
		return ""
	}
	return inBundle(next.info().Native)
}

// entity packs its sprite and its fields. The files that play takes from those may
// be given as plain text, or follow from a key of Quake's, and become real file fields.
func (s *stage) entity(e *document.Entity) *document.Entity {
	r := classes.Read(s.source, s.source.Entity(e.ID))
	var next document.Path
	for _, name := range fileFields(r) {
		given, file := r.FileAsGiven(name), r.File(name)
		own, isOwn := s.source.Effective(e).Fields.Get(name)
		switch _, named := file.Named(); {
		case given == "", named, name == "model" && !isModel(given):
		case name == "level":
			next = file
			e.Fields = e.Fields.With(name, document.Value{}) // keeps its place before any repeat of the key
		case file != given, isOwn && own.Kind != document.FileValue:
			e.Fields = e.Fields.With(name, document.Value{Kind: document.FileValue, File: file})
		}
	}
	e.Sprite.Image = s.image(e.Sprite.Image)
	if s.node(&e.Node); next != "" { // whatever its extension
		e.Fields = e.Fields.With("level", document.Value{Kind: document.FileValue, File: s.level(next)})
	}
	return e
}

// fileFields lists the fields from which play and drawing take files.
func fileFields(r classes.Reader) []string {
	names := []string{"model"}
	if class := r.Builtin(); class != nil {
		for _, def := range class.Defs {
			if def.Default.Kind == document.FileValue && def.Name != "model" {
				names = append(names, def.Name)
			}
		}
	}
	return names
}

// class packs what any entity takes from it, and drops the rest and the inspector's words.
func (s *stage) class(c *document.Class, u *classUse) {
	if c.Description = ""; !u.sprite {
		c.Sprite = document.Sprite{}
	}
	if u.overridden("model") {
		c.Model = ""
	}
	c.Sprite.Image, c.Model, c.Defs = s.image(c.Sprite.Image), s.asset(c.Model), slices.Clone(c.Defs)
	for i, def := range c.Defs {
		value := document.Value{Kind: def.Default.Kind}
		if def.Default.Kind != document.FileValue || !u.overridden(def.Name) {
			value = s.fields(document.Fields{{Value: def.Default}})[0].Value
		}
		c.Defs[i] = document.FieldDef{Name: def.Name, Default: value}
	}
}

// sheet embeds its tileset, with only the tiles that are used.
func (s *stage) sheet(sheet *document.Sheet, used map[document.TileID]bool) {
	whole := s.source.Tileset(sheet.Key)
	file := originOf(sheet)
	if s.read(file); whole == nil || file != "" && whole.IsCollection() && len(whole.Tiles) == 0 {
		_, _, _, err := levelfile.OpenTileset(file.File())
		s.miss(cmp.Or(err, fmt.Errorf("%s: it gave no tiles when the level was opened", file.File())))
		return
	}
	set := *whole
	set.Image, set.Fields, set.Terrains, set.Extra, set.Tiles = s.image(set.Image), s.fields(set.Fields), nil, nil, nil
	for _, t := range whole.Tiles {
		if !used[t.ID] {
			continue
		}
		t.Image, t.Fields, t.Extra, t.Weight, t.Shapes = s.image(t.Image), s.fields(t.Fields), nil, 1, slices.Clone(t.Shapes)
		for i, shape := range t.Shapes {
			t.Shapes[i].Fields, t.Shapes[i].Extra = s.fields(shape.Fields), nil
		}
		set.Tiles = append(set.Tiles, t)
	}
	sheet.File, sheet.Tileset = "", &set
}
