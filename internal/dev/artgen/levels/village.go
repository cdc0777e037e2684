package levels

import (
	"image"

	"fio-editor/document"
	"fio-editor/internal/content/starter/kit"
	"fio-editor/internal/content/starter/scene"
)

const villagePlan = `
	^^^^^^^^^^^^..,,,,,,,,,,,,,,..~~~.,,,,,,,,,,
	^^^^^^^^^^^^..,P,,T,,P,,T,,P..~~~.,P,,T,,P,,
	Y^Y^^Y^Y^^Y^..T,,P,,T,,P,,T,..~~~.T,,P,,P,,P
	^Y^^^^^^^^^^^.,,T,,,,P,,,,P..~~~~.,P,,,,,T,,
	Y^^^M^^^M^^^^.,b,............~~~~.P,,.....,P
	^Q^^^^^^^^^Y^................~~~..,,...N..P,
	Y^^U^^^^U^^^^...............~~~~..T,.......P
	^^^FFF^FFF^.*...............~l~~..,m.::::..,
	^^^^^^^^^^^...2wdn]k1wndn]..~~~~.I...:@::..T
	......H.........::.t...::.C..~~~....-::::..,
	,P,...::.t......::.....::....~~R..u...::..P,
	P,.o..::....C.::::::::::::.b.~~~......::..,,
	,T....::.*....::#######L#:...~~~..!..:::..,P
	P,....::::::::::#S#Z#####::::===::::::::..T,
	,T.*e.::::::::::#####W###::::~~~::::::..*.,P
	P,.........:::::#########:.i.~~~..........T,
	,.........b:::::L######L#:...~~~~..e..o...,,
	,..........:::::::::::::::...~~~~~r.......P,
	P..........::......::........~~~~~~~...*..,T
	,.3wdn]kx..::..t*..::.......~~~l~~~~~~....P,
	T...::.....::......::......r~~~~~~~~~~~~..,P
	,...:::::::::..A...::.1wd]..~~~~~~~~~l~~..T,
	,P..:::::::::....A.::...::.~~v~~~~~~~~~~~.,,
	P.ffffff.ffff.A....:::::::.~~~~~~~~~~~~~~.P,
	,.fyyyy..cccf...A..:::::::..~~~~l~~~~~~R~.,T
	T.fyyyy..pppf.*....::..t..*..R~~~~~~~~~~..,,
	,.fffffffffff......::.b.........~~~~~~...T,P
	,,..............,,.::..,,,,,,,...........,,,
	P,,,,,,,,,,,,,T,,,.::.,,T,,P,,,..,,,.,,,P,T,
	,T,P,T,,P,T,P,,,P,.::.,P,,T,,T,P,,T,,P,T,,,P`

func village(src scene.Source) *scene.Scene {
	s := scene.TopDown(src, scene.ParsePlan(villagePlan))
	s.Start(image.Pt(19, 17))
	quest(s, image.Pt(37, 5), image.Pt(6, 4), document.Vec3{16, 0, 0}, image.Pt(6, 7))
	s.Place("prop", "Merchant", kit.Villager, image.Pt(17, 14))
	s.Place("prop", "Farmer", kit.Elder, image.Pt(8, 24))
	s.Place("prop", "Hen", kit.Hen, image.Pt(9, 17))
	s.Place("prop", "Hen", kit.Hen, image.Pt(8, 16))
	s.Patrol("Slime", image.Pt(35, 15), image.Pt(40, 15))
	coins(s, image.Pt(33, 13), image.Pt(35, 13), image.Pt(37, 13))
	heart(s, image.Pt(17, 25))
	return s
}
