// Package paths knows every place where a document holds a path, and where a path
// counts from. Whatever lists, checks, packs, follows or rewrites a level's files
// goes through it. It asks the disk which files exist, and reads only what it needs to find a game's.
package paths

import (
	"iter"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
)

// Kind says what a path is used as.
type Kind uint8

// The kinds.
const (
	File       Kind = iota // the value of a field, such as a sound
	Image                  // of a sheet, a sprite or a layer
	Material               // an image on a face, or its name
	Model                  // an OBJ or glTF file, or the path of a [gamefs.Model]
	Level                  // where a level changer leads
	Tileset                // one that is shared
	Prefab                 // of an instance
	Library                // a WAD file or a folder of materials
	Palette                // that colours are taken from
	MapImage               // that cells are taken from
	MapCatalog             // of a map image
	Terrain                // a picture, or a template of tiles
	Origin                 // another editor's file that the object came from, such as a template
	Output                 // a file that another editor makes from the level, which is no input
	Rules                  // that a rule set is taken from
)

// Ref is one path of a document. Its Path is never empty.
type Ref struct {
	Path document.Path
	Kind Kind
	// Field names the field, or the class's default, that holds it at any depth.
	Field string
}

// IsFile reports whether p is on the disk, and not a name, a URL or built-in art.
func IsFile(p document.Path) bool {
	_, named := p.Named()
	return p != "" && !named && !p.Builtin() && !p.IsURL()
}

// Map returns o with change applied to each path that it holds, or o itself if
// none changes. A shared tileset is a document of its own: see [MapTileset].
func Map(o document.Object, change func(Ref) document.Path) document.Object {
	v := visitor{change: change}
	changed := o.Clone()
	v.object(changed)
	if v.changes == 0 {
		return o
	}
	return changed
}

// MapTileset is [Map] for a tileset.
func MapTileset(t *document.Tileset, change func(Ref) document.Path) *document.Tileset {
	v := visitor{change: change}
	return v.tileset(t)
}

// reading makes a change that changes nothing from the body of a loop.
func reading(yield func(Ref) bool) func(Ref) document.Path {
	more := true
	return func(r Ref) document.Path {
		more = more && yield(r)
		return r.Path
	}
}

// Of yields the paths that an object holds.
func Of(o document.Object) iter.Seq[Ref] {
	return func(yield func(Ref) bool) { Map(o, reading(yield)) }
}

// OfTileset yields the paths that a tileset holds. It takes nil.
func OfTileset(t *document.Tileset) iter.Seq[Ref] {
	return func(yield func(Ref) bool) { MapTileset(t, reading(yield)) }
}

// Taken lists the files that play and drawing take from an entity's fields, wherever
// those are stated: as paths or as text, by the entity or by its class.
func Taken(level *document.Level, e *document.Entity) (refs []Ref) {
	r := classes.Read(level, e)
	for _, name := range r.FileFields() {
		ref := Ref{Path: r.File(name), Field: name}
		switch name {
		case "model":
			ref.Kind = Model
		case "level":
			ref.Kind = Level
		}
		if ref.Path != "" && (ref.Kind != Model || classes.ShowsModel(ref.Path)) {
			refs = append(refs, ref)
		}
	}
	return refs
}

// Objects yields a level's settings and all its objects.
func Objects(level *document.Level) iter.Seq[document.Object] {
	return func(yield func(document.Object) bool) {
		if yield(level.Settings()) {
			level.Walk(document.ID{})(yield)
		}
	}
}

// OfLevel yields, with repeats, all that a level names: in its objects, its shared
// tilesets and its classes, and by text.
func OfLevel(level *document.Level) iter.Seq[Ref] {
	return func(yield func(Ref) bool) {
		note := reading(yield)
		for o := range Objects(level) {
			Map(o, note)
			if e, ok := o.(*document.Entity); ok {
				for _, ref := range Taken(level, e) {
					note(ref)
				}
			}
		}
		for _, sheet := range level.Sheets() {
			if sheet.File != "" {
				MapTileset(level.Tileset(sheet.Key), note)
			}
		}
		for _, t := range level.Types() {
			Map(t, note)
		}
		for _, class := range level.Classes() {
			Map(class, note)
			for _, ref := range Taken(level, &document.Entity{Class: class.Name}) { // as a spawner would make it
				note(ref)
			}
		}
	}
}
