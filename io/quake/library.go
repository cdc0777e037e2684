package quake

import (
	"image"
	"path"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
	"fio-editor/io/internal/input"
)

const (
	maxWADs    = 256
	wadReach   = 6 // folders above the map that are searched for a WAD
	imageReach = 3 // and for a textures folder
	// noMaterial is what TrenchBroom writes for a face that has none.
	noMaterial = "__TB_empty"
)

var (
	wadFolders      = []string{".", "wads", "wad", "gfx", "textures", "texture-wads", "id1", "valve"}
	imageExtensions = []string{".tga", ".png", ".jpg", ".jpeg", ".webp", ".bmp"}
	usualImageSize  = image.Pt(128, 128)
)

// library finds the materials of a level.
type library struct {
	finder input.Finder
	paths  []document.Path
	sizes  map[document.Path]image.Point
}

// findLibraries looks for the WADs that worldspawn names, and for a textures folder.
// In a map the last WAD that has a material wins, and among libraries the first.
func (r *reader) findLibraries(world *keySet, line int) {
	dir := document.PathOf(r.file).Dir()
	refs := quakemap.WADRefs(world.get(quakemap.WADKey) + ";" + world.get(quakemap.PreferredWADKey))
	if len(refs) > maxWADs {
		r.warnf(line, "worldspawn names %d WAD files, and only the last %d are used", len(refs), maxWADs)
		refs = refs[len(refs)-maxWADs:]
	}
	for _, ref := range refs {
		places := []string{ref}
		for _, folder := range wadFolders {
			places = append(places, folder+"/"+path.Base(ref))
		}
		found, ok := r.library.finder.Above(dir, wadReach, places...)
		if !ok {
			found = dir.Resolve(ref)
			r.warnf(line, "the WAD file %q is not found, so its materials are missing", ref)
		}
		others := slices.DeleteFunc(r.library.paths, func(p document.Path) bool { return p == found })
		r.library.paths = slices.Insert(others, 0, found)
	}
	// The second is where the editor puts its own materials when it saves a level.
	for _, name := range []string{"textures", "art/materials"} {
		if folder, ok := r.library.finder.Above(dir, imageReach, name); ok {
			r.library.paths = append(r.library.paths, folder)
		}
	}
}

// size returns the size of a material's image file, or the usual one.
func (l *library) size(material document.Path) image.Point {
	if l.sizes == nil {
		l.sizes = map[document.Path]image.Point{}
	}
	if _, known := l.sizes[material]; !known {
		size, ok := input.ImageSize(l.file(material))
		if !ok {
			size = usualImageSize
		}
		l.sizes[material] = size
	}
	return l.sizes[material]
}

func (l *library) file(material document.Path) document.Path {
	name, named := material.Named()
	if !named {
		return material
	}
	for _, folder := range l.paths {
		for _, extension := range imageExtensions {
			if file, ok := l.finder.Find(folder.Resolve(name + extension)); ok {
				return file
			}
		}
	}
	return ""
}

func materialNamed(name string) document.Path {
	if name == noMaterial {
		return ""
	}
	return document.NamedMaterial(name)
}

// nameOf returns what a map calls a material. An image file goes by its place in
// a library folder, or else by its base name, without the extension.
func (l *library) nameOf(material document.Path) string {
	if name, named := material.Named(); named {
		return name
	}
	if material == "" {
		return noMaterial
	}
	name := material.Base()
	for _, folder := range slices.Backward(l.paths) {
		if within, ok := strings.CutPrefix(string(material), string(folder)+"/"); ok {
			name = within
		}
	}
	return strings.TrimSuffix(name, path.Ext(name))
}
