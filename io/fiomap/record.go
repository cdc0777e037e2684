package fiomap

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/io/internal/codec"
)

// value reads any JSON value; it reports false for null.
func value(c *codec.Coder) (v document.Value, ok bool) {
	switch c.Kind() {
	case codec.NullKind:
		return v, false
	case codec.TextKind:
		codec.Text(c, &v.Text)
	case codec.BoolKind:
		v.Kind = document.BoolValue
		codec.Bool(c, &v.Bool)
	case codec.NumberKind:
		if n, whole := c.Whole(); whole {
			return document.Value{Kind: document.IntValue, Int: n}, true
		}
		v.Kind = document.FloatValue
		codec.Float(c, &v.Float)
	case codec.ListKind:
		v.Kind = document.ListValue
		c.Each(func() {
			item, _ := value(c)
			v.List = append(v.List, item)
		})
	case codec.ObjectKind:
		v.Kind = document.RecordValue
		c.EachMember(func(key []byte) {
			if member, ok := value(c); ok {
				v.Record = append(v.Record, document.Field{Name: string(key), Value: member})
			}
		})
	}
	return v, true
}

// record is a JSON object from which keys are taken one by one. What is left,
// and what is not of the type asked for, stays in fields.
type record struct {
	c      *codec.Coder
	fields document.Fields
}

func (r *reader) record(fields document.Fields) *record { return &record{r.c, slices.Clone(fields)} }

func namesOf(fields document.Fields) map[string]bool {
	names := make(map[string]bool, len(fields))
	for _, f := range fields {
		names[f.Name] = true
	}
	return names
}

func (r *record) has(key string) bool {
	_, ok := r.fields.Get(key)
	return ok
}

func (r *record) drop(keys ...string) {
	r.fields = slices.DeleteFunc(r.fields, func(f document.Field) bool { return slices.Contains(keys, f.Name) })
}

// take removes a key and returns its value, or usual if it has none that as accepts.
func take[T any](r *record, key string, usual T, as func(document.Value) (T, bool)) T {
	v, ok := r.fields.Get(key)
	if !ok {
		return usual
	}
	out, ok := as(v)
	if !ok {
		r.c.Warnf("%.60q does not hold what that key should; its default is used", key)
		return usual
	}
	r.drop(key)
	return out
}

func (r *record) number(key string, usual float64) float64 { return take(r, key, usual, asNumber) }
func (r *record) flag(key string, usual bool) bool         { return take(r, key, usual, asBool) }

func (r *record) text(key, usual string) string {
	return take(r, key, usual, func(v document.Value) (string, bool) {
		switch v.Kind {
		case document.IntValue, document.FloatValue:
			n, _ := asNumber(v)
			return strconv.FormatFloat(n, 'f', -1, 64), true
		case document.BoolValue:
			return strconv.FormatBool(v.Bool), true
		case document.TextValue, document.ColorValue, document.VectorValue, document.FileValue, document.RefValue, document.ListValue,
			document.RecordValue, document.PointValue, document.TileValue:
			// Of these, only a text is taken.
		}
		return v.Text, v.Kind == document.TextValue
	})
}

func (r *record) list(key string) []document.Value {
	return take(r, key, nil, func(v document.Value) ([]document.Value, bool) { return v.List, v.Kind == document.ListValue })
}

// child is empty if the key is missing.
func (r *record) child(key string) *record {
	return &record{r.c, take(r, key, nil, func(v document.Value) (document.Fields, bool) {
		return slices.Clone(v.Record), v.Kind == document.RecordValue
	})}
}

// vector returns three numbers as they stand, in Fio's space.
func (r *record) vector(key string, usual document.Vec3) document.Vec3 {
	return take(r, key, usual, func(v document.Value) (out document.Vec3, ok bool) {
		ok = asNumbers(v, out[:])
		return out, ok
	})
}

func (r *record) pair(key string, usual document.Vec2) document.Vec2 {
	return take(r, key, usual, func(v document.Value) (out document.Vec2, ok bool) {
		ok = asNumbers(v, out[:])
		return out, ok
	})
}

// color takes three channels from 0 to full; usual has them from 0 to 1.
func (r *record) color(key string, full float64, usual document.Vec3) document.Color {
	v := r.vector(key, usual.Mul(full)).Mul(1 / full)
	return document.Color{R: channel(v[0]), G: channel(v[1]), B: channel(v[2]), A: 255}
}

func channel(share float64) uint8 { return uint8(math.Round(255 * min(max(share, 0), 1))) }

// maxNumber keeps all arithmetic on a file's numbers finite.
const maxNumber = 1e15

func asNumber(v document.Value) (float64, bool) {
	n, ok := v.Float+float64(v.Int), v.Kind == document.IntValue || v.Kind == document.FloatValue
	if v.Kind == document.TextValue {
		var err error
		n, err = strconv.ParseFloat(strings.TrimSpace(v.Text), 64)
		ok = err == nil
	}
	return n, ok && math.Abs(n) <= maxNumber
}

func asNumbers(v document.Value, out []float64) bool {
	ok := len(v.List) >= len(out)
	for i := 0; ok && i < len(out); i++ {
		out[i], ok = asNumber(v.List[i])
	}
	return ok
}

func asBool(v document.Value) (on, ok bool) {
	if n, ok := asNumber(v); ok {
		return n != 0, true
	}
	switch strings.ToLower(strings.TrimSpace(v.Text)) {
	case "true", "on", "yes":
		return true, true
	case "false", "off", "no":
		return false, true
	}
	return v.Bool, v.Kind == document.BoolValue
}
