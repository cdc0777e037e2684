package tool

import (
	"cmp"
	"math"
	"slices"
)

// State names a value of which each open level has its own, and that lasts from
// one choice of a tool to the next. Tools share the value by sharing the State.
type State[T any] struct {
	// Initial is the value in a level that was just opened.
	Initial T
	_       byte // values of no size may share an address, and the address is the name
}

// In returns the value in one level, to read or to write.
func (st *State[T]) In(ctl *Controller) *T {
	value, ok := ctl.states[st].(*T)
	if !ok {
		value = new(st.Initial)
		ctl.states[st] = value
	}
	return value
}

// Setting is a [State] that the user chooses, and whose changes the window is told of.
type Setting[T any] struct {
	state State[T]
	limit func(T) T
}

// NewSetting returns a setting with an initial value.
func NewSetting[T any](initial T) *Setting[T] { return &Setting[T]{state: State[T]{Initial: initial}} }

// NewBoundedSetting returns a setting whose values are kept within a range.
func NewBoundedSetting[T cmp.Ordered](initial, least, most T) *Setting[T] {
	s := NewSetting(initial)
	s.limit = func(v T) T { return min(max(v, least), most) }
	return s
}

// Get returns the value in one level.
func (s *Setting[T]) Get(ctl *Controller) T { return *s.state.In(ctl) }

// Set changes the value in one level.
func (s *Setting[T]) Set(ctl *Controller, v T) {
	if s.limit != nil {
		v = s.limit(v)
	}
	*s.state.In(ctl) = v
	ctl.Invalidate()
}

// Bind returns the binding of a control to the setting.
func (s *Setting[T]) Bind() Binding[T] { return Bind(s.Get, s.Set) }

// Binding joins a control of the options bar to a value. The error of Set is shown to the user.
type Binding[T any] struct {
	Get func(*Controller) T
	Set func(*Controller, T) error
}

// Bind returns a binding that takes every value.
func Bind[T any](get func(*Controller) T, set func(*Controller, T)) Binding[T] {
	return Binding[T]{Get: get, Set: func(ctl *Controller, v T) error {
		set(ctl, v)
		return nil
	}}
}

// Float adapts a whole number to a [Number] or a [Slider].
func Float(b Binding[int]) Binding[float64] {
	return Binding[float64]{
		Get: func(ctl *Controller) float64 { return float64(b.Get(ctl)) },
		Set: func(ctl *Controller, v float64) error { return b.Set(ctl, int(math.Round(v))) },
	}
}

// Index adapts one of some values to a [Choice], which has a title for each.
func Index[T comparable](b Binding[T], values ...T) Binding[int] {
	return Binding[int]{
		Get: func(ctl *Controller) int { return slices.Index(values, b.Get(ctl)) },
		Set: func(ctl *Controller, i int) error { return b.Set(ctl, values[i]) },
	}
}
