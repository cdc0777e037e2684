package pack

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/foreign"
	"fio-editor/internal/base/gamefs"
	"fio-editor/internal/base/paths"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/review/merge"
	"fio-editor/io/assets"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
)

// flatten returns the level as a game has it: alone, with its paths in the
// bundle, and without what only the editor needs. It packs each asset that it meets.
func (s *levelPacker) flatten() *document.Level {
	if s.source.Locator() == nil {
		s.source.ShareLocator(paths.NewHome(s.source, s.file.File(), nil))
	}
	defer s.readPlaces()
	u := s.findUsage()
	prefabs := prefab.NewLibrary(func(file document.Path) (*document.Level, error) {
		s.read(file)
		return levelfile.ReadPrefab(file)
	}, fio.EncodePrefab)
	var changes document.ChangeSet
	for old := range paths.Objects(s.source) {
		s.user = old
		changes.Objects = append(changes.Objects, document.ObjectChange{ID: old.Head().ID, Old: old, New: s.flat(old, u, prefabs)})
	}
	level := s.source.Snapshot()
	level.Apply(changes)
	for _, shared := range append(s.source.Classes(), s.source.Types()...) {
		if s.source.Object(shared.ID) != shared && u.needs(s.source, shared) && !isBuiltin(shared) {
			s.user = shared
			c := document.Copy(shared)
			c.ID = level.Settings().ID.Derive("shared " + c.Kind.String() + " " + c.Name)
			c.Parent = document.ID{}
			c.Order = level.NextOrder(document.ID{})
			s.node(&c.Node)
			s.packClass(c, shared, u)
			level.Apply(document.ChangeSet{Objects: []document.ObjectChange{{ID: c.ID, New: s.packFiles(c)}}})
		}
	}
	level.ShareClasses(classes.RegistryOf(level).Classes())
	level.ShareLocator(nil) // every text that is a file has become a path
	return level
}

func isBuiltin(c *document.Class) bool { return c.ID == document.ID{}.Derive("class "+c.Name) }

// flat returns an object as the bundle has it, or nil if it is left out.
func (s *levelPacker) flat(old document.Object, u *usage, prefabs *prefab.Library) document.Object {
	if !u.needs(s.source, old) {
		return nil
	}
	o := old.Clone()
	switch o := o.(type) {
	case *document.Settings:
		o.Libraries, o.Trims = nil, nil
	case *document.Layer:
		s.layer(o)
	case *document.Group:
		if o.Instance != nil {
			if _, err := prefabs.Get(o.Instance.Prefab); err != nil {
				s.noteMissing(err)
			}
		}
		o.Instance = nil
	case *document.Entity:
		s.entity(o)
	case *document.Brush:
		o.Solid = o.Solid.WithMaterials(func(p document.Path) document.Path { return p })
		for i, f := range o.Solid.Faces() { // WithMaterials has made them its own
			o.Solid.Faces()[i].Extra = foreign.ForPlay(f.Extra)
		}
	case *document.Sheet:
		s.sheet(o, u.tiles[o.Key])
	case *document.Palette:
		o.File = ""
	case *document.Class:
		s.packClass(o, document.Find[*document.Class](s.source, o.ID), u)
	case *document.Catalog, *document.Patch, *document.RuleSet, *document.Stamp:
		// Only their nodes and files need work.
	}
	s.node(o.Head())
	return s.packFiles(o)
}

// packFiles packs all that an object still names, and returns it pointing into the bundle.
func (s *levelPacker) packFiles(o document.Object) document.Object {
	var surface document.Surface
	leadsOn := false
	switch o := o.(type) {
	case *document.Brush:
		surface = o.Surface
	case *document.Entity:
		leadsOn = classes.Read(s.source, o).Has(behavior.Exit)
	}
	return paths.Map(o, func(ref paths.Ref) document.Path {
		switch {
		case ref.Kind == paths.Terrain: // it has been baked
			return ref.Path
		case ref.Kind == paths.Image:
			return s.image(ref.Path)
		case ref.Kind == paths.Material:
			return s.surface(surface, ref.Path)
		case leadsOn && ref.Field == "level" && paths.IsFile(ref.Path): // whatever its extension
			return s.level(ref.Path)
		}
		return s.asset(ref.Path)
	})
}

// layer drops the files that a game does not read, and bakes terrain.
func (s *levelPacker) layer(l *document.Layer) {
	l.MapImage, l.MapCatalog = "", ""
	l.Rules = nil
	l.Scatter = withoutPrefabs(l.Scatter)
	if l.Kind != document.ImageLayer {
		l.Image = ""
	}
	if l.Kind == document.TerrainLayer {
		s.terrain(l)
	}
}

func (s *levelPacker) node(n *document.Node) {
	if len(merge.Recorded(n.ID, n.Extra)) > 0 {
		s.Warnings = append(s.Warnings,
			fmt.Sprintf("%s: %s has a merge conflict, and is exported as ours", s.name(), document.Describe(s.user)))
	}
	n.Locked = false
	n.Extra = foreign.ForPlay(n.Extra)
}

// surface packs a face's material. One that never shows keeps only its name, which tells its kind.
func (s *levelPacker) surface(surface document.Surface, material document.Path) document.Path {
	_, named := material.Named()
	switch kind := surface.KindOf(material); {
	case kind != document.TriggerSurface && kind != document.NoDrawSurface:
		return s.image(material)
	case named || material == "":
		return material
	}
	return inBundle("unseen/" + material.Base())
}

func hasExtension(file document.Path, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(string(file))))
}

// asset packs the file that a field names, as what its extension says it is.
func (s *levelPacker) asset(file document.Path) document.Path {
	if m, ok := gamefs.ModelOf(file); ok {
		return s.gameModel(file, m)
	}
	switch _, named := file.Named(); {
	case file == "", file.IsURL(), named: // a named one belongs to the game that an FGD describes
		return file
	case classes.IsModel(file):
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
func (s *levelPacker) level(file document.Path) document.Path {
	next, err := s.open(file)
	if err != nil {
		s.noteMissing(err)
		return ""
	}
	return inBundle(next.info().Native)
}

// entity gives the files that play takes from it real file fields. They may be given
// as plain text, follow from a key of Quake's, or be found only by their names.
func (s *levelPacker) entity(e *document.Entity) {
	r := classes.Read(s.source, s.source.Entity(e.ID))
	for _, ref := range paths.Taken(s.source, s.source.Entity(e.ID)) {
		own, isOwn := s.source.Effective(e).Fields.Get(ref.Field)
		isPath := ref.Path == r.FileAsGiven(ref.Field) && (!isOwn || own.Kind == document.FileValue)
		if _, named := ref.Path.Named(); !named && (!isPath || ref.Kind == paths.Level) {
			e.Fields = e.Fields.With(ref.Field, document.Value{Kind: document.FileValue, File: ref.Path})
		}
	}
	// The bundle's class has only its default model, which this entity's keys may have ruled out.
	if _, isOwn := e.Fields.Get("model"); !isOwn && !classes.ShowsModel(r.File("model")) &&
		classes.ShowsModel(classes.Read(s.source, &document.Entity{Class: e.Class}).File("model")) {
		e.Fields = e.Fields.With("model", document.Value{Kind: document.FileValue})
	}
}

// class keeps what any entity takes from it, and drops the rest and the inspector's words.
func (s *levelPacker) class(c *document.Class, u *classUse) {
	c.Description, c.Limit = "", document.Limit{}
	if !u.sprite {
		c.Sprite = document.Sprite{}
	}
	located := map[string]document.Path{}
	for _, ref := range paths.Taken(s.source, &document.Entity{Class: c.Name}) {
		if paths.IsFile(ref.Path) {
			located[ref.Field] = ref.Path
		}
	}
	if u.overridden("model") {
		c.Model = ""
	} else if c.Model != "" {
		c.Model = cmp.Or(located["model"], c.Model)
	}
	c.Defs = slices.Clone(c.Defs)
	for i, def := range c.Defs {
		value := def.Default
		if file := located[def.Name]; file != "" && (def.Name != "model" || c.Model == "") {
			value = document.Value{Kind: document.FileValue, File: file}
		}
		if value.Kind == document.FileValue && u.overridden(def.Name) {
			value = document.Value{Kind: def.Default.Kind}
		}
		c.Defs[i] = document.FieldDef{Name: def.Name, Default: value}
		if def.Name == c.LookField {
			c.Defs[i].Item = def.Item
		}
	}
}

// sheet embeds its tileset, with only the tiles that are used.
func (s *levelPacker) sheet(sheet *document.Sheet, used map[document.TileID]bool) {
	whole := s.source.Tileset(sheet.Key)
	file := originOf(sheet)
	s.read(file)
	if whole == nil || file != "" && whole.IsCollection() && len(whole.Tiles) == 0 {
		_, _, _, err := levelfile.OpenTileset(file.File())
		s.noteMissing(cmp.Or(err, fmt.Errorf("%s: it gave no tiles when the level was opened", file.File())))
		sheet.File, sheet.Tileset = "", nil
		return
	}
	set := *whole
	set.Terrains = nil
	set.Transformations = document.Transformations{}
	set.Extra = nil
	set.Tiles = nil
	for _, t := range whole.Tiles {
		if !used[t.ID] {
			continue
		}
		t.Extra = nil
		t.Weight = 1
		t.Shapes = slices.Clone(t.Shapes)
		for i := range t.Shapes {
			t.Shapes[i].Extra = nil
		}
		set.Tiles = append(set.Tiles, t)
	}
	sheet.File, sheet.Tileset = "", &set
}
