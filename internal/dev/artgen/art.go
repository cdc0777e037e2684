package main

import (
	"image"
	"path"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/look"
	"fio-editor/internal/base/matchtiles"
	"fio-editor/internal/content/starter"
	"fio-editor/internal/content/starter/kit"
	"fio-editor/internal/dev/artgen/badges"
	"fio-editor/internal/dev/artgen/isometric"
	"fio-editor/internal/dev/artgen/levels"
	"fio-editor/internal/dev/artgen/materials"
	"fio-editor/internal/dev/artgen/preview"
	"fio-editor/internal/dev/artgen/sidescroller"
	"fio-editor/internal/dev/artgen/soils"
	"fio-editor/internal/dev/artgen/sprites"
	"fio-editor/internal/dev/artgen/topdown"
	"fio-editor/internal/dev/artgen/undercroft"
)

const (
	builtinDir  = "internal/base/builtin"
	examplesDir = "examples"
)

// pictures draws every PNG, by its path from the top of the repository.
func pictures() (map[string]image.Image, error) {
	files := map[string]image.Image{"themes/app.png": badges.App()}
	art := preview.Art{}
	builtin := func(name string, m image.Image) {
		files[path.Join(builtinDir, name)], art[document.Path(document.BuiltinPrefix+name)] = m, m
	}
	for name, m := range map[string]image.Image{
		kit.TopDown("").Image.Base():      topdown.Sheet(),
		kit.Scenery("").Image.Base():      topdown.Scenery(),
		kit.Sprites("").Image.Base():      sprites.Sheet(),
		kit.SideScroller("").Image.Base(): sidescroller.Sheet(),
		kit.Isometric("").Image.Base():    isometric.Sheet(),
		kit.HeroImage:                     sprites.Looks(kit.Unit)["player"],
		kit.SlimeImage:                    sprites.Looks(kit.Unit)["monster"],
		kit.SlimeAttackImage:              sprites.SlimeAttack(),
		kit.SlimeDeadImage:                sprites.SlimeDead(),
		kit.SkyImage:                      sidescroller.Sky(),
		kit.CloudsImage:                   sidescroller.Clouds(),
		kit.MountainsImage:                sidescroller.Mountains(),
		kit.ForestImage:                   sidescroller.Forest(),
	} {
		builtin("art/"+name, m)
		files[path.Join(examplesDir, "art", name)] = m
	}
	builtin("art/"+matchtiles.Image.Base(), badges.MatchTiles())
	for _, cell := range look.Resolutions() {
		for name, m := range sprites.Looks(cell) {
			builtin("looks/"+look.File(name, cell).Base(), m)
		}
	}
	files[path.Join(examplesDir, "art", levels.BootsImage)] = sprites.Boots()
	for name, m := range undercroft.Pictures() {
		files[path.Join(examplesDir, name)] = m
	}
	for name, m := range materials.All() {
		builtin("art/materials/"+name+".png", m)
	}
	for name, m := range soils.All() {
		builtin("art/ground/"+name+".png", m)
	}
	for _, class := range classes.Builtin() {
		if classes.BuiltinRegistry().Lookup(class.Name).Icon != "" {
			continue
		}
		m, err := badges.Class(class)
		if err != nil {
			return nil, err
		}
		builtin("icons/"+class.Sprite.Image.Base(), m)
	}
	for _, template := range starter.Templates() {
		level, err := template.New()
		if err != nil {
			return nil, err
		}
		builtin("previews/"+template.Preview.Base(), preview.Draw(level, art))
	}
	return files, nil
}
