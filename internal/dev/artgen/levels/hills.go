package levels

import (
	"image"

	"fio-editor/document"
	"fio-editor/internal/content/starter/scene"
)

// The path climbs one step at a time, from the southern shore to the shrine.
const (
	hillsTiles = `
		^^Y^^^^Y^^Y~~P..T..T.T
		^I++I^^^Y^^~~.P..T....
		^++++^Y^^^^~~.T...*.T.
		Y++++^^^^Y^~~...T.....
		^I++I^^^^^^~~P.....h.T
		^^+^^^Y^^^.~~..T...:..
		Y^:^^^^^^.P~~......:.T
		^^:^^^^P...~~..b...:..
		^Y:::::::::==:::::::.T
		^^^P...:...~~......T..
		P....o.:.*.~~.T.T...o.
		..P....:..~~~~s....T..
		P...T..:.s~~~~~s.....T
		.......:.s~~~~~~sss...
		T.h....:..s~~~~~~~~sss
		..:..*.:b.s~~~~~~sT~~~
		..:::::::::s=====ss~~~
		T..yyy.:...s~~~~~~s~~~
		.*.yyy.:.h..s~~~~~~~~~
		...yyy.:::..s~~~~~~~~~
		.T.....:...*s~~~~~~~~~
		...T.b.:.T.ss~~~~~~~~~`
	hillsHeights = `
		egeecca777766774456666
		eaaaaca777766774456665
		daaaaaa777766774455554
		caaaaaa777766744444444
		caaaaa7777766744444444
		aa9aa77777433444444444
		7787777774433444444444
		7777777444433444444444
		7777654444444444444444
		7774444444433444444444
		4444444444433444422442
		4444444422000012222222
		4444422321000001222222
		3332222221000000111222
		3332222222100000000111
		3332222222100000011000
		2222222222211111111000
		2222222222210000001000
		2222222222221000000000
		2222222222221000000000
		2222222222221000000000
		2222222222211000000000`
)

func hills(src scene.Source) *scene.Scene {
	s := scene.Isometric(src, scene.IsometricPlan{
		Tiles: scene.ParsePlan(hillsTiles), Heights: scene.ParsePlan(hillsHeights),
		Season: func(c image.Point, height int) scene.Season {
			switch {
			case height >= 7 && c.X < 11:
				return scene.Winter
			case height >= 2 && c.X > 12:
				return scene.Autumn
			}
			return scene.Summer
		},
	})
	s.Start(image.Pt(7, 15))
	quest(s, image.Pt(17, 16), image.Pt(2, 1), document.Vec3{0, 0, 24}, image.Pt(2, 5))
	s.Patrol("Slime", image.Pt(14, 8), image.Pt(18, 8))
	coins(s, image.Pt(7, 13), image.Pt(7, 11), image.Pt(7, 9), image.Pt(5, 8), image.Pt(3, 8))
	heart(s, image.Pt(19, 6))
	return s
}
