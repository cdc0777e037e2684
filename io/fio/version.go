package fio

import (
	"image"
	"slices"

	"fio-editor/document"
)

// newestVersion is the newest version of the formats that is read.
const newestVersion = 2

// version returns the version that a file is written in. One that needs nothing new keeps
// version 1, so that older releases still open it.
func (s *schema) version() int {
	if s.needsVersion2 {
		return 2
	}
	return 1
}

// objectNeedsVersion2 reports whether a reader of version 1 would misread an object.
func objectNeedsVersion2(o document.Object) bool {
	return usesTypes(o) || isSkewedOrFaded(o) || shapesGround(o) || hasTerrainLook(o) || hasMovedMembers(o) || shapesLight(o)
}

func isSkewedOrFaded(o document.Object) bool {
	switch o := o.(type) {
	case *document.Settings:
		return o.Grid.Skew != image.Point{}
	case *document.Entity:
		return o.Fade != 0
	case *document.Layer:
		return o.Grid.Skew != image.Point{}
	default:
		return false
	}
}

// shapesLight reports whether an object gives the sun a strength, or is a light with a beam or a flicker.
func shapesLight(o document.Object) bool {
	switch o := o.(type) {
	case *document.Settings:
		return o.Lighting.SunStrength != 0
	case *document.Entity:
		return o.Class == "light" && slices.ContainsFunc(o.Fields, func(f document.Field) bool {
			return f.Name == "cone" || f.Name == "flicker" || f.Name == "pattern"
		})
	default:
		return false
	}
}

func levelNeedsVersion2(level *document.Level) bool {
	for o := range level.Walk(document.ID{}) {
		if objectNeedsVersion2(o) {
			return true
		}
	}
	return objectNeedsVersion2(level.Settings()) || usesRules(level) || usesScatter(level)
}

func tilesetNeedsVersion2(set *document.Tileset) bool {
	return objectNeedsVersion2(&document.Sheet{Tileset: set})
}

func projectNeedsVersion2(p *Project) bool {
	return slices.ContainsFunc(p.Classes, classUsesTypes)
}
