package gltf

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/io/model/internal/mesh"
)

// component is a type of number.
type component struct {
	size  int
	full  float64 // the value that stands for 1 when it is normalized
	index bool    // it may number vertices
	read  func([]byte) float64
}

var (
	little     = binary.LittleEndian
	components = map[int]component{
		5120: {1, math.MaxInt8, false, func(b []byte) float64 { return float64(int8(b[0])) }},
		5121: {1, math.MaxUint8, true, func(b []byte) float64 { return float64(b[0]) }},
		5122: {2, math.MaxInt16, false, func(b []byte) float64 { return float64(int16(little.Uint16(b))) }},
		5123: {2, math.MaxUint16, true, func(b []byte) float64 { return float64(little.Uint16(b)) }},
		5125: {4, math.MaxUint32, true, func(b []byte) float64 { return float64(little.Uint32(b)) }},
		5126: {4, 0, false, func(b []byte) float64 { return float64(math.Float32frombits(little.Uint32(b))) }},
	}
	// shapes are the types of element, by their width less one.
	shapes = []string{"SCALAR", "VEC2", "VEC3", "VEC4"}
)

// elements reads an accessor in place, so that its count allocates nothing.
type elements struct {
	component
	count, width, stride int
	normalized           bool
	data                 []byte // all are zero if it is nil
	// indices and values are nil unless it is sparse.
	indices, values *elements
}

// at returns an element, whose missing components are those of 0, 0, 0, 1.
func (e *elements) at(i int) mgl64.Vec4 {
	if e.indices != nil {
		if j, ok := sort.Find(e.indices.count, func(j int) int { return i - e.indices.number(j) }); ok {
			return e.values.at(j)
		}
	}
	v := mgl64.Vec4{3: 1}
	clear(v[:e.width])
	for c := 0; e.data != nil && c < e.width; c++ {
		v[c] = e.read(e.data[i*e.stride+c*e.size:])
		if e.normalized && e.full > 0 {
			v[c] = max(v[c]/e.full, -1)
		}
	}
	return v
}

// number returns an element that is an index.
func (e *elements) number(i int) int { return int(min(e.at(i)[0], math.MaxInt32)) }

// accessor opens an accessor, which must have one of the given widths.
func (r *reader) accessor(i int, widths ...int) (*elements, error) {
	e, err := open(r.openAccessors, r.accessors, "accessors", i, r.openAccessor)
	if err == nil && !slices.Contains(widths, e.width) {
		err = fmt.Errorf("accessors[%d] is a %s where a %s is needed", i, shapes[e.width-1], shapes[widths[0]-1])
	}
	return e, err
}

func (r *reader) openAccessor(a *accessor) (*elements, error) {
	like := elements{count: a.count, width: slices.Index(shapes, a.shape) + 1, normalized: a.normalized}
	if like.width == 0 {
		return nil, fmt.Errorf("its type %.20q is not a scalar or a vector", a.shape)
	}
	e, err := r.elements(a.span, like)
	if err != nil || a.replaced == 0 {
		return e, err
	}
	if a.replaced > 3*mesh.MaxVertices-r.sparseCount {
		return nil, mesh.ErrVertices
	}
	r.sparseCount += a.replaced
	like.count, a.values.component = a.replaced, a.component
	e.values, err = r.elements(a.values, like)
	if err != nil {
		return nil, fmt.Errorf("sparse values: %w", err)
	}
	e.indices, err = r.elements(a.indices, elements{count: a.replaced, width: 1})
	if err != nil {
		return nil, fmt.Errorf("sparse indices: %w", err)
	}
	for j, last := 0, -1; j < a.replaced; j++ {
		next := e.indices.number(j)
		if !e.indices.index || next <= last || next >= a.count {
			return nil, errors.New("its sparse indices must be unsigned, rise, and stay below its count")
		}
		last = next
	}
	return e, nil
}

// elements completes e with the bytes at s, all of which are there.
func (r *reader) elements(s span, e elements) (_ *elements, err error) {
	var known bool
	e.component, known = components[s.component]
	if !known {
		return nil, fmt.Errorf("its componentType %d is unknown", s.component)
	}
	if s.view == none {
		return &e, nil
	}
	e.data, e.stride, err = r.view(s.view)
	if err != nil {
		return nil, err
	}
	size := e.size * e.width
	if e.stride == 0 {
		e.stride = size
	}
	switch end := int64(s.offset) + int64(max(e.count-1, 0))*int64(e.stride) + int64(size); {
	case e.stride < size:
		return nil, fmt.Errorf("its elements of %d bytes overlap at a byteStride of %d", size, e.stride)
	case end > int64(len(e.data)):
		return nil, fmt.Errorf("its %d elements need %d bytes, and bufferViews[%d] has %d", e.count, end, s.view, len(e.data))
	}
	e.data = e.data[s.offset:]
	return &e, nil
}
