package glb

import "fio-editor/internal/export/engines/scene"

// The parts of glTF 2.0 that are written.

const (
	lightsExtension = "KHR_lights_punctual"
	unlitExtension  = "KHR_materials_unlit"
)

// The numbers that glTF has from OpenGL.
const (
	unsignedShort, unsignedInt, float = 5123, 5125, 5126
	vertexTarget, indexTarget         = 34962, 34963
	nearest, nearestAmongMipmaps      = 9728, 9986
	repeat, clampToEdge               = 10497, 33071
)

type root struct {
	Asset struct {
		Version   string `json:"version"`
		Generator string `json:"generator"`
	} `json:"asset"`
	ExtensionsUsed []string `json:"extensionsUsed,omitempty"`
	Extensions     struct {
		Punctual struct {
			Lights []light `json:"lights"`
		} `json:"KHR_lights_punctual"`
	} `json:"extensions,omitzero"`
	Scene       int          `json:"scene"`
	Scenes      []sceneEntry `json:"scenes"`
	Nodes       []node       `json:"nodes"`
	Meshes      []mesh       `json:"meshes,omitempty"`
	Materials   []material   `json:"materials,omitempty"`
	Textures    []texture    `json:"textures,omitempty"`
	Samplers    []sampler    `json:"samplers,omitempty"`
	Images      []picture    `json:"images,omitempty"`
	Accessors   []accessor   `json:"accessors,omitempty"`
	BufferViews []bufferView `json:"bufferViews,omitempty"`
	Buffers     []buffer     `json:"buffers,omitempty"`
}

type sceneEntry struct {
	Name  string `json:"name"`
	Nodes []int  `json:"nodes"`
}

type node struct {
	Name        string      `json:"name"`
	Translation [3]float32  `json:"translation,omitzero"`
	Rotation    *[4]float32 `json:"rotation,omitempty"`
	Scale       *[3]float32 `json:"scale,omitempty"`
	Mesh        *int        `json:"mesh,omitempty"`
	Children    []int       `json:"children,omitempty"`
	Extensions  struct {
		Punctual struct {
			Light *int `json:"light"`
		} `json:"KHR_lights_punctual"`
	} `json:"extensions,omitzero"`
	Extras *scene.Extras `json:"extras,omitempty"`
}

type light struct {
	Name      string    `json:"name"`
	Type      string    `json:"type"`
	Color     []float32 `json:"color"`
	Intensity float32   `json:"intensity"`
	Range     float32   `json:"range,omitempty"`
	Spot      *spot     `json:"spot,omitempty"`
}

type spot struct {
	Inner float32 `json:"innerConeAngle"`
	Outer float32 `json:"outerConeAngle"`
}

type mesh struct {
	Name       string      `json:"name"`
	Primitives []primitive `json:"primitives"`
	Extras     struct {
		LightmapSize int `json:"lightmap_size"`
	} `json:"extras,omitzero"`
}

type primitive struct {
	Attributes struct {
		Position   int  `json:"POSITION"`
		Normal     *int `json:"NORMAL,omitempty"`
		UV         *int `json:"TEXCOORD_0,omitempty"`
		LightmapUV *int `json:"TEXCOORD_1,omitempty"`
		Color      *int `json:"COLOR_0,omitempty"`
	} `json:"attributes"`
	Indices  int `json:"indices"`
	Material int `json:"material"`
}

type material struct {
	Name string `json:"name"`
	PBR  struct {
		Color   [4]float32 `json:"baseColorFactor"`
		Texture struct {
			Index *int `json:"index"`
		} `json:"baseColorTexture,omitzero"`
		Metallic float32 `json:"metallicFactor"`
	} `json:"pbrMetallicRoughness"`
	AlphaMode   string `json:"alphaMode"`
	DoubleSided bool   `json:"doubleSided,omitempty"`
	Extensions  struct {
		Unlit *struct{} `json:"KHR_materials_unlit"`
	} `json:"extensions,omitzero"`
	Extras struct {
		Surface string `json:"surface"`
	} `json:"extras,omitzero"`
}

type texture struct {
	Sampler int `json:"sampler"`
	Source  int `json:"source"`
}

type sampler struct {
	MagFilter int `json:"magFilter"`
	MinFilter int `json:"minFilter"`
	WrapS     int `json:"wrapS"`
	WrapT     int `json:"wrapT"`
}

type picture struct {
	Name       string `json:"name"`
	MimeType   string `json:"mimeType"`
	BufferView int    `json:"bufferView"`
}

type accessor struct {
	BufferView    int    `json:"bufferView"`
	ByteOffset    int    `json:"byteOffset,omitempty"`
	ComponentType int    `json:"componentType"`
	Count         int    `json:"count"`
	Type          string `json:"type"`
	// Min and Max must equal the 32-bit values exactly.
	Min []float64 `json:"min,omitempty"`
	Max []float64 `json:"max,omitempty"`
}

type bufferView struct {
	Buffer     int `json:"buffer"`
	ByteOffset int `json:"byteOffset"`
	ByteLength int `json:"byteLength"`
	ByteStride int `json:"byteStride,omitempty"`
	Target     int `json:"target,omitempty"`
}

type buffer struct {
	ByteLength int `json:"byteLength"`
}
