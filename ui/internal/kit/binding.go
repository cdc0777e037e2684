package kit

import "slices"

// Binding connects a control to a value that lives elsewhere.
type Binding[T any] struct {
	// Get returns the value, and false if it stands for several that differ.
	Get func() (T, bool)
	Set func(T)
}

// Bind connects a control to a variable, and calls changed, if given, after each change.
func Bind[T any](v *T, changed ...func()) Binding[T] {
	return Accessors(func() T { return *v }, func(to T) {
		*v = to
		for _, f := range changed {
			f()
		}
	})
}

// Accessors connects a control to a value through two functions.
func Accessors[T any](get func() T, set func(T)) Binding[T] {
	return Binding[T]{Get: func() (T, bool) { return get(), true }, Set: set}
}

// Convert shows a binding as one of another type.
func Convert[A, B any](b Binding[A], to func(A) B, from func(B) A) Binding[B] {
	return Binding[B]{
		Get: func() (B, bool) {
			v, uniform := b.Get()
			return to(v), uniform
		},
		Set: func(v B) { b.Set(from(v)) },
	}
}

type integer interface {
	~int | ~int64 | ~uint8 | ~uint16 | ~uint32
}

// Float shows a binding to an integer as one to a number.
func Float[T integer](b Binding[T]) Binding[float64] {
	return Convert(b, func(v T) float64 { return float64(v) }, func(v float64) T { return T(v) })
}

// Index shows a binding to an enumeration as one to a position in a list of names.
func Index[T integer](b Binding[T]) Binding[int] {
	return Convert(b, func(v T) int { return int(v) }, func(v int) T { return T(v) })
}

// Among binds a drop-down to one of a list of values.
func Among[T comparable](b Binding[T], values ...T) Binding[int] {
	return Convert(b, func(v T) int { return max(slices.Index(values, v), 0) }, func(i int) T { return values[i] })
}
