package fio

import (
	"fio-editor/document"
	"fio-editor/io/internal/codec"
)

// trimStrip maps a strip of a level or a project. A reader of version 1 keeps
// the list as a key that it does not know, so strips need no newer version.
func (s *schema) trimStrip(c *codec.Coder, t *document.TrimStrip) {
	c.Object(func() {
		codec.Required(c, "material", &t.Material, s.path)
		codec.Required(c, "name", &t.Name, codec.Text)
		codec.Always(c, "start", &t.Start, count)
		codec.Required(c, "size", &t.Size, count)
		codec.Optional(c, "vertical", &t.Vertical, codec.Bool)
		if c.OK() && t.Size < 1 {
			c.Failf("the strip %q must be at least one texel in size", t.Name)
		}
	})
}
