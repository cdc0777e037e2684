package quake_test

import (
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/geom/solid"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/undo"
)

var east, north, up = document.Vec3{1, 0, 0}, document.Vec3{0, 1, 0}, document.Vec3{0, 0, 1}

// mapWith returns a map of an empty world and one entity with the given lines.
func mapWith(lines string) string { return "{\n\"classname\" \"worldspawn\"\n}\n{\n" + lines + "}\n" }

// cube is a brush whose faces end in a text.
func cube(end string) string {
	return strings.ReplaceAll(`{
( 0 0 0 ) ( 0 64 0 ) ( 0 0 64 ) wall 0 0 0 1 1$
( 64 0 0 ) ( 64 0 64 ) ( 64 64 0 ) wall 0 0 0 1 1$
( 0 0 0 ) ( 0 0 64 ) ( 64 0 0 ) wall 0 0 0 1 1$
( 0 64 0 ) ( 64 64 0 ) ( 0 64 64 ) wall 0 0 0 1 1$
( 0 0 0 ) ( 64 0 0 ) ( 0 64 0 ) wall 0 0 0 1 1$
( 0 0 64 ) ( 0 64 64 ) ( 64 0 64 ) wall 0 0 0 1 1$
}
`, "$", end)
}

func TestQuArKsMarksDecideTheAlignment(t *testing.T) {
	for end, want := range map[string]document.Vec2{
		" //TX1": {20, -40}, " //TX2": {40, -20}, "\t;TX1": {20, -40}, " 0 0 0 //TX2 old": {40, -20},
		"": {20, -10}, " // TX1": {20, -10}, "\n//TX1": {20, -10},
	} {
		text := mapWith(cube(end))
		level, _ := read(t, text)
		got := all[*document.Brush](level)[0].Solid.Faces()[0].Mapping.Texel(document.Vec3{0, 20, 10})
		leveltest.Same(t, "texel after "+end, got, want)
		wantUntouched(t, level, text)
	}
}

func TestQuArKsFacesKeepTheirTexelsAndMarksWhenEdited(t *testing.T) {
	for name, m := range map[string]mgl64.Mat4{
		"moved": mgl64.Translate3D(5, 6, 7), "turned": solid.Rotation(east, document.Vec3{1, 2, 3}, 33),
		"mirrored": solid.Mirror(east, north), "stretched": solid.Scaling(east, document.Vec3{2, 1, 0.5}),
	} {
		for _, lock := range []bool{true, false} {
			level, _ := read(t, fixture(t, "quark"))
			b := all[*document.Brush](level)[0]
			do(t, level, func(tx *undo.Tx) { edit.Transform(tx, only(b), m, lock) })
			text := write(t, level)
			back, _ := read(t, text)
			leveltest.Same(t, name+": marks", strings.Count(text, "//TX"), 12)
			sameTexels(t, level, back)
			was, is := all[*document.Brush](level)[0].Solid, all[*document.Brush](back)[0].Solid
			if !mgl64.FloatEqual(was.Volume(), is.Volume()) {
				t.Errorf("%s: the volume was %v and is %v", name, was.Volume(), is.Volume())
			}
		}
	}
}

func TestFacingKeysTurnEntitiesAndAreRewritten(t *testing.T) {
	turn := func(axis document.Vec3, degrees float64) mgl64.Mat4 {
		return solid.Rotation(document.Vec3{}, axis, degrees)
	}
	for _, c := range []struct {
		class, keys string
		facing      [3]float64 // yaw, pitch, roll
		by          mgl64.Mat4
		turned      string
	}{
		{"misc_bench", `"angles" "0 90 0"`, [3]float64{90, 0, 0}, turn(up, 90), `"angles" "0 180 0"`},
		{"misc_bench", `"angles" "20.0 90 5.0"`, [3]float64{90, -20, 5}, turn(up, -90), `"angles" "20.0 0 5.0"`},
		{"misc_bench", `"angles" "0 0 0"`, [3]float64{}, turn(east, 30), `"angles" "0 0 30"`},
		{"misc_bench", `"angles" "0 30 10"`, [3]float64{30, 0, 10}, solid.Mirror(document.Vec3{}, east), `"angles" "0 150 -10"`},
		{"misc_bench", `"angle" "45" "angles" "0 90 0"`, [3]float64{90, 0, 0}, turn(up, 90), `"angle" "45" "angles" "0 180 0"`},
		{"misc_bench", `"angle" "45" "angles" "up"`, [3]float64{45, 0, 0}, turn(up, 90), `"angle" "135" "angles" "up"`},
		{"info_intermission", `"mangle" "10 80 0"`, [3]float64{80, -10, 0}, turn(up, 10), `"mangle" "10 90 0"`},
		{"light", `"mangle" "90 -45 0" "angle" "30"`, [3]float64{90, -45, 0}, turn(up, 90), `"mangle" "180 -45 0" "angle" "30"`},
		{"light_fluoro", `"mangle" "0 -90 -60"`, [3]float64{0, -90, -60}, turn(up, 90), `"mangle" "90 -90 -60"`},
		{"light_spot", `"angles" "45 90 0"`, [3]float64{90, -45, 0}, turn(up, 90), `"angles" "45 180 0"`},
		{"trap_shooter", `"angle" "-1"`, [3]float64{0, 90, 0}, turn(up, 90), `"angle" "-1"`},
		{"trap_shooter", `"angle" "-2"`, [3]float64{0, -90, 0}, turn(north, -90), `"angle" "0"`},
		{"trap_shooter", `"angle" "0"`, [3]float64{}, turn(north, -90), `"angle" "-1"`},
		{"trap_shooter", `"angle" "0" "a" "b"`, [3]float64{}, turn(north, 30), `"angles" "30 0 0" "a" "b"`},
	} {
		lines := func(keys string) string { return `"classname" "` + c.class + `" "origin" "0 0 0" ` + keys + " " }
		level, _ := read(t, mapWith(lines(c.keys)))
		e := all[*document.Entity](level)[0]
		leveltest.Same(t, c.keys, [3]float64{e.Yaw, e.Pitch, e.Roll}, c.facing)
		wantUntouched(t, level, mapWith(lines(c.keys)))
		do(t, level, func(tx *undo.Tx) { edit.Transform(tx, only(e), c.by, true) })
		wantUntouched(t, level, mapWith(lines(c.turned)))
	}
}

func TestTurningADoorTurnsTheWayThatItMoves(t *testing.T) {
	for key, want := range map[string]string{
		`"angle" "90"`: `"angle" "180"`, `"angle" "-1"`: `"angle" "-1"`, `"angles" "0 270 0"`: `"angles" "0 0 0"`, `"a" "b"`: `"a" "b"`,
	} {
		level, _ := read(t, mapWith("\"classname\" \"func_door\"\n"+key+"\n"+cube("")))
		do(t, level, func(tx *undo.Tx) {
			edit.Transform(tx, only(all[*document.Entity](level)[0]), solid.Rotation(east, up, 90), true)
		})
		wantText(t, write(t, level), "\"func_door\"\n"+want+"\n{")
	}
}

func TestTheLastWADWins(t *testing.T) {
	for keys, want := range map[string][]string{
		`"wad" "a.wad;b.wad"`:                {"b.wad", "a.wad"},
		`"wad" "a.wad;b.wad;a.wad"`:          {"a.wad", "b.wad"},
		`"_wad" "a.wad;b.wad"`:               {"b.wad", "a.wad"},
		`"_wad" "a.wad" "wad" "b.wad;c.wad"`: {"a.wad", "c.wad", "b.wad"},
	} {
		text := `{ "classname" "worldspawn" ` + keys + " }"
		level, _ := read(t, text)
		var got []string
		for _, library := range level.Settings().Libraries {
			got = append(got, library.Base())
		}
		leveltest.Same(t, keys, got, want)
		wantUntouched(t, level, text)
	}
}

func TestALinkedGroupsTransformationFollowsIt(t *testing.T) {
	const group, link = "\"classname\" \"func_group\"\n\"_tb_type\" \"_tb_group\"\n\"_tb_id\" \"1\"\n", "\"_tb_linked_group_id\" \"{a}\"\n"
	transformation := func(numbers string) string { return `"_tb_transformation" "` + numbers + "\"\n" }
	placed := link + transformation("1 0 0 8 0 1 0 16 0 0 1 0 0 0 0 1")
	var origin document.Vec3
	for name, c := range map[string]struct {
		keys string
		by   mgl64.Mat4
		want string
	}{
		"moved":      {placed, mgl64.Translate3D(1, 2, 3), link + transformation("1 0 0 9 0 1 0 18 0 0 1 3 0 0 0 1")},
		"turned":     {placed, solid.Rotation(origin, up, 90), link + transformation("0 -1 0 -16 1 0 0 8 0 0 1 0 0 0 0 1")},
		"mirrored":   {placed, solid.Mirror(origin, east), link + transformation("-1 0 0 -8 0 1 0 16 0 0 1 0 0 0 0 1")},
		"scaled":     {placed, mgl64.Scale3D(2, 1, 3), link + transformation("2 0 0 16 0 1 0 16 0 0 3 0 0 0 0 1")},
		"the first":  {link, mgl64.Translate3D(1, 2, 3), link + transformation("1 0 0 1 0 1 0 2 0 0 1 3 0 0 0 1")},
		"not linked": {"", mgl64.Translate3D(1, 2, 3), ""},
		"with noise": {
			link + transformation("5.5e-16 -1 0 8 1 5.5e-16 0 0 0 0 1 0 0 0 0 1"), mgl64.Translate3D(1, 0, 0),
			link + transformation("5.5e-16 -1 0 9 1 5.5e-16 0 0 0 0 1 0 0 0 0 1"),
		},
	} {
		t.Run(name, func(t *testing.T) {
			level, _ := read(t, mapWith(group+c.keys+cube("")))
			do(t, level, func(tx *undo.Tx) { edit.Transform(tx, only(all[*document.Group](level)[0]), c.by, true) })
			wantText(t, write(t, level), group+c.want+"{")
		})
	}
	level, _ := read(t, mapWith(group+placed+cube("")))
	do(t, level, func(tx *undo.Tx) { edit.Duplicate(tx, only(all[*document.Group](level)[0]), up) })
	wantText(t, write(t, level), placed, link+transformation("1 0 0 8 0 1 0 16 0 0 1 1 0 0 0 1"))
}
