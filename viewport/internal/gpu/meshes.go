package gpu

import (
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"fio-editor/internal/base/asset"
	"fio-editor/projection"
	"fio-editor/viewport/internal/batch"
)

// mesh is a model on the GPU, in the layout of brush vertices.
type mesh struct {
	of              *asset.Model
	array, vertices uint32
	parts           []meshPart
}

// meshPart has an index buffer to itself, because the binding of GL's instanced
// draw takes an offset into one only as a pointer, which Go must not make.
type meshPart struct {
	indices uint32
	count   int32
}

// setVertexAttributes describes the bound buffer of [projection.Vertex] to the bound array.
func setVertexAttributes() {
	var v projection.Vertex
	const stride = int32(unsafe.Sizeof(v))
	gl.VertexAttribPointerWithOffset(0, 3, gl.FLOAT, false, stride, unsafe.Offsetof(v.Pos))
	gl.VertexAttribPointerWithOffset(1, 2, gl.FLOAT, false, stride, unsafe.Offsetof(v.Texel))
	gl.VertexAttribPointerWithOffset(2, 4, gl.BYTE, true, stride, unsafe.Offsetof(v.Normal))
	gl.VertexAttribPointerWithOffset(3, 4, gl.UNSIGNED_BYTE, true, stride, unsafe.Offsetof(v.Color))
}

func newMesh(model *asset.Model) mesh {
	m := mesh{of: model, array: newArray(8), vertices: generate(gl.GenBuffers)}
	var vertices []projection.Vertex
	for _, part := range model.Parts {
		indices := make([]uint32, len(part.Indices))
		for n, i := range part.Indices {
			indices[n] = uint32(len(vertices)) + i
		}
		buffer := generate(gl.GenBuffers)
		gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, buffer)
		gl.BufferData(gl.ELEMENT_ARRAY_BUFFER, byteSize(indices), address(indices), gl.STATIC_DRAW)
		m.parts = append(m.parts, meshPart{indices: buffer, count: int32(len(indices))})
		for _, v := range part.Vertices {
			n := v.Normal.Mul(127)
			vertices = append(vertices, projection.Vertex{
				Pos: v.Pos, Texel: v.UV, Normal: [4]int8{int8(n[0]), int8(n[1]), int8(n[2]), projection.InRepeats},
				Color: [4]uint8{v.Color.R, v.Color.G, v.Color.B, v.Color.A},
			})
		}
	}
	gl.BindBuffer(gl.ARRAY_BUFFER, m.vertices)
	gl.BufferData(gl.ARRAY_BUFFER, byteSize(vertices), address(vertices), gl.STATIC_DRAW)
	setVertexAttributes()
	for i := range uint32(4) {
		gl.VertexAttribDivisor(4+i, 1)
	}
	return m
}

func (m mesh) delete() {
	gl.DeleteVertexArrays(1, &m.array)
	gl.DeleteBuffers(1, &m.vertices)
	for _, part := range m.parts {
		gl.DeleteBuffers(1, &part.indices)
	}
}

func (d *Device) drawModel(l *Level, draw *batch.Draw) {
	if missing := int(draw.Model) + 1 - len(l.meshes); missing > 0 {
		l.meshes = append(l.meshes, make([]mesh, missing)...)
	}
	m := &l.meshes[draw.Model]
	if model := l.tables.Art.Models[draw.Model].Mesh; m.of != model {
		m.delete()
		*m = newMesh(model)
	}
	const stride = unsafe.Sizeof(batch.Pose{})
	gl.BindVertexArray(m.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, d.poses)
	for i := range uintptr(4) {
		gl.VertexAttribPointerWithOffset(4+uint32(i), 3, gl.FLOAT, false, int32(stride), uintptr(draw.First)*stride+12*i)
	}
	part := m.parts[draw.Part]
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, part.indices)
	gl.DrawElementsInstanced(gl.TRIANGLES, part.count, gl.UNSIGNED_INT, nil, draw.Count)
}
