// Package gltf reads glTF 2.0 models, as JSON or packed in a GLB file. A fault
// in the JSON is placed by its line, and any other by its object: accessors[2].
package gltf

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/textfile"
	"fio-editor/io/internal/codec"
	"fio-editor/io/model/internal/mesh"
)

// The limits of a file, beside those of every model.
const (
	maxObjects = 1_000_000
	maxValues  = 16_000_000
	maxBytes   = 1 << 30 // of all buffers
	maxTexels  = 1 << 28 // of all embedded images
)

// The extensions that are read.
const (
	unlit            = "KHR_materials_unlit"
	glossiness       = "KHR_materials_pbrSpecularGlossiness"
	textureTransform = "KHR_texture_transform"
	quantization     = "KHR_mesh_quantization"
	webP             = "EXT_texture_webp"
	// Lights and cameras are no part of a model.
	lights = "KHR_lights_punctual"
)

var extensions = []string{unlit, glossiness, textureTransform, quantization, webP, lights}

type reader struct {
	root
	file     document.Path
	files    mesh.Files
	packed   []byte // the binary chunk of a GLB
	mesh     mesh.Builder
	warnings []string

	// What has been opened so far, by index, and how much of each limit it takes.
	openBuffers                    map[int][]byte
	openAccessors                  map[int]*elements
	openImages                     map[int]texture
	parts                          map[int]int // by material
	byteCount, texels, sparseCount int
}

// Read returns the model in the content of a .gltf or .glb file.
func Read(data []byte, file document.Path, files mesh.Files) (*asset.Model, error) {
	r := &reader{
		file: file, files: files, openBuffers: map[int][]byte{}, openAccessors: map[int]*elements{},
		openImages: map[int]texture{}, parts: map[int]int{},
	}
	text, err := r.unpack(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.File(), err)
	}
	// Its warnings are about the members that are not asked for, of which glTF has many.
	if _, err := codec.Read(text, file.File(), func(c *codec.Coder) { c.Object(func() { r.read(c) }) }); err != nil {
		return nil, err
	}
	m, err := r.model()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.File(), err)
	}
	return m, nil
}

// unpack returns the JSON in data, and keeps a GLB's binary chunk.
func (r *reader) unpack(data []byte) (text []byte, err error) {
	text = data
	if bytes.HasPrefix(data, []byte("glTF")) {
		text, r.packed, err = chunks(data)
		if err != nil {
			return nil, err
		}
	}
	text = textfile.Text(text)
	if bytes.Count(text, []byte("{")) > maxObjects || bytes.Count(text, []byte(",")) > maxValues {
		return nil, fmt.Errorf("its JSON has more than %d million objects or %d million values", maxObjects/1_000_000, maxValues/1_000_000)
	}
	return text, nil
}

func chunks(data []byte) (text, packed []byte, err error) {
	const headerSize, chunkHeaderSize = 12, 8
	number := func(at int64) int64 { return int64(binary.LittleEndian.Uint32(data[at:])) }
	switch {
	case len(data) < headerSize || number(8) > int64(len(data)):
		return nil, nil, errors.New("the file is cut short")
	case number(4) != 2:
		return nil, nil, fmt.Errorf("it is a GLB file of version %d, and only 2 is read", number(4))
	}
	for at, end := int64(headerSize), number(8); at < end; {
		start := at + chunkHeaderSize
		if start > end || start+number(at) > end {
			return nil, nil, fmt.Errorf("the chunk at byte %d reaches past the end of the file", at)
		}
		switch chunk, kind := data[start:start+number(at)], string(data[at+4:start]); {
		case kind == "JSON" && text == nil:
			text = bytes.TrimRight(chunk, "\x00")
		case kind == "BIN\x00" && packed == nil:
			packed = chunk
		}
		at = start + number(at)
	}
	if text == nil {
		return nil, nil, errors.New("it has no JSON chunk")
	}
	return text, packed, nil
}

func (r *root) checkVersion() error {
	switch {
	case !strings.HasPrefix(r.version+".", "2."):
		return fmt.Errorf("it is glTF %.20s, and only 2.0 is read", r.version)
	case r.minVersion != "" && r.minVersion != "2.0":
		return fmt.Errorf("it needs glTF %.20s, and only 2.0 is read", r.minVersion)
	}
	return nil
}

func (r *reader) model() (*asset.Model, error) {
	if err := r.checkVersion(); err != nil {
		return nil, err
	}
	for _, name := range r.required {
		if !slices.Contains(extensions, name) {
			return nil, fmt.Errorf("it needs the extension %.80q, which the editor lacks; export it without that", name)
		}
	}
	if r.animated {
		r.warnf("its animations are not played")
	}
	if err := r.addScene(); err != nil {
		return nil, err
	}
	return r.mesh.Model(r.warnings)
}

// warnf notes something once.
func (r *reader) warnf(format string, a ...any) {
	const most = 100
	if text := r.file.File() + ": " + fmt.Sprintf(format, a...); len(r.warnings) < most && !slices.Contains(r.warnings, text) {
		r.warnings = append(r.warnings, text)
	}
}

// item returns an object of one of the file's lists.
func item[T any](list []T, name string, i int) (*T, error) {
	if i < 0 || i >= len(list) {
		return nil, fmt.Errorf("there is no %s[%d]: the file has %d", name, i, len(list))
	}
	return &list[i], nil
}

// open makes something of an object once, and places its errors.
func open[T, V any](opened map[int]V, list []T, name string, i int, build func(*T) (V, error)) (v V, err error) {
	if v, ok := opened[i]; ok {
		return v, nil
	}
	object, err := item(list, name, i)
	if err != nil {
		return v, err
	}
	v, err = build(object)
	if err != nil {
		return v, fmt.Errorf("%s[%d]: %w", name, i, err)
	}
	opened[i] = v
	return v, nil
}
