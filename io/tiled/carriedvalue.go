package tiled

import (
	"image"

	"fio-editor/document"
)

// The property types that carry the kinds of value which Tiled lacks.
const (
	pointType = "fio:point"
	tileType  = "fio:tile"
)

// tileRecord returns a tile value as the record that carries it.
func tileRecord(v document.Value) document.Value {
	whole := func(name string, n int) document.Field {
		return document.Field{Name: name, Value: document.Value{Kind: document.IntValue, Int: int64(n)}}
	}
	return document.Value{Kind: document.RecordValue, Type: tileType, Record: document.Fields{
		whole("height", v.Rect.Dy()),
		{Name: "image", Value: document.Value{Kind: document.FileValue, File: v.File}},
		whole("width", v.Rect.Dx()), whole("x", v.Rect.Min.X), whole("y", v.Rect.Min.Y),
	}}
}

// restoreTile turns a record that was made by [tileRecord] back, and leaves any other value
// alone. JSON does not say that the image is a file, so resolve makes a path of its text.
func restoreTile(v document.Value, resolve func(string) document.Path) document.Value {
	if v.Type != tileType {
		return v
	}
	members := v.Record
	picture, _ := members.Get("image")
	if picture.Kind == document.TextValue {
		picture.File = resolve(picture.Text)
	}
	var sides [4]int
	for i, name := range []string{"x", "y", "width", "height"} {
		n, ok := take(&members, name, document.IntValue)
		if !ok || n.Int < 0 || n.Int > document.MaxCoordinate {
			return v
		}
		sides[i] = int(n.Int)
	}
	if len(members.Without("image")) > 0 {
		return v
	}
	rect := image.Rect(sides[0], sides[1], sides[0]+sides[2], sides[1]+sides[3])
	return document.Value{Kind: document.TileValue, File: picture.File, Rect: rect}
}
