package behavior

import (
	"bytes"
	"reflect"
	"unsafe"
)

// Copier is a behaviour that an assignment does not copy, because its state has a map, a
// slice or another behaviour in it. A copy may go on in another game, on another goroutine.
type Copier interface {
	// Copy returns a behaviour in the same state, which shares nothing that either may change.
	Copy() Behavior
	// Same reports whether another behaviour of its type is in the same state. It is
	// asked at every snapshot, so it should be quick, and it may say no when in doubt.
	Same(other Behavior) bool
}

// Copy returns a behaviour in the same state as b.
func Copy(b Behavior) Behavior {
	if c, ok := b.(Copier); ok {
		return c.Copy()
	}
	from := reflect.ValueOf(b)
	if from.Kind() != reflect.Pointer {
		return b
	}
	to := reflect.New(from.Type().Elem())
	to.Elem().Set(from.Elem())
	copied, _ := to.Interface().(Behavior) // it has the type of b
	return copied
}

// Same reports whether two behaviours are in the same state. It may miss that they are, but never the opposite.
func Same(a, b Behavior) bool {
	x, y := reflect.ValueOf(a), reflect.ValueOf(b)
	if x.Type() != y.Type() {
		return false
	}
	if c, ok := a.(Copier); ok {
		return c.Same(b)
	}
	if x.Kind() != reflect.Pointer {
		return a == b
	}
	return sameMemory(x.UnsafePointer(), y.UnsafePointer(), x.Type().Elem().Size())
}

// SameBits reports whether two values are the same in memory, as they are after an
// assignment. Unlike ==, it takes any type, and tells a negative zero from zero.
func SameBits[T any](a, b *T) bool {
	return sameMemory(unsafe.Pointer(a), unsafe.Pointer(b), unsafe.Sizeof(*a))
}

func sameMemory(a, b unsafe.Pointer, size uintptr) bool {
	return bytes.Equal(unsafe.Slice((*byte)(a), size), unsafe.Slice((*byte)(b), size))
}
