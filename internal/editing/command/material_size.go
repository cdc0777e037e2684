package command

import (
	"fio-editor/document"
	"fio-editor/internal/editing/session"
)

// MaterialSize returns the size of a material in texels, or 64×64 if its image cannot be found.
func MaterialSize(s *session.Session, material document.Path) document.Vec2 {
	unknown := document.Vec2{64, 64}
	if name, ok := material.Named(); ok {
		file, err := s.Assets.Material(name, s.Level().Settings().Libraries)
		if err != nil {
			return unknown
		}
		material = file
	}
	picture, err := s.Assets.Image(material)
	if err != nil {
		return unknown
	}
	return document.Vec2{float64(picture.RGBA.Rect.Dx()), float64(picture.RGBA.Rect.Dy())}
}
