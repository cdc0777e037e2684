package topdown

import "fio-editor/internal/dev/artgen/pix"

func well() *pix.Canvas {
	c := pix.New(26, 34).Draw(pix.Parse(`
		.....lllllllllljj.....
		..llljhhhhhhhhhhjjjj..
		.lljhggggggggggggijjj.
		lljggmmmmmmmmmmmmggjji
		lljgmnnopnnnnnnnnmgjji
		jllljnnnnnnnoonnnjjjii
		ijllllljjlllljjjjjjiih
		iiijjjjjjjjjjjjjjiihhh
		hjjhiiiihiiiihiiihiihg
		hjjhjjjihjjiihiiihhhhg
		ghhhhhhhhhhhhhhhhgghhg
		.iijjhjjjihiiiihhhhgg.
		..hiihiiiihiiihghhgg..
		.....ghhhhghhhhgg.....`).Outlined('K'), 1, 18)
	post := pix.New(2, 14).Rect(0, 0, 1, 14, 'd').Rect(1, 0, 1, 14, 'c').Outlined('a')
	c.Draw(post, 2, 9).Draw(post, 20, 9).Rect(12, 11, 1, 4, 'f').Draw(pix.Parse("jiih edcc edcc").Outlined('a'), 10, 14)
	return c.Draw(pix.Shaded(24, 10, func(x, y int) byte {
		return pix.If(min(x, 23-x) < 3-y/2, pix.Clear, shingles("rstu")(x, pix.If(y == 0, -1, y)))
	}).Outlined('K'), 0, 0)
}

func stall() *pix.Canvas {
	post := pix.New(1, 22).Rect(0, 0, 1, 22, 'd').Outlined('a')
	c := pix.New(32, 34).Draw(post, 2, 8).Draw(post, 27, 8).Draw(pix.Parse(`
		...ut.ut....54.54...ff.ff.
		..uttsutts.5443543.feefeed
		ebbbbbbbbbebbbbbbbebbbbbbe
		eeeeeeeeeeeeeeeeeeeeeeeeee
		bbbbbbbbbbbbbbbbbbbbbbbbbb
		dddddcdddddddcddddddcddddd
		cccccbcccccccbccccccbccccc
		ddcdddddddcddddddcdddddddd
		ccbcccccccbccccccbcccccccc
		cb......................cb`).Outlined('a'), 2, 22)
	return c.Draw(pix.Shaded(30, 14, func(x, y int) byte {
		if min(x, 29-x) < 2-y/3 || y == 13 && (x+1)%4%3 == 0 {
			return pix.Clear
		}
		return pix.If((x+1)/4%2 == 0, "uuttttttttusss", "wwwwwwwwwwwlll")[y]
	}).Outlined('K'), 0, 2)
}

func lamp() *pix.Canvas {
	return pix.Parse(`
		..hg.. .ihhg. ihhhgg .ywyx. .ywyx. .yyxx. .hhgg. ..hg.. ..hg.. ..ig.. ..hg..
		..hg.. ..hg.. ..hg.. ..hg.. ..hg.. ..hg.. ..ig.. .ihgg. .hhgg. ihhggg`).Outlined('k').Standing(8, 25, 2)
}

func menhir() *pix.Canvas {
	return pix.Parse(`
		....lllj....
		...llljjih..
		..lljjjjih..
		..ljjjjjiih.
		..ljjjjjiih.
		.jljjppjiih.
		.jjjpjjpiih.
		.jjjpjqpiih.
		.jjjjpjjiih.
		.jjjjpjiiih.
		.jjjpppiihh.
		.jijjpjiihh.
		.jiijjiiihhh
		ijjiiiiiihhh
		i54jiiiihhhh
		4543iiihhh43
		3433hhhhg433`).Outlined('K').Standing(14, 21, 2)
}

func tent() *pix.Canvas {
	const w, h, depth = 30, 24, 9
	return pix.Shaded(w, h, func(x, y int) byte {
		off := pix.Abs(2*x+1-w) / 2
		back := off
		switch {
		case y < back:
			return pix.Clear
		case y < back+depth:
			return pix.If(x < w/2, "ffe", "ddc")[(y-back)%4/3*2]
		case y == back+depth:
			return 'b'
		case y > 2*off+depth+3:
			return 'a'
		}
		return 'e'
	}).Outlined('a').Standing(w+2, h+3, 1)
}
