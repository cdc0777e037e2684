package tscn

import (
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/export/exported"
)

// variant is a value as a scene file spells it.
type variant string

const (
	yes variant = "true"
	no  variant = "false"
)

func integer[N int | int32 | int64 | uint32](n N) variant { return variant(fmt.Sprint(n)) }

// float spells a number so that Godot does not read it as an integer.
func float(v float64) variant {
	digits := strconv.FormatFloat(v, 'g', -1, 64)
	if !strings.ContainsAny(digits, ".e") {
		digits += ".0"
	}
	return variant(digits)
}

// text spells a string. Godot's cannot hold U+0000, so that is replaced as bytes that are no UTF-8 are.
func text(s string) variant {
	var b strings.Builder
	b.WriteByte('"')
	for _, r := range strings.ReplaceAll(s, "\x00", "\uFFFD") {
		switch {
		case r == '"' || r == '\\':
			b.WriteString(`\` + string(r))
		case r == '\n':
			b.WriteString(`\n`)
		case r < ' ':
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
	}
	return variant(b.String() + `"`)
}

// construct spells a value that is made of numbers, without what sines leave in their last digits.
func construct(kind string, numbers ...float64) variant {
	parts := make([]string, len(numbers))
	for i, v := range numbers {
		parts[i] = strconv.FormatFloat(math.Round(v*1e6)/1e6+0, 'f', -1, 64)
	}
	return variant(kind + "(" + strings.Join(parts, ", ") + ")")
}

func vector(v document.Vec2) variant { return construct("Vector2", v[:]...) }

func vectori(p image.Point) variant { return construct("Vector2i", float64(p.X), float64(p.Y)) }

func rect(kind string, r image.Rectangle) variant {
	return construct(kind, float64(r.Min.X), float64(r.Min.Y), float64(r.Dx()), float64(r.Dy()))
}

func color(c document.Color) variant {
	return construct("Color", float64(c.R)/255, float64(c.G)/255, float64(c.B)/255, float64(c.A)/255)
}

func points(list []document.Vec2) variant {
	numbers := make([]float64, 0, 2*len(list))
	for _, p := range list {
		numbers = append(numbers, p[:]...)
	}
	return construct("PackedVector2Array", numbers...)
}

func joined[T any](items []T, spell func(T) variant) variant {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = string(spell(item))
	}
	return variant(strings.Join(parts, ", "))
}

func array[T any](items []T, spell func(T) variant) variant { return "[" + joined(items, spell) + "]" }

// entry is a key of a dictionary with its value.
type entry struct{ key, value variant }

func member(name string, value variant) entry { return entry{text(name), value} }

func dictionary(entries ...entry) variant {
	return "{" + joined(entries, func(e entry) variant { return e.key + ": " + e.value }) + "}"
}

// fields spells a dictionary of Godot's own types. A name that is repeated has the array of its values.
func (b *builder) fields(fields document.Fields) variant {
	var entries []entry
	for _, named := range exported.ByName(fields) {
		value := b.value(named[0].Value)
		if len(named) > 1 {
			value = array(named, func(f document.Field) variant { return b.value(f.Value) })
		}
		entries = append(entries, member(named[0].Name, value))
	}
	return dictionary(entries...)
}

func (b *builder) value(v document.Value) variant {
	v.File = b.Pictures.CopyOf(v.File)
	switch v.Kind {
	case document.BoolValue:
		return variant(strconv.FormatBool(v.Bool))
	case document.IntValue:
		return integer(v.Int)
	case document.FloatValue:
		return float(v.Float)
	case document.ColorValue:
		return color(v.Color)
	case document.VectorValue:
		return construct("Vector3", v.Vector[:]...)
	case document.PointValue:
		return vector(b.Level.Settings().Plane.ToPicture(v.Vector))
	case document.FileValue:
		return text(v.File.RelativeTo(b.Folder))
	case document.TileValue:
		return dictionary(member("image", text(v.File.RelativeTo(b.Folder))), member("rect", rect("Rect2i", v.Rect)))
	case document.RefValue:
		if !v.Ref.IsZero() {
			return text(v.Ref.String())
		}
	case document.ListValue:
		return array(v.List, b.value)
	case document.RecordValue:
		return b.fields(v.Record)
	case document.TextValue:
	}
	return text(v.Text)
}
