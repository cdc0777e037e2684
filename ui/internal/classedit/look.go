package classedit

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/tilepick"
	"fio-editor/ui/internal/workspace"
)

// The ways in which a picture fills its size.
const (
	stretched = iota
	repeated
	nineSlice
)

var standing = document.Vec2{0.5, 1}

func (e *editor) picker() tilepick.Picker {
	return tilepick.Picker{Kit: e.kit, Assets: e.work.Assets, Level: e.doc.Level, Near: e.lastIcon}
}

// lastIcon returns the image of the chosen enum's last icon, where the next is likely to be.
func (e *editor) lastIcon() (file document.Path) {
	for _, v := range e.chosen.class.Enum.Values {
		file = cmp.Or(v.Icon, file)
	}
	return file
}

// numbers binds a control to each of some numbers of the chosen class.
func (e *editor) numbers(name string, count int, at func(c class, axis int) *float64) (list []kit.Binding[float64]) {
	for axis := range count {
		list = append(list, member(e, name, func(c class) *float64 { return at(c, axis) }))
	}
	return list
}

func hasLook(c class) bool { return !c.Sprite.IsZero() || c.LookField != "" }

// lookShape sums up what decides the rows of [editor.look].
func (e *editor) lookShape() string {
	c := e.chosen.class
	return fmt.Sprint(hasLook(c), c.Sprite.Tile.Empty(), e.shownPart(c).Empty(), c.Sprite.Frames > 1, fillOf(c), e.lookFields())
}

func (e *editor) look() {
	f := e.classForm
	f.Heading("Look")
	f.Color("Colour", member(e, "colour", func(c class) *document.Color { return &c.Color }), "")
	f.File("Sprite",
		file(property(e, "sprite", func(c class) document.Path { return c.Sprite.Image }, func(c class, image document.Path) error {
			c.Sprite, c.Marker = document.Sprite{}, false
			if image != "" || c.LookField != "" {
				c.Sprite = document.Sprite{Image: image, Anchor: standing}
			}
			return nil
		})), workspace.ImageExtensions())
	f.Row("Tiles", e.picker().Button("Look of the class", property(e, "tiles", func(c class) tilepick.Part {
		return tilepick.Part{Image: c.Sprite.Image, Rect: c.Sprite.Rect}
	}, e.setTiles))).Help("One tile or a block of tiles, in the place of a whole image")
	e.follows()
	if hasLook(e.chosen.class) {
		e.spriteRows()
	}
	if e.doc.Flat() {
		e.flatBox()
		return
	}
	f.File("Model", file(member(e, "model", func(c class) *document.Path { return &c.Model })), []string{".obj", ".gltf", ".glb"})
	f.Numbers("Box from", "X Y Z", boxReach, e.numbers("box", 3, func(c class, i int) *float64 { return &c.Box.Min[i] })...).
		Help(boxHelp)
	f.Numbers("Box to", "X Y Z", boxReach, e.numbers("box", 3, func(c class, i int) *float64 { return &c.Box.Max[i] })...)
}

func (e *editor) setTiles(c class, part tilepick.Part) error {
	if !hasLook(c) || c.Marker {
		c.Sprite, c.Marker = document.Sprite{Anchor: standing}, false
	}
	c.Sprite.Tile = 0
	c.Sprite.Image, c.Sprite.Rect = part.Image, part.Rect
	if !hasLook(c) {
		c.Sprite = document.Sprite{}
	} else if c.Sprite.Frames > 1 {
		c.Sprite.FrameStep = e.stepAfter(c)
	}
	return nil
}

// lookFields lists the fields of the chosen class that can choose its picture.
func (e *editor) lookFields() (names []string) {
	for _, d := range e.chosen.class.Defs {
		if v := *cmp.Or(d.Item, &d.Default); v.Kind == document.TileValue || e.doc.Level().EnumOf(v) != nil {
			names = append(names, d.Name)
		}
	}
	return names
}

func (e *editor) follows() {
	names := e.lookFields()
	if len(names) == 0 {
		return
	}
	e.classForm.Choice("Follows", property(e, "look's field", func(c class) int { return slices.Index(names, c.LookField) + 1 },
		func(c class, i int) error {
			if !hasLook(c) || c.Marker {
				c.Sprite, c.Marker = document.Sprite{Anchor: standing}, false
			}
			c.LookField = slices.Concat([]string{""}, names)[i]
			return nil
		}), slices.Concat([]string{"No field"}, names)...).Help("Each entity shows the icon of its value in this field, or its tile")
}

// shown returns the picture that a new entity of a class has.
func (e *editor) shown(c class) tilepick.Part {
	def, _ := c.Def(c.LookField)
	if picture, part := e.doc.Level().PictureOf(def, def.Default); picture != "" && c.LookField != "" {
		return tilepick.Part{Image: picture, Rect: part}
	}
	return tilepick.Part{Image: c.Sprite.Image, Rect: c.Sprite.Rect}
}

func (e *editor) shownPart(c class) image.Rectangle { return e.shown(c).Rect }

// stepAfter returns how far the next picture of the same size lies to the right on its sheet.
func (e *editor) stepAfter(c class) image.Point {
	level, part := e.doc.Level(), e.shown(c)
	for _, s := range level.Sheets() {
		if set := level.Tileset(s.Key); set != nil && set.Image == part.Image {
			return image.Pt(part.Rect.Dx()+set.Spacing, 0)
		}
	}
	return image.Pt(part.Rect.Dx(), 0)
}

func (e *editor) spriteRows() {
	f, c := e.classForm, e.chosen.class
	f.Numbers("Sprite size", "W H", kit.Range{Max: 65536},
		e.numbers("sprite size", 2, func(c class, i int) *float64 { return &c.Sprite.Size[i] })...).
		Help("In units; 0 by 0 is the picture's own size")
	f.Numbers("Anchor", "X Y", kit.Range{Min: -8, Max: 8, Step: 0.5},
		e.numbers("anchor", 2, func(c class, i int) *float64 { return &c.Sprite.Anchor[i] })...).
		Help("The point of the picture that lies on the position, from 0, 0 at the top left to 1, 1")
	if c.Sprite.Tile.Empty() {
		e.fillRows()
	}
	if !e.shownPart(c).Empty() {
		e.animationRows()
	}
	f.Row("", f.Kit.Check("Show the sprite only in the editor", member(e, "marker", func(c class) *bool { return &c.Marker })))
}

func (e *editor) whole(name string, at func(class) *int) kit.Binding[float64] {
	return kit.Float(member(e, name, at))
}

func (e *editor) animationRows() {
	f := e.classForm
	frames := property(e, "frames", func(c class) int { return max(c.Sprite.Frames, 1) }, func(c class, n int) error {
		s := &c.Sprite
		if n == 1 {
			s.Frames, s.FrameMillis = 0, 0
			s.FrameStep = image.Point{}
			return nil
		}
		s.Frames, s.FrameMillis = n, cmp.Or(s.FrameMillis, 150)
		s.FrameStep = cmp.Or(s.FrameStep, e.stepAfter(c))
		return nil
	})
	f.Number("Frames", kit.Float(frames), kit.Range{Min: 1, Max: document.MaxSpriteFrames, Whole: true}).
		Help("More than 1 animates it, with the pictures that follow it on the sheet")
	if e.chosen.class.Sprite.Frames < 2 {
		return
	}
	f.Number("Frame time", e.whole("frame time", func(c class) *int { return &c.Sprite.FrameMillis }),
		kit.Range{Min: 1, Max: 60000, Whole: true, Step: 10}).Help("In milliseconds")
	f.Numbers("Next frame", "X Y", kit.Range{Min: -8192, Max: 8192, Whole: true},
		e.whole("frame step", func(c class) *int { return &c.Sprite.FrameStep.X }),
		e.whole("frame step", func(c class) *int { return &c.Sprite.FrameStep.Y }),
	).Help("How many texels right and down each frame lies from the one before")
}

func fillOf(c class) int {
	switch {
	case !c.Sprite.Repeat:
		return stretched
	case c.Sprite.Border == document.Border{}:
		return repeated
	}
	return nineSlice
}

func (e *editor) fillRows() {
	f := e.classForm
	f.Choice("Resized", property(e, "fill", fillOf, func(c class, fill int) error {
		c.Sprite.Repeat, c.Sprite.Border = fill != stretched, document.Border{}
		if fill == nineSlice {
			x, y := max(e.shownPart(c).Dx()/3, 1), max(e.shownPart(c).Dy()/3, 1)
			c.Sprite.Border = document.Border{Left: x, Top: y, Right: x, Bottom: y}
		}
		return nil
	}), "Stretches", "Repeats", "Nine-slice").Help("A nine-slice keeps its corners, and repeats its edges and its middle")
	if fillOf(e.chosen.class) != nineSlice {
		return
	}
	f.Numbers("Border", "L T R B", kit.Range{Max: 4096, Whole: true},
		e.whole("border", func(c class) *int { return &c.Sprite.Border.Left }),
		e.whole("border", func(c class) *int { return &c.Sprite.Border.Top }),
		e.whole("border", func(c class) *int { return &c.Sprite.Border.Right }),
		e.whole("border", func(c class) *int { return &c.Sprite.Border.Bottom }),
	).Help("The width in texels of the left, top, right and bottom edges")
}
