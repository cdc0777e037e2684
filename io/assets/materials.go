package assets

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/builtin"
	"fio-editor/internal/base/gamefs"
	"fio-editor/internal/base/textfile"
	"fio-editor/io/internal/shader"
)

const (
	// maxEntries bounds the files and folders that are looked at in one library.
	maxEntries = 200_000
	// texturesFolder starts names in some games and is left out in others.
	texturesFolder = "textures/"
)

// index lists the materials of one WAD file, archive or folder.
type index struct {
	materials []asset.Material
	byKey     map[string]int
	byBase    map[string]int // the first with that last element
	faults    []error
	shaders   map[string]shader.Shader // by key
	// Shaders may name images that are not textures. An archive's are in others, by
	// their folded names without extensions, and a folder's are below root.
	others map[string]document.Path
	root   document.Path
}

// key returns what all the spellings of a material's name have in common.
func key(name string) string {
	name = strings.ReplaceAll(strings.ReplaceAll(textfile.Fold(name), `\`, "/"), "#", "*")
	return strings.TrimPrefix(name, texturesFolder)
}

// Material implements [asset.Source]. Letter case, a leading textures/ and an
// image's extension do not count, and a * in a name is a # in a file's name. A
// name with no folder that no library has as it stands is sought in sub-folders.
// A shader of Quake 3 comes before any image of its name.
func (l *Library) Material(name string, libraries []document.Path) (document.Path, error) {
	keys := []string{key(name)}
	if ext := path.Ext(keys[0]); slices.Contains(imageExtensions, ext) {
		keys = append(keys, strings.TrimSuffix(keys[0], ext))
	}
	if file := l.shaderImage(keys[0], libraries); file != "" {
		return file, nil
	}
	var nested document.Path
	for _, library := range libraries {
		x := l.index(library)
		for _, k := range keys {
			if i, ok := x.byKey[k]; ok {
				return x.materials[i].Path, nil
			}
			if i, ok := x.byBase[k]; ok && nested == "" {
				nested = x.materials[i].Path
			}
		}
	}
	if nested == "" {
		return "", missingMaterial(name)
	}
	return nested, nil
}

// missingMaterial is the error for a name that no library has. It is [fs.ErrNotExist].
type missingMaterial string

func (m missingMaterial) Error() string {
	return fmt.Sprintf("the material %q is in none of the level's WAD files and folders", string(m))
}

func (missingMaterial) Is(target error) bool { return target == fs.ErrNotExist }

// Materials lists what the libraries offer, library by library, without decoding
// their images. A name that an earlier library has is left out, as [Library.Material]
// would never find it. The errors say what is wrong with any of the libraries;
// the list holds all that could be read.
func (l *Library) Materials(libraries []document.Path) (list []asset.Material, faults []error) {
	listed := map[string]bool{}
	for _, library := range libraries {
		x := l.index(library)
		faults = append(faults, x.faults...)
		for _, m := range slices.Concat(x.materials, l.shaderMaterials(library, libraries)) {
			if k := key(m.Name); !listed[k] {
				m.Path = cmp.Or(l.shaderImage(k, libraries), m.Path)
				list, listed[k] = append(list, m), true
			}
		}
	}
	return list, faults
}

func (l *Library) index(library document.Path) *index {
	x, _ := l.indexes.get(library) // an index holds its own faults
	return x
}

func (l *Library) readIndex(library document.Path, need need) (*index, error) {
	x := &index{byKey: map[string]int{}, byBase: map[string]int{}, shaders: map[string]shader.Shader{}, others: map[string]document.Path{}}
	var wads []document.Path
	switch {
	case extension(library) == wadExtension:
		wads = append(wads, library)
	case gamefs.IsArchive(library):
		l.addPackage(x, library, need)
	default:
		wads = x.addFolder(library, need)
		l.addScriptsBeside(x, library, need)
	}
	for _, file := range wads {
		need(file)
		if a, err := l.archives.get(file); err != nil {
			x.faults = append(x.faults, err)
		} else {
			x.addArchive(a, file)
		}
	}
	return x, nil
}

// add lists m unless its name is taken, and returns the entry that has the name.
func (x *index) add(m asset.Material) *asset.Material {
	k := key(m.Name)
	if _, taken := x.byKey[k]; !taken {
		x.byKey[k] = len(x.materials)
		if _, taken := x.byBase[path.Base(k)]; !taken {
			x.byBase[path.Base(k)] = len(x.materials)
		}
		x.materials = append(x.materials, m)
	}
	return &x.materials[x.byKey[k]]
}

func (x *index) addArchive(a *archive, file document.Path) {
	names := a.Names()
	slices.SortFunc(names, func(a, b string) int { return strings.Compare(key(a), key(b)) })
	for _, name := range names {
		x.add(asset.Material{Name: name, Path: file + lumpMark + document.Path(name), Library: file})
	}
	for _, warning := range a.warnings() {
		x.faults = append(x.faults, errors.New(warning))
	}
}

// addFolder lists the images below a folder, and returns the WAD files there.
func (x *index) addFolder(folder document.Path, need need) (wads []document.Path) {
	need(folder)
	files, root := fs.FS(builtin.FS), path.Clean(strings.TrimPrefix(string(folder), document.BuiltinPrefix))
	if !folder.Builtin() {
		files, root = os.DirFS(anyCase(folder.File())), "."
	}
	seen := 0
	_ = fs.WalkDir(files, root, func(name string, entry fs.DirEntry, err error) error { // faults are gathered instead
		name = strings.TrimPrefix(name, root+"/")
		file := folder.Resolve("./" + name)
		seen++
		switch {
		case err != nil:
			x.faults = append(x.faults, textfile.Named(file.File(), err))
		case seen > maxEntries:
			x.faults = append(x.faults, fmt.Errorf("%s: only its first %d files are searched for materials", folder.File(), maxEntries))
			return fs.SkipAll
		case entry.IsDir():
			if name != root && strings.HasPrefix(entry.Name(), ".") {
				return fs.SkipDir
			}
			need(file)
		case extension(file) == wadExtension:
			wads = append(wads, file)
		case slices.Contains(imageExtensions, extension(file)):
			x.addImage(name, file, folder)
		}
		return nil
	})
	return wads
}

func (x *index) addImage(name string, file, folder document.Path) {
	name = strings.ReplaceAll(strings.TrimSuffix(name, path.Ext(name)), "#", "*")
	m := x.add(asset.Material{Name: strings.TrimPrefix(name, texturesFolder), Path: file, Library: folder})
	if slices.Index(imageExtensions, extension(file)) < slices.Index(imageExtensions, extension(m.Path)) {
		m.Path = file
	}
}
