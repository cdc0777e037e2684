// Package sprites draws the characters and the things that they collect.
package sprites

import (
	"image"

	"fio-editor/internal/content/starter/kit"
	"fio-editor/internal/dev/artgen/pix"
)

// Sheet draws the picture of [kit.Sprites].
func Sheet() image.Image {
	s := pix.NewSheet(kit.Sprites(""))
	s.Animate(kit.Hero, func(n int) *pix.Canvas { return person(hero, n/2, 0) })
	s.Animate(kit.HeroWalk, func(n int) *pix.Canvas { return person(hero, n%2, []int{1, 0, 2, 0}[n]) })
	s.Animate(kit.Villager, func(n int) *pix.Canvas { return person(villager, n/2, 0) })
	s.Animate(kit.Elder, func(n int) *pix.Canvas { return person(elder, n/3, 0) })
	s.Animate(kit.Slime, func(n int) *pix.Canvas { return sprite(slime[[]int{0, 1, 0, 2}[n]], 0) })
	s.Animate(kit.Coin, func(n int) *pix.Canvas {
		c := sprite(coin[[]int{0, 1, 2, 1}[n]], 2)
		return pix.If(n == 3, c.Mirrored(), c)
	})
	s.Animate(kit.Hen, func(n int) *pix.Canvas { return sprite(hen[n/3], 0) })
	s.Animate(kit.Flag, flag)
	s.Put(kit.Key, sprite(key, 3))
	s.Put(kit.Heart, sprite(heart, 2))
	s.Put(kit.Chest, sprite(closedLid+coffer, 0))
	s.Put(kit.OpenChest, sprite(openLid+coffer, 0))
	s.Put(kit.Gate, sprite(gate, 0))
	return s.Image(kit.Inks())
}

func sprite(text string, lift int) *pix.Canvas {
	return pix.Parse(text).Outlined('k').Standing(kit.Unit, kit.Unit, lift)
}

// SlimeAttack draws a slime that rears up with its mouth open.
func SlimeAttack() image.Image {
	return sprite(slimeBite, 1).Image(kit.Inks())
}

// Boots draws a winged boot.
func Boots() image.Image {
	return sprite(`w....yyyyy... ww...uttts... lwww.uttts... .llwwuttts... ...llutttss.. .....uttttuts .....tttttttt
		.....ssssssss .....bb..bbbb`, 2).Image(kit.Inks())
}

// SlimeDead draws the puddle that a slime leaves.
func SlimeDead() image.Image {
	return sprite(slimePuddle, 0).Image(kit.Inks())
}

// person sets a body, sunk by bob, on a pair of legs.
func person(body string, bob, stride int) *pix.Canvas {
	legs := pix.Parse([]string{"..gg..gg.. ..bb..bb..", ".bgg..gg.. .b.....bb.", "...gggg... ....bbb..."}[stride])
	return pix.New(10, 14).Draw(legs, 0, 12).Draw(pix.Parse(body), 0, bob).Outlined('k').Standing(kit.Unit, kit.Unit, 0)
}

func flag(frame int) *pix.Canvas {
	c := pix.New(12, 14).Rect(0, 0, 1, 14, 'l').Rect(0, 0, 1, 1, 'y')
	for x := range 10 {
		wave := []int{0, 0, 1, 1}[pix.Mod(x/2-frame, 4)] * min(x, 1)
		c.Rect(1+x, 1+wave+x/4, 1, 7-x/4*2, pix.If[byte](wave == 0, 't', 's'))
	}
	return c.Outlined('k').Standing(kit.Unit, kit.Unit, 0)
}

const (
	slimeBite = `....vvvv.... ..vvVVvvvz.. .vVwVvvvvvz. .vkVvvvvkvz. vvvkvvvkvvzz vvvkkvkkvvzz vvvvvvvvvvzz
		vvkwkkkwkvzz vvkkkkkkkvzz .vvkkkkkvzz. .zvvvvvvzzz. ..zzzzzzzZ..`
	slimePuddle = "....vVVvvz.... .vvvkvvvkvvzz. zzzzzzzzzzzzzZ"

	hero = `
		..cdddcc..
		.cdeddccc.
		cddcccccbb
		cccScccSbb
		bcSSSSSSSb
		bSSSkSSkS.
		.SSSkSSkS.
		..uSSSSSu.
		ttuttttts.
		snpoossnn.
		.SooooonS.
		..bbyybb..`
	villager = `
		..xyyyxx..
		.xyfyyyxx.
		xyyyxyyxxd
		xyxSSxSSxd
		xxSSSSSSxd
		xxSkSSkSxd
		xdSkSSkSdd
		x.vSSSSv.d
		.zzvwwvzz.
		SzzwwwwzZS
		.zzwwwlzZ.
		zzzzllzZZZ`
	elder = `
		...eeee...
		..effeed..
		..sssssr..
		effeeeeedd
		.lSSSSSSl.
		.lSkSSkSl.
		.wSSuuSSw.
		.wwwwwwwl.
		.3wwwwwl2.
		S44wwwl33S
		.444wl332.
		.33333322.`
	key = `
		.yyy........
		ywxxy.......
		yx..yyyyyyyy
		yx..yxxxxxxx
		xyyyx...x.yx
		.xxx....x.x.`
	heart = `
		.ttt..ttt.
		tuwttttuts
		tuttttttts
		ttttttttss
		.ttttttss.
		..ttttss..
		...ttss...
		....ss....`
	closedLid = `
		.yxddddddddxx.
		yyxeeeeeeeexxd
		yxddddddddddxd
		yxccccccccccxd
		yxccccyyccccxd`
	openLid = `
		.yxccccccccxd.
		.yxbbbbbbbbxd.
		.yxbbbbbbbbxd.
		.xaaaywaaaaad.
		xaaywyyxywyaad
		xayyxyyyyxyxad`
	coffer = `
		aaaaaywyxaaaaa
		yxdddykkxdddxd
		yxcccxykxcccxd
		yxccccxxccccxd
		xxbbbbbbbbbbdd`
	gate = `
		j...j....j...j
		i...i....i...i
		jjjjjjjjjjjjjj
		hhhhhhhhhhhhhh
		i...i....i...i
		i...iyyyyi...i
		i...iykkxi...i
		i...iyxkxi...i
		i...ixxxxi...i
		i...i....i...i
		jjjjjjjjjjjjjj
		hhhhhhhhhhhhhh
		i...i....i...i
		h...h....h...h`
)

var (
	slime = [3]string{`
		....vvvv....
		..vvVVvvvz..
		.vVwVvvvvvz.
		.vVVvvvvvvz.
		vvvvkvvvkvzz
		vvvvkvvvkvzz
		zvvvvvkvvzzz
		.zzzzzzzzzZ.`, `
		....vvvvvv....
		..vVwVvvvvvz..
		.vVVvvvvvvvvz.
		vvvvkkvvvkkvzz
		zvvvvvvkvvvzzz
		.zzzzzzzzzzzZ.`, `
		....vv....
		..vvVvvz..
		.vVwVvvvz.
		.vVVvvvvz.
		vvvkvvvkvz
		vvvkvvvkvz
		vvvvvkvvzz
		zvvvvvvzzz
		.zzvvzzzz.
		..zzzzzZ..`}
	coin = [3]string{
		"..yyyy.. .ywyyyx. ywyxxyyx yyyxwyyx yyyxwyyx yyyxwyyx .yyyyyx. ..xxxx..",
		"..yy.. .ywyx. .wxyx. .yxyx. .yxyx. .yxyx. .yyyx. ..xx..",
		"yx wx wx yx yx yx yx xx",
	}
	hen = [2]string{`
		......tt..
		.....wwww.
		w....wwkwx
		ww..wwwwt.
		wwwwwwwwl.
		lwlllwwwl.
		.lwwwwwl..
		..lllll...
		...x.x....`, `
		w.........
		ww........
		wwwwww.tt.
		lwlllwwwww
		.lwwwwwwkw
		..lllll.tx
		...x.x....`}
)
