package assets

import (
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/textfile"
	"fio-editor/io/internal/input"
	"fio-editor/io/internal/shader"
)

const (
	scriptsFolder   = "scripts"
	shaderExtension = ".shader"
)

// addPackage lists the textures and shaders of a PAK or PK3 file.
func (l *Library) addPackage(x *index, file document.Path, need need) {
	need(file)
	a, err := l.packages.get(file)
	if err != nil {
		x.faults = append(x.faults, err)
		return
	}
	for _, name := range a.Names() {
		entry, _ := a.Find(name)
		switch folded := textfile.Fold(name); {
		case path.Dir(folded) == scriptsFolder && extension(entry) == shaderExtension:
			l.addShaders(x, entry)
		case !slices.Contains(imageExtensions, extension(entry)):
		case strings.HasPrefix(folded, texturesFolder):
			_, within, _ := strings.Cut(name, "/")
			x.addImage(within, entry, file)
		default:
			x.others[withoutExtension(folded)] = entry
		}
	}
}

// addScriptsBeside lists the shaders that belong to a game's textures folder.
func (l *Library) addScriptsBeside(x *index, folder document.Path, need need) {
	if textfile.Fold(folder.Base())+"/" != texturesFolder || folder.Builtin() {
		return
	}
	scripts, ok := new(input.Finder).Find(folder.Dir().Resolve(scriptsFolder))
	if !ok {
		return
	}
	need(scripts)
	x.root = folder.Dir()
	entries, _ := os.ReadDir(scripts.File()) // what is no folder has no shaders
	for _, entry := range entries {
		if file := scripts.Resolve("./" + entry.Name()); extension(file) == shaderExtension {
			need(file)
			l.addShaders(x, file)
		}
	}
}

func (l *Library) addShaders(x *index, file document.Path) {
	var list []shader.Shader
	data, err := l.readFile(file)
	if err == nil {
		list, err = shader.Read(data, file.File())
	}
	if err != nil {
		x.faults = append(x.faults, err)
	}
	for _, s := range list {
		if _, taken := x.shaders[key(s.Name)]; !taken && len(x.shaders) < maxEntries {
			x.shaders[key(s.Name)] = s
		}
	}
}

// shaderImage returns the image that stands for the shader with a key, or "" if there is no such shader or image.
func (l *Library) shaderImage(k string, libraries []document.Path) document.Path {
	for _, library := range libraries {
		s, ok := l.index(library).shaders[k]
		if !ok {
			continue
		}
		for _, name := range s.Images {
			if slices.Contains(imageExtensions, extension(document.Path(name))) {
				name = withoutExtension(name)
			}
			for _, library := range libraries {
				if file := l.index(library).image(name); file != "" {
					return file
				}
			}
		}
		break
	}
	return ""
}

// image returns the file of an image that a shader names, which need not be a texture, or "".
func (x *index) image(name string) document.Path {
	if i, ok := x.byKey[key(name)]; ok {
		return x.materials[i].Path
	}
	if x.root == "" || strings.HasPrefix(textfile.Fold(name), texturesFolder) {
		return x.others[key(name)]
	}
	var finder input.Finder
	for _, ext := range skinExtensions {
		if file, ok := finder.Find(x.root.Resolve("./" + name + ext)); ok {
			return file
		}
	}
	return ""
}

// shaderMaterials lists the shaders of one of the libraries that are textures and have an image.
func (l *Library) shaderMaterials(library document.Path, libraries []document.Path) (list []asset.Material) {
	shaders := l.index(library).shaders
	for _, k := range slices.Sorted(maps.Keys(shaders)) {
		folder, name, _ := strings.Cut(shaders[k].Name, "/")
		if textfile.Fold(folder)+"/" != texturesFolder {
			continue
		}
		if file := l.shaderImage(k, libraries); file != "" {
			list = append(list, asset.Material{Name: name, Path: file, Library: library})
		}
	}
	return list
}
