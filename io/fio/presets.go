package fio

import (
	"fio-editor/internal/base/preset"
	"fio-editor/io/internal/codec"
)

func (s *schema) preset(c *codec.Coder, p *preset.Preset) {
	c.Object(func() {
		codec.Required(c, "name", &p.Name, codec.Text)
		codec.Required(c, "format", &p.Format, codec.Text)
		codec.Required(c, "folder", &p.Folder, s.path)
		codec.List(c, "levels", &p.Levels, s.path)
		codec.Optional(c, "onSave", &p.OnSave, codec.Bool)
		codec.Optional(c, "options", &p.Options, exportOptions)
	})
}

// exportOptions has each option under the name of its flag.
func exportOptions(c *codec.Coder, o *preset.Options) {
	c.Object(func() {
		for _, option := range preset.All() {
			c.Member(option.Flag, option.IsSet(*o), func() { exportOption(c, option, o) })
		}
	})
}

func exportOption(c *codec.Coder, option *preset.Option, o *preset.Options) {
	var err error
	switch {
	case option.Switch != nil:
		codec.Bool(c, option.Switch(o))
	case option.Number != nil:
		v := option.Number.Value(o)
		codec.Float(c, &v)
		if c.Reading() && c.OK() {
			err = option.Number.Set(o, v)
		}
	default:
		word := option.Text(*o)
		codec.Text(c, &word)
		if c.Reading() && c.OK() {
			err = option.Parse(o, word)
		}
	}
	if err != nil {
		c.Failf("%v", err)
	}
}
