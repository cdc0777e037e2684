package check

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/game/scripting"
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
	Library // a WAD file or a folder of materials
	Script  // of a class
)

var assetNouns = [...]string{"file", "image", "model", "material", "tileset", "prefab", "material library", "script"}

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
		model, err = f.Source.Model(a.Path)
		if err == nil {
			err = f.modelWarning(a.Path, model)
		}
	case Prefab:
		_, err = f.Prefabs.Get(a.Path)
	case Material:
		name, _ := a.Path.Named()
		_, err = f.Source.Material(name, level.Settings().Libraries)
		if err != nil {
			err = fs.ErrNotExist
		}
	case Script:
		read := scripting.ReadFile
		if f.Read != nil {
			read = f.Read
		}
		err = scripting.Check(a.Path, read)
	case Library:
		if !a.Path.Builtin() {
			_, err = os.Stat(assets.Spelled(a.Path).File())
		}
	default:
		if f.Read != nil {
			_, err = f.Read(a.Path)
		} else {
			_, err = os.Stat(a.Path.File())
			if err != nil {
				_, err = assets.ReadFile(a.Path) // which knows built-in files, and other letter case
			}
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

// replaceUses swaps the assets that an object uses, and asks about those that are new to the level.
func (c *Checker) replaceUses(id document.ID, old, now []use) {
	if slices.Equal(old, now) {
		return
	}
	for _, u := range now {
		if c.users[u.Asset] == nil {
			c.checkAsset(u.Asset)
		}
		c.users.add(u.Asset, id)
	}
	for _, u := range old {
		if slices.ContainsFunc(now, func(x use) bool { return x.Asset == u.Asset }) {
			continue
		}
		c.users.remove(u.Asset, id)
		if c.users[u.Asset] == nil {
			delete(c.faults, u.Asset)
		}
	}
}

func (c *Checker) checkAsset(a Asset) {
	c.faults[a] = c.assets.Fault(c.level, a)
	if c.faults[a] == nil {
		delete(c.faults, a)
	}
}

// LocateAgain looks at every object anew, after the level has been given another locator.
func (c *Checker) LocateAgain() {
	c.fresh = false
	for id := range c.records {
		c.unfiled[id] = struct{}{}
	}
}

// AskAgain asks about every asset anew, after files have changed.
func (c *Checker) AskAgain() {
	c.fresh = false
	for a := range c.users {
		c.checkAsset(a)
	}
}

// missingAssets has one problem for each asset, however many objects use it.
func (c *Checker) missingAssets() (list []Problem) {
	for a, err := range c.faults {
		if a.Kind == Library && (c.hasReplacement(a.Path) || c.warnedOf(a.Path)) {
			continue
		}
		p := Problem{Severity: Warning, Rule: MissingAsset, Message: c.shorten(err.Error())}
		for id := range c.users[a] {
			if p.Object.IsZero() || id.Compare(p.Object) < 0 {
				p.Object = id
			}
			if a.Kind == Material { // it is never vital and cannot be located, and every brush may use it
				continue
			}
			for _, u := range c.records[id].uses {
				if u.Asset == a && u.vital {
					p.Severity = Error
				}
				if u.Asset == a && u.own {
					p.Fix = Fix{Title: "Locate the file", Locate: a.Path}
				}
			}
		}
		if _, ok := errors.AsType[*asset.MaterialsError](err); ok {
			p.Severity, p.Fix = Warning, Fix{} // the model itself is there
		}
		if _, ok := errors.AsType[modelWarnings](err); ok {
			p.Severity = Note
			p.Rule = Reading
			p.Fix = Fix{}
		}
		if fault, ok := errors.AsType[scripting.Fault](err); ok && fault.Unwrap() == nil {
			p.Rule, p.Fix = GameScript, Fix{}
		}
		if name, named := a.Path.Named(); errors.Is(err, fs.ErrNotExist) {
			where := " from " + c.folderName(a.Path.Dir())
			if named {
				where = ""
			}
			p.Message = fmt.Sprintf("the %s %s is missing%s; %s",
				assetNouns[a.Kind], cmp.Or(name, a.Path.Base()), where, c.someUsers(p.Object, a))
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
