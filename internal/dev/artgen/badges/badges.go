// Package badges draws the icons of the entity classes and of the program.
package badges

import (
	"fmt"
	"image"

	"fio-editor/document"
	"fio-editor/internal/content/starter/kit"
	"fio-editor/internal/dev/artgen/pix"
)

// glyphs are 10×10, by class.
var glyphs = map[string]string{
	"player_start":      "....kk.... ...kkkk... ...kkkk... ....kk.... .kkkkkkkk. .k.kkkk.k. ...kkkk... ...kkkk... ...k..k... ..kk..kk..",
	"player_checkpoint": ".kk....... .kkkkkk... .kkwwwwkk. .kkwwwwwwk .kkwwwwkk. .kkkkkk... .kk....... .kk....... .kk....... kkkk......",
	"light":             "...kkkk... ..kwwwwk.. .kwwwwwwk. .kwwwwwwk. .kwwwwwwk. ..kwwwwk.. ...kwwk... ...kkkk... ...kkkk... ....kk....",
	"prop":              "kkkkkkkkkk kk......kk k.k....k.k k..k..k..k k...kk...k k...kk...k k..k..k..k k.k....k.k kk......kk kkkkkkkkkk",
	"pickup":            ".......... ..kkkkkk.. .kwwkkwwk. kwwkwwkwwk kkkkkkkkkk .kwkwwkwk. ..kkwwkk.. ...kwwk... ....kk.... ..........",
	"monster":           "..kkkkkk.. .kkkkkkkk. kkkkkkkkkk kwwkkkkwwk kwwwkkwwwk kkwwkkwwkk kkkkkkkkkk .kkkkkkkk. ..kwkkwk.. ..kwkkwk..",
	"path_node":         ".......kk. ......kwwk ......kwwk ......kkk. .....kk... ...kk..... .kkk...... kwwk...... kwwk...... .kk.......",
	"trigger":           "......kk.. .....kk... ....kkk... ...kkk.... ..kkkkkkk. .kkkkkkk.. ....kkk... ...kkk.... ...kk..... ..kk......",
	"door":              "...kkkk... ..kkkkkk.. .kkkkkkkk. .kkkkkkkk. .kkkkkkkk. .kkkkkwwk. .kkkkkwwk. .kkkkkkkk. .kkkkkkkk. .kkkkkkkk.",
	"portal":            "...kkkk... ..kwwwwk.. .kwwkkwwk. .kwk..kwk. .kwk..kwk. .kwk..kwk. .kwk..kwk. .kwwkkwwk. ..kwwwwk.. ...kkkk...",
	"speaker":           "....k..... ...kk...k. ..kkk.k..k kkkkk..k.k kkkkk..k.k kkkkk..k.k kkkkk..k.k ..kkk.k..k ...kk...k. ....k.....",
	"level_changer":     "kkkkkkkkkk kkwwkkwwkk kkwwkkwwkk kwkkwwkkwk kwkkwwkkwk kkkkkkkkkk kk........ kk........ kk........ kk........",
	"button":            "....kk.... ..kkkkkk.. ...kkkk... ....kk.... .......... ..kkkkkk.. ..kwwwwk.. ..kwwwwk.. kkkkkkkkkk kkkkkkkkkk",
	"mover":             "....kk.... ...kkkk... ..kkkkkk.. .......... kkkkkkkkkk kkkkkkkkkk .......... ..kkkkkk.. ...kkkk... ....kk....",
	"logic_relay":       ".......kkk ......kkwk .....kkkkk kkk.kk.... kwkkk..... kwkkk..... kkk.kk.... .....kkkkk ......kkwk .......kkk",
	"logic_gate":        "..kkkk.... ..kwwwk... kkkwwwwk.. ..kwwwwk.. ..kwwwwkkk ..kwwwwkkk ..kwwwwk.. kkkwwwwk.. ..kwwwk... ..kkkk....",
	"logic_timer":       "...kkkk... .kkwwwwkk. .kwwkwwwk. kwwwkwwwwk kwwwkwwwwk kwwwkkkwwk kwwwwwwwwk .kwwwwwwk. .kkwwwwkk. ...kkkk...",
	"logic_counter":     "..kk..kk.. ..kk..kk.. kkkkkkkkkk kkkkkkkkkk ..kk..kk.. ..kk..kk.. kkkkkkkkkk kkkkkkkkkk ..kk..kk.. ..kk..kk..",
	"logic_spawner":     "....kk.... .k..kk..k. ..k.kk.k.. ...kwwk... kkkwwwwkkk kkkwwwwkkk ...kwwk... ..k.kk.k.. .k..kk..k. ....kk....",
	"logic_variable":    ".......... .......... kk.kk..... kk.kk.kkkk .kkk...... .kkk...... kk.kk.kkkk kk.kk..... .......... ..........",
	"logic_branch":      "kkkk..kkkk kkk....kkk kkkk..kkkk k.kkkkkk.k ...kkkk... ....kk.... ....kk.... ....kk.... ....kk.... ....kk....",
	"game_dialogue":     ".kkkkkkkk. kwwwwwwwwk kwkkkkkkwk kwwwwwwwwk kwkkkkwwwk kwwwwwwwwk .kkwkkkkk. ..kwk..... ..kk...... ..k.......",
	"game_item":         "..kkkkkk.. ...kwwk... ...kkkk... ..kwwwwk.. .kwwwwwwk. kwwwkkwwwk kwwwkkwwwk kwwwwwwwwk .kwwwwwwk. ..kkkkkk..",
	"game_camera_zone":  ".kk.kk.... kwwkwwk... kwwkwwk... .kk.kk.... kkkkkkk..k kkkkkkk.kk kkkkkkkkkk kkkkkkk.kk kkkkkkk..k ..........",
}

// Class draws a class's badge in its colour, 32×32.
func Class(class *document.Class) (image.Image, error) {
	glyph, ok := glyphs[class.Name]
	if !ok {
		return nil, fmt.Errorf("the class %s has no glyph in internal/dev/artgen/badges", class.Name)
	}
	const side, radius = 32, 7
	inside := func(x, y int) bool {
		dx, dy := max(radius-min(x, side-1-x), 0), max(radius-min(y, side-1-y), 0)
		return min(x, y, side-1-x, side-1-y) >= 0 && dx*dx+dy*dy <= radius*(radius+1)
	}
	sign := pix.Parse(glyph)
	c := pix.Shaded(side, side, func(x, y int) byte {
		ink := sign.At(x/2-3, y/2-3)
		switch depth := pix.Depth(inside, x, y, 5); {
		case depth <= 2:
			return pix.If(depth == 0, pix.Clear, 'k')
		case ink != pix.Clear:
			return ink
		case !inside(x, y-4):
			return '+'
		}
		return pix.If[byte](inside(x, y+4), '=', '-')
	})
	inks := kit.Inks()
	inks['='] = class.Color
	inks['+'] = blend(class.Color, inks['w'])
	inks['-'] = blend(class.Color, blend(class.Color, inks['k']))
	return c.Image(inks), nil
}

func blend(a, b document.Color) document.Color {
	return document.Color{R: a.R/2 + b.R/2, G: a.G/2 + b.G/2, B: a.B/2 + b.B/2, A: 255}
}
