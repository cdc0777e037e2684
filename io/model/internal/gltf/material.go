package gltf

import (
	"errors"
	"fmt"
	"math"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/io/model/internal/mesh"
)

// texture is an image file or an embedded picture.
type texture struct {
	file  document.Path
	image *asset.Image
}

// fromLinear turns the amounts of light in which glTF gives colours into sRGB.
func fromLinear(c [4]float64) document.Color {
	channel := func(v float64) uint8 {
		if v <= 0.0031308 {
			return mesh.Byte(12.92 * v)
		}
		return mesh.Byte(1.055*math.Pow(v, 1/2.4) - 0.055)
	}
	return document.Color{R: channel(c[0]), G: channel(c[1]), B: channel(c[2]), A: mesh.Byte(c[3])}
}

// part returns the part that has a material, and how that lays its texture.
func (r *reader) part(i int) (part int, use textureUse, err error) {
	if i == none {
		if part, ok := r.parts[none]; ok {
			return part, plainMaterial().texture, nil
		}
		r.parts[none], err = r.addPart(new(plainMaterial()))
		return r.parts[none], plainMaterial().texture, err
	}
	part, err = open(r.parts, r.materials, "materials", i, r.addPart)
	if err != nil {
		return 0, use, err
	}
	return part, r.materials[i].texture, nil
}

func (r *reader) addPart(m *material) (int, error) {
	look := asset.Part{Color: fromLinear(m.color), Alpha: asset.AlphaMode(m.alpha), DoubleSided: m.doubleSided, Unlit: m.unlit}
	if m.texture.index != none {
		t, err := r.texture(m.texture.index)
		if err != nil {
			return 0, err
		}
		look.Texture, look.Image = t.file, t.image
	}
	return r.mesh.AddPart(look)
}

func (r *reader) texture(i int) (texture, error) {
	image, err := item(r.textures, "textures", i)
	if err != nil {
		return texture{}, err
	}
	if *image == none {
		r.warnf("textures[%d] has no image in a format that is read", i)
		return texture{}, nil
	}
	return open(r.openImages, r.images, "images", *image, r.openImage)
}

func (r *reader) openImage(p *picture) (t texture, err error) {
	var data []byte
	switch {
	case p.uri != "":
		data, t.file, err = r.resolve(p.uri)
	case p.view != none:
		data, _, err = r.view(p.view)
	default:
		err = errors.New("it has neither a uri nor a bufferView")
	}
	switch {
	case err != nil || t.file != "":
		return t, err
	case r.texels >= maxTexels:
		return t, fmt.Errorf("the images in the file have more than %d million pixels", maxTexels/1_000_000)
	}
	t.image, err = r.files.Decode(data)
	if err == nil {
		r.texels += len(t.image.RGBA.Pix) / 4
	}
	return t, err
}
