// Package gpu keeps tables on the GPU and runs the lists that batch makes. All
// of it is called with one OpenGL 3.3 context current.
package gpu

import (
	"strings"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"fio-editor/viewport/internal/batch"
)

// Device holds what all levels and views share.
type Device struct {
	// MaxSide is the largest side of a texture, and of a target.
	MaxSide int

	// Software is set when the driver draws with the CPU.
	Software bool

	programs [batch.KindCount][variants]*program
	refused  [batch.KindCount][variants]bool
	err      error // of the last program that was refused
	linked   map[programSpec]*program
	featured map[featureSet]*program
	casters  [batch.KindCount]*program // for shadow maps; nil for the kinds that cast none
	shaders  [12]*program              // of light.frag
	lightErr error
	own      map[string]string // the shader files that stand in for those embedded

	quads, points, indices, sprites, poses         uint32 // buffers, filled anew each frame
	quadArray, pointArray, spriteArray, emptyArray uint32
	textures                                       textures
	terrain                                        terrainResources
	frame                                          uint64
	// matrix is scratch memory, since what is handed to GL would leave the stack.
	matrix [16]float32
}

// NewDevice compiles the program of tiles, which shows whether the driver takes our shaders.
func NewDevice() (*Device, error) {
	var texture, target int32
	gl.GetIntegerv(gl.MAX_TEXTURE_SIZE, &texture)
	gl.GetIntegerv(gl.MAX_RENDERBUFFER_SIZE, &target)
	d := &Device{MaxSide: int(min(texture, target)), linked: map[programSpec]*program{}}
	driver := strings.ToLower(gl.GoStr(gl.GetString(gl.RENDERER)))
	for _, name := range [...]string{"llvmpipe", "softpipe", "swiftshader", "software", "basic render"} {
		d.Software = d.Software || strings.Contains(driver, name)
	}
	if err := d.linkOne(batch.Tiles, 0); err != nil {
		return nil, err
	}

	for _, buffer := range [...]*uint32{&d.quads, &d.points, &d.indices, &d.sprites, &d.poses} {
		*buffer = generate(gl.GenBuffers)
	}
	d.quadArray = newInstancedArray(8)
	d.spriteArray = newInstancedArray(5)
	d.emptyArray = newArray(0)
	d.pointArray = newArray(3)
	var p batch.Point
	gl.BindBuffer(gl.ARRAY_BUFFER, d.points)
	gl.VertexAttribPointerWithOffset(0, 3, gl.FLOAT, false, int32(unsafe.Sizeof(p)), unsafe.Offsetof(p.Pos))
	gl.VertexAttribPointerWithOffset(1, 4, gl.UNSIGNED_BYTE, true, int32(unsafe.Sizeof(p)), unsafe.Offsetof(p.Color))
	gl.VertexAttribPointerWithOffset(2, 1, gl.FLOAT, false, int32(unsafe.Sizeof(p)), unsafe.Offsetof(p.Width))
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	return d, nil
}

// generate returns one new name from a function such as gl.GenBuffers.
func generate(gen func(int32, *uint32)) uint32 {
	var name uint32
	gen(1, &name)
	return name
}

// newArray returns a bound vertex array with its first attributes enabled.
func newArray(attributes uint32) uint32 {
	array := generate(gl.GenVertexArrays)
	gl.BindVertexArray(array)
	for i := range attributes {
		gl.EnableVertexAttribArray(i)
	}
	return array
}

func newInstancedArray(attributes uint32) uint32 {
	array := newArray(attributes)
	for i := range attributes {
		gl.VertexAttribDivisor(i, 1)
	}
	return array
}

func address[T any](values []T) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(values)) }

func byteSize[T any](values []T) int {
	var one T
	return len(values) * int(unsafe.Sizeof(one))
}

// stream replaces the content of a buffer.
func stream[T any](buffer uint32, values []T) {
	if len(values) > 0 {
		gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
		gl.BufferData(gl.ARRAY_BUFFER, byteSize(values), address(values), gl.STREAM_DRAW)
	}
}

// attribute is one member of an instance. Whole numbers stay so unless they are bytes to be scaled.
type attribute struct {
	size   int32
	kind   uint32
	offset uintptr
	scaled bool
}

// setInstanceAttributes makes one element of a buffer the first instance; OpenGL 3.3 has no base instance.
func setInstanceAttributes(array, buffer uint32, first int32, stride uintptr, attributes ...attribute) {
	gl.BindVertexArray(array)
	gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
	for i, a := range attributes {
		if offset := uintptr(first)*stride + a.offset; a.kind == gl.FLOAT || a.scaled {
			gl.VertexAttribPointerWithOffset(uint32(i), a.size, a.kind, a.scaled, int32(stride), offset)
		} else {
			gl.VertexAttribIPointerWithOffset(uint32(i), a.size, a.kind, int32(stride), offset)
		}
	}
}

func floats(size int32, offset uintptr) attribute { return attribute{size, gl.FLOAT, offset, false} }

func (d *Device) bindQuads(first int32) {
	var q batch.Quad
	setInstanceAttributes(d.quadArray, d.quads, first, unsafe.Sizeof(q),
		floats(3, unsafe.Offsetof(q.Corner)), floats(3, unsafe.Offsetof(q.U)), floats(3, unsafe.Offsetof(q.V)),
		attribute{1, gl.UNSIGNED_INT, unsafe.Offsetof(q.Word), false}, attribute{4, gl.UNSIGNED_BYTE, unsafe.Offsetof(q.Color), false},
		floats(4, unsafe.Offsetof(q.Part)), floats(1, unsafe.Offsetof(q.Shade)), floats(2, unsafe.Offsetof(q.Cut)))
}

func (d *Device) bindSprites(first int32) {
	var s batch.Sprite
	setInstanceAttributes(d.spriteArray, d.sprites, first, unsafe.Sizeof(s),
		floats(4, unsafe.Offsetof(s.Pos)), floats(2, unsafe.Offsetof(s.Corner)), floats(4, unsafe.Offsetof(s.Edges)),
		attribute{1, gl.UNSIGNED_INT, unsafe.Offsetof(s.Look), false}, attribute{4, gl.UNSIGNED_BYTE, unsafe.Offsetof(s.Color), true})
}
