package check

import (
	"iter"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/paths"
)

// use is an object's need of an asset.
type use struct {
	Asset
	// own is set when the object itself holds the path, so that an edit can change it.
	own bool
	// vital is set when the editor knows that the level needs it.
	vital bool
}

type uses []use

// assetKinds leaves out the files whose content the level holds itself: those of
// palettes, map images and other editors. Terrain has a rule of its own.
var assetKinds = map[paths.Kind]AssetKind{
	paths.File: File, paths.Level: File, paths.Image: Image, paths.Material: Image, paths.Model: Model,
	paths.Tileset: Tileset, paths.Prefab: Prefab, paths.Library: Library,
}

func (u *uses) add(ref paths.Ref, own, vital bool) {
	kind, checked := assetKinds[ref.Kind]
	if !checked || ref.Path.IsURL() {
		return
	}
	if _, named := ref.Path.Named(); named {
		vital = false // a material, or a file of the game that an FGD describes
		switch kind {
		case File: // such as a game's own model, which the editor could not show
			return
		case Image:
			kind = Material
		}
	}
	if x := (use{Asset{kind, ref.Path}, own, vital}); !slices.Contains((*u)[max(len(*u)-16, 0):], x) {
		*u = append(*u, x)
	}
}

// addAll adds what a level cannot do without, and the files of fields, which it may.
func (u *uses) addAll(refs iter.Seq[paths.Ref], own bool) {
	for ref := range refs {
		if ref.Kind == paths.Library {
			u.add(ref, isWAD(ref.Path), false) // only a file can be located
		} else {
			u.add(ref, own, ref.Field == "")
		}
	}
}

func (c *Checker) usesOf(o document.Object) []use {
	var u uses
	switch o := o.(type) {
	case *document.Entity:
		u.addEntity(c.level, o, c.class(o.Class))
	case *document.Brush:
		for ref := range paths.Of(o) {
			kind := o.Surface.KindOf(ref.Path)
			if ref.Kind != paths.Material || kind != document.TriggerSurface && kind != document.NoDrawSurface {
				u.add(ref, true, ref.Field == "")
			}
		}
	case *document.Sheet:
		shared := c.level.Tileset(o.Key)
		if o.File != "" && shared != nil {
			u.addAll(paths.OfTileset(shared), false)
			u.addAll(paths.Of(&document.Sheet{Node: o.Node}), true)
		} else {
			u.addAll(paths.Of(o), true)
		}
	case *document.Group: // the fields that its members came with count only where a member still has them
		if o.Instance != nil {
			u.add(paths.Ref{Path: o.Instance.Prefab, Kind: paths.Prefab}, true, true)
		}
		u.addAll(paths.Of(&document.Group{Node: o.Node}), true)
	case *document.Class: // its looks and defaults count for the entities that take them
		u.addAll(paths.Of(&document.Class{Node: o.Node, Enum: o.Enum}), true)
		u.addScript(o, true)
	case *document.Catalog, *document.Layer, *document.Palette, *document.Patch, *document.RuleSet, *document.Settings, *document.Stamp:
		u.addAll(paths.Of(o), true)
	}
	return u
}

func (u *uses) addScript(class *document.Class, own bool) {
	if class.Script != "" {
		*u = append(*u, use{Asset{Script, class.Script}, own, true})
	}
}

func (u *uses) addEntity(level *document.Level, e *document.Entity, class *document.Class) {
	located := func(ref paths.Ref) paths.Ref {
		if locator := level.Locator(); locator != nil && ref.Kind == paths.Model {
			ref.Path = locator.Locate(ref.Path)
		}
		return ref
	}
	for ref := range paths.Of(e) {
		_, declared := class.Def(ref.Field)
		u.add(located(ref), true, ref.Field == "" || declared)
	}
	if class != nil {
		own := level.Object(class.ID) != nil
		u.addScript(class, own)
		for ref := range paths.Of(&document.Class{Sprite: class.Sprite, Model: class.Model, Defs: class.Defs}) {
			_, given := e.Fields.Get(ref.Field)
			switch {
			case ref.Field != "" && !given:
				u.add(located(ref), false, true)
			case ref.Field == "" && (ref.Kind != paths.Image || e.Sprite.IsZero() && !ref.Path.Builtin()):
				u.add(located(ref), own, !class.Marker) // the looks of an FGD's classes are files of a game, which the level does without
			}
		}
	}
	if level.Locator() == nil {
		return // a text would count from the current folder
	}
	for _, ref := range paths.Taken(level, e) {
		if !slices.ContainsFunc(*u, func(x use) bool { return x.Path == ref.Path }) {
			u.add(ref, false, false)
		}
	}
}
