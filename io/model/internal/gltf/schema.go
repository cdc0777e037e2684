package gltf

import (
	"math"

	"fio-editor/io/internal/codec"
)

// none stands for an index that the file leaves out.
const none = -1

// root is the part of a file's JSON that bears on how its model looks.
type root struct {
	version, minVersion string
	required            []string
	scene               int
	scenes              [][]int
	nodes               []node
	meshes              [][]primitive
	accessors           []accessor
	views               []view
	buffers             []buffer
	materials           []material
	textures            []int // the image of each
	images              []picture
	animated            bool
}

type node struct {
	children           []int
	mesh, skin         int
	matrix             *[16]float64
	translation, scale [3]float64
	rotation           [4]float64
}

type primitive struct {
	attributes              map[string]int
	indices, material, mode int
	morphs                  bool
}

type accessor struct {
	span
	count      int
	shape      string
	normalized bool
	// The sparse elements.
	replaced        int
	indices, values span
}

// span says where numbers start and what they are.
type span struct{ view, offset, component int }

type view struct{ buffer, offset, length, stride int }

type buffer struct {
	uri    string
	length int
}

type material struct {
	color              [4]float64
	texture            textureUse
	alpha              alphaMode
	doubleSided, unlit bool
}

type alphaMode uint8 // in the order of [asset.AlphaMode]

type textureUse struct {
	index, set    int
	offset, scale [2]float64
	rotation      float64
}

type picture struct {
	uri  string
	view int
}

var whole = codec.Between[int](0, math.MaxInt32)

func object(c *codec.Coder, key string, members func()) {
	c.Member(key, false, func() { c.Object(members) })
}

func floats(c *codec.Coder, key string, into []float64) {
	c.Member(key, false, func() { codec.Tuple(c, into, codec.Float) })
}

func index(c *codec.Coder, key string, i *int) { codec.Default(c, key, i, none, whole) }

// objects reads a list of objects.
func objects[T any](c *codec.Coder, key string, list *[]T, members func(*codec.Coder, *T)) {
	codec.List(c, key, list, func(c *codec.Coder, v *T) { c.Object(func() { members(c, v) }) })
}

func (r *root) read(c *codec.Coder) {
	codec.Required(c, "asset", r, func(c *codec.Coder, r *root) {
		c.Object(func() {
			codec.Required(c, "version", &r.version, codec.Text)
			codec.Optional(c, "minVersion", &r.minVersion, codec.Text)
		})
	})
	if c.OK() && r.checkVersion() != nil {
		return // the rest has another form
	}
	codec.List(c, "extensionsRequired", &r.required, codec.Text)
	index(c, "scene", &r.scene)
	objects(c, "scenes", &r.scenes, func(c *codec.Coder, roots *[]int) { codec.List(c, "nodes", roots, whole) })
	objects(c, "nodes", &r.nodes, readNode)
	objects(c, "meshes", &r.meshes, func(c *codec.Coder, m *[]primitive) { objects(c, "primitives", m, readPrimitive) })
	objects(c, "accessors", &r.accessors, readAccessor)
	objects(c, "bufferViews", &r.views, func(c *codec.Coder, v *view) {
		codec.Required(c, "buffer", &v.buffer, whole)
		codec.Optional(c, "byteOffset", &v.offset, whole)
		codec.Required(c, "byteLength", &v.length, whole)
		codec.Optional(c, "byteStride", &v.stride, codec.Between[int](0, 252))
	})
	objects(c, "buffers", &r.buffers, func(c *codec.Coder, b *buffer) {
		codec.Optional(c, "uri", &b.uri, codec.Text)
		codec.Required(c, "byteLength", &b.length, whole)
	})
	objects(c, "materials", &r.materials, readMaterial)
	objects(c, "textures", &r.textures, func(c *codec.Coder, image *int) {
		index(c, "source", image)
		if *image == none {
			object(c, "extensions", func() { object(c, webP, func() { index(c, "source", image) }) })
		}
	})
	objects(c, "images", &r.images, func(c *codec.Coder, p *picture) {
		codec.Optional(c, "uri", &p.uri, codec.Text)
		index(c, "bufferView", &p.view)
	})
	c.Member("animations", false, func() { c.Each(func() { r.animated = true }) })
}

func readNode(c *codec.Coder, n *node) {
	n.scale, n.rotation = [3]float64{1, 1, 1}, [4]float64{3: 1}
	codec.List(c, "children", &n.children, whole)
	index(c, "mesh", &n.mesh)
	index(c, "skin", &n.skin)
	codec.Pointer(c, "matrix", &n.matrix, func(c *codec.Coder, m *[16]float64) { codec.Tuple(c, m[:], codec.Float) })
	floats(c, "translation", n.translation[:])
	floats(c, "rotation", n.rotation[:])
	floats(c, "scale", n.scale[:])
}

func readPrimitive(c *codec.Coder, p *primitive) {
	codec.Required(c, "attributes", &p.attributes, func(c *codec.Coder, into *map[string]int) {
		*into = map[string]int{}
		c.EachMember(func(key []byte) {
			var i int
			whole(c, &i)
			(*into)[string(key)] = i
		})
	})
	index(c, "indices", &p.indices)
	index(c, "material", &p.material)
	codec.Default(c, "mode", &p.mode, triangleList, codec.Between[int](0, triangleFan))
	c.Member("targets", false, func() { c.Each(func() { p.morphs = true }) })
}

func (s *span) read(c *codec.Coder) {
	index(c, "bufferView", &s.view)
	codec.Optional(c, "byteOffset", &s.offset, whole)
	codec.Optional(c, "componentType", &s.component, whole)
}

func readAccessor(c *codec.Coder, a *accessor) {
	a.read(c)
	codec.Required(c, "count", &a.count, whole)
	codec.Required(c, "type", &a.shape, codec.Text)
	codec.Optional(c, "normalized", &a.normalized, codec.Bool)
	object(c, "sparse", func() {
		spanned := func(c *codec.Coder, s *span) { c.Object(func() { s.read(c) }) }
		codec.Required(c, "count", &a.replaced, whole)
		codec.Required(c, "indices", &a.indices, spanned)
		codec.Required(c, "values", &a.values, spanned)
	})
}

// plainMaterial is what a primitive with no material has.
func plainMaterial() material {
	return material{color: [4]float64{1, 1, 1, 1}, texture: textureUse{index: none, scale: [2]float64{1, 1}}}
}

func readMaterial(c *codec.Coder, m *material) {
	*m = plainMaterial()
	colored := func(factor, texture string) func() {
		return func() {
			floats(c, factor, m.color[:])
			object(c, texture, func() { m.texture.read(c) })
		}
	}
	object(c, "pbrMetallicRoughness", colored("baseColorFactor", "baseColorTexture"))
	codec.Optional(c, "alphaMode", &m.alpha, codec.Enum[alphaMode]("OPAQUE", "MASK", "BLEND"))
	codec.Optional(c, "doubleSided", &m.doubleSided, codec.Bool)
	object(c, "extensions", func() {
		object(c, unlit, func() { m.unlit = true })
		object(c, glossiness, colored("diffuseFactor", "diffuseTexture"))
	})
}

func (t *textureUse) read(c *codec.Coder) {
	codec.Required(c, "index", &t.index, whole)
	codec.Optional(c, "texCoord", &t.set, whole)
	object(c, "extensions", func() {
		object(c, textureTransform, func() {
			floats(c, "offset", t.offset[:])
			floats(c, "scale", t.scale[:])
			codec.Optional(c, "rotation", &t.rotation, codec.Float)
			codec.Default(c, "texCoord", &t.set, t.set, whole)
		})
	})
}
