package sprites

import (
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/dev/artgen/pix"
)

// figure is the parts that a player is put together from, at one size.
type figure struct {
	body string
	// legs has them together, apart, crossed, and tucked in.
	legs [4]string
	// sword has it raised, swung and thrust, each with its place from the top left of the body.
	sword  [3]string
	swordY [3]int
	swordX int
	// width and height are those of a frame, less its outline.
	width, height int
}

var (
	smallPlayer = figure{
		body:  ".cddc. cdccc. cSSkS. ttttt. .ooon.",
		legs:  [4]string{".b..b.", "b....b", "..bb..", "..b.b."},
		sword: [3]string{".w .w yy S.", "...w. ..w.q .w..q y...q ...q.", "Sywww"}, swordY: [3]int{0, 0, 3}, swordX: 5,
		width: 14, height: 6,
	}
	largePlayer = figure{
		body: hero,
		legs: [4]string{"..gg..gg.. ..bb..bb..", ".bgg..gg.. .b.....bb.", "...gggg... ....bbb...", ".bggg.ggb. .b......b."},
		sword: [3]string{
			"..w. ..wl ..wl ..wl ..wl ..wl .yyxx S.b.",
			"...qq.... .....qq.. ......wq. .....wlq. ....wl..q ...wl...q .ywl....q .yx.....q Sb.x...q. .......q.",
			"..y....... Sbywwwwwww ..xllllll. ..x.......",
		},
		swordY: [3]int{2, 1, 8}, swordX: 9, width: 30, height: 14,
	}
)

// pose returns the figure with its body sunk by bob, on one of its pairs of legs.
func (f figure) pose(bob, stride int) *pix.Canvas {
	body, legs := pix.Parse(f.body), pix.Parse(f.legs[stride])
	left := (f.width - body.W) / 2
	return pix.New(f.width, f.height).Draw(legs, left, body.H).Draw(body, left, bob)
}

func (f figure) swing(stage int) *pix.Canvas {
	left := (f.width - pix.Parse(f.body).W) / 2
	return f.pose(0, min(stage, 1)).Draw(pix.Parse(f.sword[stage]), left+f.swordX, f.swordY[stage])
}

// fallen returns the figure on its back.
func (f figure) fallen() *pix.Canvas {
	width := pix.Parse(f.body).W
	return f.pose(0, 0).Part((f.width-width)/2, 0, width, f.height).Recolored("k", "u").Turned()
}

func playerClips(cell int) []clip {
	f := pix.If(cell == 8, smallPlayer, largePlayer)
	bob := pix.If(cell == 8, 0, 1)
	still, fallen := f.pose(0, 0), f.fallen()
	breath := pix.If(cell == 8, still.Recolored("k", "u"), f.pose(1, 0)) // the small one blinks
	flash := f.pose(0, 1).Recolored("bcdegnopstuyS", "wwwwwwwwwwwww")
	return []clip{
		{idle, 260, finish(cell, still, still, pix.If(cell == 8, still, breath), breath)},
		{behavior.WalkLook, 110, finish(cell, f.pose(0, 1), f.pose(bob, 0), f.pose(0, 2), f.pose(bob, 0))},
		{behavior.JumpLook, 120, finish(cell, f.pose(0, 1), f.pose(0, 3))},
		{behavior.AttackLook, 70, finish(cell, f.swing(0), f.swing(1), f.swing(2))},
		{behavior.DeathLook, 130, finish(cell, flash, raised(fallen, cell/8%4), fallen, fallen, fallen, fallen, fallen)},
	}
}

// The slime at rest, squat, stretched, biting, bursting, and as a puddle.
var (
	smallSlime = [6]string{
		"..vv.. .Vvvz. vvkvkz vvvvvz zzzzzZ", ".Vvvz. vvkvkz vvvvvz zzzzzZ", "..vv.. .Vvvz. .vkvk. .vvvz. .vvvz. ..zZ..",
		".Vvvz. vkvvkz vvvvvz vkwkwz vkkkkz .zzzZ.", "v....v ..Vv.. .vkvk. zzzzzZ", ".vVvz. zzzzzZ",
	}
	largeSlime = [6]string{
		slime[0], slime[1], slime[2], slimeBite,
		"V......v.....v ...v.......... .....vVv...v.. v..vvVvvvz.... ..vvkvvvkvz..z .vvvvvkvvvzz.. zzzzzzzzzzzzzZ", slimePuddle,
	}
)

func monsterClips(cell int) []clip {
	texts := pix.If(cell == 8, smallSlime, largeSlime)
	s := parsed(texts[:]...)
	rest, squat, tall, bite := s[0], s[1], s[2], s[3]
	hop := pix.If(cell == 8, 0, 2)
	flash := bite.Recolored("vzZV", "tsru")
	return []clip{
		{idle, 240, finish(cell, rest, squat)},
		{behavior.WalkLook, 130, finish(cell, squat, tall, raised(rest, max(hop, 1)), rest)},
		{behavior.JumpLook, 100, finish(cell, tall)},
		// The bite lands 300 ms in.
		{behavior.AttackLook, 100, finish(cell, squat, squat, tall, raised(flash, hop), raised(bite, hop/2), bite, bite, rest)},
		{behavior.DeathLook, 110, finish(cell, rest.Recolored("vzZV", "wwlw"), s[4], s[5], s[5], s[5])},
	}
}
