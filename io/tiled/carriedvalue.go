package tiled

import (
	"image"
	"slices"

	"fio-editor/document"
)

// tileType is the property type that carries a tile field.
const tileType = "fio:tile"

// tileRecord returns a tile value as the record that carries it.
func tileRecord(v document.Value) document.Value {
	whole := func(name string, n int) document.Field {
		return document.Field{Name: name, Value: document.Value{Kind: document.IntValue, Int: int64(n)}}
	}
	members := document.Fields{
		whole("height", v.Rect.Dy()),
		{Name: "image", Value: document.Value{Kind: document.FileValue, File: v.File}},
		whole("width", v.Rect.Dx()), whole("x", v.Rect.Min.X), whole("y", v.Rect.Min.Y),
	}
	if c := v.Clip; c != (document.Clip{}) {
		members = slices.Concat(document.Fields{
			whole("clipFrames", c.Frames), whole("clipMillis", c.FrameMillis), whole("clipOrient", int(c.Orient)),
			whole("clipStepX", c.FrameStep.X), whole("clipStepY", c.FrameStep.Y), {Name: "clipTag", Value: document.Value{Text: c.Tag}},
		}, members)
	}
	return document.Value{Kind: document.RecordValue, Type: tileType, Record: members}
}

// takeClip removes the members that carry a tile's animation, and holds them to their ranges.
func takeClip(members *document.Fields) document.Clip {
	whole := func(name string, lo, hi int64) int {
		n, _ := take(members, name, document.IntValue)
		return int(min(max(n.Int, lo), hi))
	}
	const far = document.MaxCoordinate
	tag, _ := take(members, "clipTag", document.TextValue)
	return document.Clip{
		Frames: whole("clipFrames", 0, document.MaxSpriteFrames), FrameMillis: whole("clipMillis", 0, far), Tag: tag.Text,
		FrameStep: image.Pt(whole("clipStepX", -far, far), whole("clipStepY", -far, far)), Orient: document.Orient(whole("clipOrient", 0, 7)),
	}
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
	clip := takeClip(&members)
	if len(members.Without("image")) > 0 {
		return v
	}
	rect := image.Rect(sides[0], sides[1], sides[0]+sides[2], sides[1]+sides[3])
	return document.Value{Kind: document.TileValue, File: picture.File, Rect: rect, Clip: clip}
}
