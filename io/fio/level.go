package fio

import (
	"fmt"
	"io"

	"fio-editor/document"
	"fio-editor/io/internal/codec"
)

// Encode writes a level for a file in the folder dir. It refuses what [Decode]
// could not read back, such as a number that is not finite, and names the object.
func Encode(w io.Writer, level *document.Level, dir document.Path) error {
	s := &schema{dir: dir, level: level, needsVersion2: levelNeedsVersion2(level)}
	return s.encode(w, levelFormat, s.levelKeys)
}

// Decode reads the level that file holds. Its shared tilesets and classes are
// not loaded.
func Decode(data []byte, file document.Path) (*document.Level, []string, error) {
	return DecodeWith(data, file, DecodeOptions{})
}

func (s *schema) levelKeys(c *codec.Coder) {
	var o *document.Settings
	if c.Reading() {
		o = document.NewSettings(document.ID{})
	} else {
		o = s.level.Settings()
	}
	s.node(c, &o.Node, func() {
		codec.Optional(c, "class", &o.Class, codec.Text)
		codec.Optional(c, "plane", &o.Plane, plane)
		codec.Always(c, "grid", &o.Grid, grid)
		codec.Optional(c, "bounds", &o.Bounds, rect)
		codec.Optional(c, "background", &o.Background, color)
		codec.Always(c, "screen", &o.Screen, vec2)
		codec.Lines(c, "libraries", &o.Libraries, s.path)
		codec.Optional(c, "drawDistance", &o.DrawDistance, codec.Float)
		codec.Optional(c, "lighting", &o.Lighting, lighting)
		codec.Optional(c, "play", &o.Play, play)
		codec.Lines(c, "trims", &o.Trims, s.trimStrip)
	}, func() {
		if c.Reading() {
			s.begin(c, o)
		}
		s.art(c)
		section(s, c, "catalogs", s.catalog)
		section(s, c, "stamps", s.stamp)
		section(s, c, "classes", s.class)
		section(s, c, "ruleSets", s.ruleSet)
		s.children(c, "layers", document.ID{}, true)
	})
}

func lighting(c *codec.Coder, v *document.Lighting) {
	c.Object(func() {
		codec.Optional(c, "ambient", &v.Ambient, color)
		codec.Optional(c, "sunColor", &v.SunColor, color)
		codec.Optional(c, "sunYaw", &v.SunYaw, codec.Float)
		codec.Optional(c, "sunPitch", &v.SunPitch, codec.Float)
		codec.Optional(c, "sunStrength", &v.SunStrength, codec.Float)
		codec.Optional(c, "fogColor", &v.FogColor, color)
		codec.Optional(c, "fogDistance", &v.FogDistance, codec.Float)
	})
}

func play(c *codec.Coder, v *document.Play) {
	c.Object(func() {
		codec.Optional(c, "controller", &v.Controller, codec.Enum[document.Controller]("auto", "firstPerson", "topDown", "platformer"))
		codec.Optional(c, "width", &v.Width, codec.Float)
		codec.Optional(c, "height", &v.Height, codec.Float)
		codec.Optional(c, "speed", &v.Speed, codec.Float)
		codec.Optional(c, "gravity", &v.Gravity, codec.Float)
		codec.Optional(c, "jumpHeight", &v.JumpHeight, codec.Float)
		codec.Optional(c, "stepHeight", &v.StepHeight, codec.Float)
	})
}

// begin starts the level that is being read.
func (s *schema) begin(c *codec.Coder, settings *document.Settings) {
	if settings.ID.IsZero() {
		settings.ID = document.ID{}.Derive(levelFormat)
	}
	var err error
	s.builder, err = document.NewBuilder(settings)
	if err != nil {
		c.Failf("%w", err)
	}
	s.level = s.builder.Level()
}

// node maps the keys of an object of the level. See [schema.annotated].
func (s *schema) node(c *codec.Coder, n *document.Node, keys, lists func()) {
	s.annotated(c, &n.Fields, &n.Extra, func() {
		codec.Optional(c, "id", &n.ID, id)
		codec.Optional(c, "name", &n.Name, codec.Text)
		codec.Optional(c, "hidden", &n.Hidden, codec.Bool)
		codec.Optional(c, "locked", &n.Locked, codec.Bool)
		keys()
	}, lists)
}

// art maps the sheets and palettes, which cells refer to.
func (s *schema) art(c *codec.Coder) {
	section(s, c, "tilesets", s.sheet)
	section(s, c, "palettes", s.palette)
}

// section maps the list of the level's resources of one type.
func section[T any, P interface {
	*T
	document.Object
}](s *schema, c *codec.Coder, key string, code func(*codec.Coder, P)) {
	var list []P
	for _, id := range s.level.Children(document.ID{}) {
		if o, ok := s.level.Object(id).(P); ok {
			list = append(list, o)
		}
	}
	codec.Lines(c, key, &list, func(c *codec.Coder, o *P) {
		if c.Reading() {
			*o = new(T)
		}
		code(c, *o)
		if !c.OK() {
			c.Blame(document.Describe(*o))
		}
		s.add(c, *o)
	})
}

// add puts an object that has been read into the level. One that was written by
// hand may lack its ID or key, or have the ID of the line it was copied from.
func (s *schema) add(c *codec.Coder, o document.Object) {
	if !c.Reading() || !c.OK() {
		return
	}
	n := o.Head()
	if s.level.Object(n.ID) != nil {
		c.Warnf("the ID %s is used twice; this %s gets a new one", n.ID, document.Noun(o))
	}
	for n.ID.IsZero() || s.level.Object(n.ID) != nil {
		s.unnamed++
		n.ID = s.level.Settings().ID.Derive(fmt.Sprint("object ", s.unnamed))
	}
	switch o := o.(type) {
	case *document.Sheet:
		if o.Key == 0 {
			o.Key = s.level.FreeSheetKey(o.ID)
		}
	case *document.Palette:
		if o.Key == 0 {
			o.Key = s.level.FreePaletteKey(o.ID)
		}
	}
	if err := s.builder.Add(o); err != nil {
		c.Failf("%w", err)
	}
}
