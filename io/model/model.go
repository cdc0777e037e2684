// Package model reads Wavefront OBJ and glTF 2.0 models. Both are taken to be in
// metres, with Y up and their front along +Z, and come out as [asset.Model] says.
// Errors start with the file and the place in it.
package model

import (
	"fmt"
	"path"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/io/model/internal/gltf"
	"fio-editor/io/model/internal/mesh"
	"fio-editor/io/model/internal/obj"
)

// Files is the only way by which a model reaches anything outside itself.
type Files struct {
	// Read returns the content of a file. Its errors start with the file's name.
	Read func(document.Path) ([]byte, error)
	// Decode decodes an image that is held in a model's own file.
	Decode func([]byte) (*asset.Image, error)
	// Exists, if set, lets a file that is named by its place on another machine be
	// looked for beside the model.
	Exists func(document.Path) bool
}

// Read returns the model in a file, whose extension tells its format. Textures
// that are files of their own are named, and not read.
func Read(file document.Path, files Files) (*asset.Model, error) {
	read := gltf.Read
	switch strings.ToLower(path.Ext(string(file))) {
	case ".gltf", ".glb":
	case ".obj":
		read = obj.Read
	default:
		return nil, fmt.Errorf("%s: not an OBJ, glTF or GLB model", file.File())
	}
	data, err := files.Read(file)
	if err != nil {
		return nil, err
	}
	return read(data, file, mesh.Files(files))
}
