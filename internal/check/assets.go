package check

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/asset"
	"fio-editor/internal/prefab"
	"fio-editor/io/assets"
)

// AssetKind says what a file is used as.
type AssetKind uint8

// The kinds of asset.
const (
	File AssetKind = iota // a sound, a level, or anything else that need only exist
	Image
	Model
	Material // one that is known by name
	Tileset
	Prefab
)

var assetNouns = [...]string{"file", "image", "model", "material", "tileset", "prefab"}

// Asset is something outside the level that it depends on.
type Asset struct {
	Kind AssetKind
	Path document.Path
}

// Assets answers for the files that levels name.
type Assets interface {
	// Fault says why a level cannot use an asset, or returns nil.
	Fault(level *document.Level, a Asset) error
	// ImageSize returns the size of an image as it is shown, or zero if it cannot be read.
	ImageSize(file document.Path) image.Point
}

// Files is the Assets of the disk.
type Files struct {
	Source  asset.Source
	Prefabs *prefab.Library
	// Read, if set, gives the files that need only exist, in place of the disk.
	Read func(document.Path) ([]byte, error)
}

// Fault implements [Assets].
func (f Files) Fault(level *document.Level, a Asset) (err error) {
	switch a.Kind {
	case Image:
		_, err = f.Source.Image(a.Path)
	case Model:
		var model *asset.Model
		if model, err = f.Source.Model(a.Path); err == nil {
			err = f.flaw(a.Path, model)
		}
	case Prefab:
		_, err = f.Prefabs.Get(a.Path)
	case Material:
		name, _ := a.Path.Named()
		if _, err = f.Source.Material(name, level.Settings().Libraries); err != nil {
			err = fs.ErrNotExist
		}
	default:
		if f.Read != nil {
			_, err = f.Read(a.Path)
		} else if _, err = os.Stat(a.Path.File()); err != nil {
			_, err = assets.ReadFile(a.Path) // which knows built-in files, and other letter case
		}
		if err == nil && a.Kind == Tileset { // it is asked about only when the level could not load it
			err = fmt.Errorf("%s: the tileset could not be read when the level was opened", a.Path.File())
		}
	}
	return err
}

// ImageSize implements [Assets].
func (f Files) ImageSize(file document.Path) image.Point {
	m, err := f.Source.Image(file)
	if err != nil {
		return image.Point{}
	}
	return m.RGBA.Rect.Size()
}

// use is an object's need of an asset.
type use struct {
	Asset
	// own is set when the object itself holds the path, so that an edit can change it.
	own bool
	// vital is set when the editor knows that the level needs it.
	vital bool
}

type uses []use

func (u *uses) add(kind AssetKind, p document.Path, own bool) {
	if _, named := p.Named(); named {
		kind = Material
	}
	u.put(use{Asset{kind, p}, own, kind != Material})
}

func (u *uses) put(x use) {
	if _, named := x.Path.Named(); named {
		if x.Kind == File { // such as a game's own model, which the editor neither looks for nor could show
			return
		}
		x.vital = false // a file of the game that an FGD describes
	}
	if x.Path != "" && !slices.Contains((*u)[max(len(*u)-16, 0):], x) {
		*u = append(*u, x)
	}
}

func (u *uses) addValue(v document.Value, own, vital bool) {
	kind := File
	if slices.Contains([]string{".obj", ".gltf", ".glb"}, strings.ToLower(path.Ext(string(v.File)))) {
		kind = Model
	}
	u.put(use{Asset{kind, v.File}, own, vital})
	for _, item := range v.List {
		u.addValue(item, own, vital)
	}
	for _, f := range v.Record {
		u.addValue(f.Value, own, vital)
	}
}

func (c *Checker) usesOf(o document.Object) []use {
	var u uses
	var class *document.Class
	switch o := o.(type) {
	case *document.Entity:
		u.add(Image, o.Sprite.Image, true)
		if class = c.class(o.Class); class != nil {
			u.addClass(class, o, c.level.Object(class.ID) != nil)
		}
	case *document.Layer:
		u.add(Image, o.Image, true)
	case *document.Brush:
		for _, f := range o.Solid.Faces() {
			if kind := o.Surface.KindOf(f.Material); kind != document.TriggerSurface && kind != document.NoDrawSurface {
				u.add(Image, f.Material, true)
			}
		}
	case *document.Patch:
		u.add(Image, o.Material, true)
	case *document.Group:
		if o.Instance != nil {
			u.add(Prefab, o.Instance.Prefab, true)
		}
	case *document.Sheet:
		set := c.level.Tileset(o.Key)
		if set == nil {
			u.add(Tileset, o.File, true)
			break
		}
		u.add(Image, set.Image, o.File == "")
		for _, tile := range set.Tiles {
			u.add(Image, tile.Image, o.File == "")
		}
	}
	for _, f := range o.Head().Fields {
		_, declared := class.Def(f.Name)
		u.addValue(f.Value, true, declared)
	}
	return u
}

// addClass adds what an entity takes from its class. The looks of an FGD's
// classes are files of a game, which the level does without.
func (u *uses) addClass(class *document.Class, e *document.Entity, own bool) {
	if e.Sprite.IsZero() && !class.Sprite.Image.Builtin() {
		u.put(use{Asset{Image, class.Sprite.Image}, own, !class.Marker})
	}
	u.addValue(document.Value{File: class.Model}, own, !class.Marker)
	for _, def := range class.Defs {
		if def.Default.File != "" {
			if _, given := e.Fields.Get(def.Name); !given {
				u.addValue(def.Default, false, true)
			}
		}
	}
}

// reuse swaps the assets that an object uses, and asks about those that are new to the level.
func (c *Checker) reuse(id document.ID, old, now []use) {
	if slices.Equal(old, now) {
		return
	}
	for _, u := range now {
		if c.users[u.Asset] == nil {
			c.ask(u.Asset)
		}
		c.users.add(u.Asset, id)
	}
	for _, u := range old {
		if slices.ContainsFunc(now, func(x use) bool { return x.Asset == u.Asset }) {
			continue
		}
		if c.users.remove(u.Asset, id); c.users[u.Asset] == nil {
			delete(c.faults, u.Asset)
		}
	}
}

func (c *Checker) ask(a Asset) {
	if c.faults[a] = c.assets.Fault(c.level, a); c.faults[a] == nil {
		delete(c.faults, a)
	}
}

// AskAgain asks about every asset anew, after files have changed.
func (c *Checker) AskAgain() {
	c.fresh = false
	for a := range c.users {
		c.ask(a)
	}
}

// missingAssets has one problem for each asset, however many objects use it.
func (c *Checker) missingAssets() (list []Problem) {
	for a, err := range c.faults {
		p := Problem{Severity: Warning, Rule: MissingAsset, Message: c.shorten(err.Error())}
		for id := range c.users[a] {
			if p.Object.IsZero() || id.Compare(p.Object) < 0 {
				p.Object = id
			}
			for _, u := range c.records[id].uses {
				if u.Asset == a && u.vital {
					p.Severity = Error
				}
				if u.Asset == a && u.own && a.Kind != Material {
					p.Fix = Fix{Title: "Locate the file", Locate: a.Path}
				}
			}
		}
		if _, ok := errors.AsType[*asset.MaterialsError](err); ok {
			p.Severity, p.Fix = Warning, Fix{} // the model itself is there
		}
		if _, ok := errors.AsType[leftOut](err); ok {
			p.Severity, p.Rule, p.Fix = Note, Reading, Fix{}
		}
		if name, named := a.Path.Named(); errors.Is(err, fs.ErrNotExist) {
			where := " from " + c.folderName(a.Path.Dir())
			if named {
				where = ""
			}
			p.Message = fmt.Sprintf("the %s %s is missing%s; %s", assetNouns[a.Kind], cmp.Or(name, a.Path.Base()), where, c.someUsers(p.Object, a))
		}
		list = append(list, p)
	}
	return list
}

func (c *Checker) someUsers(first document.ID, a Asset) string {
	if n := len(c.users[a]); n > 1 {
		return fmt.Sprintf("%d objects use it", n)
	}
	return title(c.level.Object(first)) + " uses it"
}
