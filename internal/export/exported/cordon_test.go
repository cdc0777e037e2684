package exported_test

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/base/boxes"
	"fio-editor/internal/export/exported"
	"fio-editor/internal/review/leak"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/quake"
)

func boxText(x0, y0, z0, x1, y1, z1 int, material string) string {
	return fmt.Sprintf(`{
( %[1]d 0 0 ) ( %[1]d 1 0 ) ( %[1]d 0 1 ) %[7]s 0 0 0 1 1
( %[4]d 0 0 ) ( %[4]d 0 1 ) ( %[4]d 1 0 ) %[7]s 0 0 0 1 1
( 0 %[2]d 0 ) ( 0 %[2]d 1 ) ( 1 %[2]d 0 ) %[7]s 0 0 0 1 1
( 0 %[5]d 0 ) ( 1 %[5]d 0 ) ( 0 %[5]d 1 ) %[7]s 0 0 0 1 1
( 0 0 %[3]d ) ( 1 0 %[3]d ) ( 0 1 %[3]d ) %[7]s 0 0 0 1 1
( 0 0 %[6]d ) ( 0 1 %[6]d ) ( 1 0 %[6]d ) %[7]s 0 0 0 1 1
}
`, x0, y0, z0, x1, y1, z1, material)
}

// openYard is a floor with no walls. It has a start in the west, and a pool, a door and a light in the east.
func openYard(t *testing.T) *document.Level {
	text := "{\n\"classname\" \"worldspawn\"\n" + boxText(-512, -512, -16, 512, 512, 0, "stone") +
		boxText(100, 100, 0, 200, 200, 8, "*water") + boxText(210, 100, 0, 300, 200, 8, "*water") + "}\n" +
		"{\n\"classname\" \"info_player_start\"\n\"origin\" \"-400 0 24\"\n}\n" +
		"{\n\"classname\" \"light\"\n\"origin\" \"200 0 96\"\n}\n" +
		"{\n\"classname\" \"func_door\"\n" + boxText(300, -64, 0, 400, 64, 128, "door") + "}\n"
	level, _, err := quake.Decode([]byte(text), "/maps/yard.map")
	leveltest.Same(t, "reading", err, nil)
	return level
}

func TestWhatACordonExportsIsSealed(t *testing.T) {
	yard := openYard(t)
	if found, _ := leak.Find(context.Background(), yard); found == nil {
		t.Fatal("the yard itself does not leak")
	}
	rapid.Check(t, func(t *rapid.T) {
		between := func(least, most int) float64 { return float64(rapid.IntRange(2*least, 2*most).Draw(t, "side")) / 2 }
		box := document.Box{
			Min: document.Vec3{between(-600, 199), between(-600, -1), between(-64, -1)},
			Max: document.Vec3{between(201, 600), between(1, 600), between(97, 300)},
		}
		part, _, err := exported.Within(yard, box)
		if err != nil {
			t.Fatal(err)
		}
		var text bytes.Buffer
		if err := quake.Encode(&text, part, "/maps"); err != nil {
			t.Fatal(err)
		}
		read, _, err := quake.Decode(text.Bytes(), "/maps/part.map")
		if err != nil || !strings.Contains(text.String(), `"light"`) {
			t.Fatalf("%v: %s", err, &text)
		}
		if found, err := leak.Find(context.Background(), read); found != nil || err != nil {
			t.Fatalf("%v: %v", found, err)
		}
		outer := boxes.Grown(box, 16.01)
		for o := range read.Walk(document.ID{}) {
			if b, ok := o.(*document.Brush); ok && read.Entity(b.Parent) == nil && outer.Union(b.Solid.Bounds()) != outer {
				t.Fatalf("a brush fills %v", b.Solid.Bounds())
			}
		}
	})
}

func TestACordonKeepsADoorWholeAndBringsTheStartIn(t *testing.T) {
	yard := openYard(t)
	part, warnings, err := exported.Within(yard, document.Box{Min: document.Vec3{0, -256, -16}, Max: document.Vec3{320, 256, 256}})
	leveltest.Same(t, "error", err, nil)
	leveltest.Same(t, "warnings", warnings, []string{
		"only what lies inside the cordon is exported, from 0 -256 -16 to 320 256 256",
		"the player start is moved into the cordon, to 200 0 96",
	})
	for o := range part.Walk(document.ID{}) {
		if b, ok := o.(*document.Brush); ok && part.Entity(b.Parent) != nil {
			leveltest.Same(t, "end of the door", b.Solid.Bounds().Max[0], 400)
		}
	}
	leveltest.Same(t, "change to the level itself", leveltest.Diff(openYard(t), yard), "")

	_, _, err = exported.Within(yard, document.Box{Min: document.Vec3{0, 0, 500}, Max: document.Vec3{64, 64, 600}})
	leveltest.WantError(t, err, "no brush lies inside the cordon")
}

func TestWhatACordonCutsKeepsItsMaterial(t *testing.T) {
	part, _, err := exported.Within(openYard(t), document.Box{Min: document.Vec3{120, 120, -16}, Max: document.Vec3{180, 180, 256}})
	leveltest.Same(t, "error", err, nil)
	faces := map[document.Path]int{}
	for o := range part.Walk(document.ID{}) {
		if b, ok := o.(*document.Brush); ok {
			for _, f := range b.Solid.Faces() {
				faces[f.Material]++
			}
		}
	}
	// The floor and the six walls are of stone.
	leveltest.Same(t, "faces", faces, map[document.Path]int{document.NamedMaterial("stone"): 7 * 6, document.NamedMaterial("*water"): 6})
}
