package leak_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/base/boxes"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/geom"
	"fio-editor/internal/review/leak"
	"fio-editor/internal/testkit/corpus"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/io/levelfile"
	"fio-editor/undo"
)

type vec = document.Vec3

// room returns a room of 256 a side with a light in it. Its east wall has an opening, unless that has no size.
func room(t testing.TB, y, z, width, height float64) *tooltest.Editor {
	ed := tooltest.New(t)
	for _, b := range [][2]vec{
		{{-16, -16, -16}, {272, 272, 0}}, {{-16, -16, 256}, {272, 272, 272}}, {{-16, -16, 0}, {0, 272, 256}},
		{{0, -16, 0}, {256, 0, 256}}, {{0, 256, 0}, {256, 272, 256}},
		{{256, -16, 0}, {272, y, 256}}, {{256, y + width, 0}, {272, 272, 256}},
		{{256, -16, 0}, {272, 272, z}}, {{256, -16, z + height}, {272, 272, 256}},
	} {
		ed.AddBox(b[0], b[1])
	}
	addLight(ed, vec{64, 128, 128})
	return ed
}

func addLight(ed *tooltest.Editor, at vec) {
	ed.Must(ed.Do("Light", func(tx *undo.Tx) {
		tx.Add(&document.Entity{Node: document.Node{ID: document.NewID(), Parent: ed.Objects}, Class: "light", Pos: at})
	}))
}

func find(t interface{ Fatal(...any) }, level *document.Level) *leak.Leak {
	found, err := leak.Find(context.Background(), level)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestAGapOfOneUnitIsFoundAndMarkedHoweverTheRoomIsTurned(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		number := func(most int) float64 { return float64(rapid.IntRange(0, most).Draw(r, "number")) }
		y, z, side := 1+number(200), 1+number(200), number(2)
		ed := room(t, y, z, side, 1+number(30))
		turn := mgl64.HomogRotate3DZ(number(3) * 0.4).Mul4(mgl64.HomogRotate3DX(number(2) * 0.3))
		ed.Must(ed.Do("Turn", func(tx *undo.Tx) { edit.Transform(tx, ed.Level().Children(ed.Objects), turn, false) }))
		found := find(r, ed.Level())
		if (found != nil) != (side > 0) {
			r.Fatalf("with a gap of %v the leak is %v", side, found)
		}
		if want := mgl64.TransformCoordinate(vec{264, y, z}, turn); found != nil && found.Place().Sub(want).Len() > 40 {
			r.Fatalf("the gap at %v is marked at %v", want, found.Gap)
		}
	})
}

func TestTheWayOutIsStraightAndTheGapIsTheOpening(t *testing.T) {
	ed := room(t, 120, 124, 16, 8)
	found := find(t, ed.Level())
	leveltest.Same(t, "the gap's size", found.Gap.Size().ApproxEqualThreshold(vec{0, 16, 8}, 1e-6), true)
	leveltest.Same(t, "the start", found.Path[0], vec{64, 128, 128})
	if end := found.Path[len(found.Path)-1]; len(found.Path) > 4 || end[0] < 272 {
		t.Errorf("the way is %v", found.Path)
	}
	if text := found.Describe(ed.Level()); !regexp.MustCompile(`^leak: .*light.* gap at 2[567]\d 128 128$`).MatchString(text) {
		t.Error(text)
	}
}

func TestAWallThatIsMovedOrMissingIsMarkedWhereTheRoomIsOpen(t *testing.T) {
	for name, c := range map[string]struct {
		east [2]vec
		// within holds the whole mark.
		within document.Box
	}{
		"along itself": {[2]vec{{512, 16, 0}, {528, 528, 256}}, document.Box{Min: vec{480, 0, 0}, Max: vec{528, 32, 256}}},
		"a unit along": {[2]vec{{512, 1, 0}, {528, 513, 256}}, document.Box{Min: vec{480, 0, 0}, Max: vec{528, 32, 256}}},
		"down":         {[2]vec{{512, 0, -16}, {528, 512, 240}}, document.Box{Min: vec{480, 0, 224}, Max: vec{528, 512, 256}}},
		"far away":     {[2]vec{{-900, 0, 0}, {-884, 512, 256}}, document.Box{Min: vec{510, 0, 0}, Max: vec{512, 512, 256}}},
	} {
		// The walls meet only at their edges, so that no gap has any depth.
		ed := tooltest.New(t)
		for _, b := range [][2]vec{
			{{0, 0, -16}, {512, 512, 0}}, {{0, 0, 256}, {512, 512, 272}}, {{-16, 0, 0}, {0, 512, 256}},
			{{0, -16, 0}, {512, 0, 256}}, {{0, 512, 0}, {512, 528, 256}}, c.east,
		} {
			ed.AddBox(b[0], b[1])
		}
		addLight(ed, vec{64, 400, 200})
		within := boxes.Grown(c.within, 0.01)
		if gap := find(t, ed.Level()).Gap; gap.Empty() || within.Union(gap) != within {
			t.Errorf("with the wall moved %s, the gap is marked at %.1f", name, gap)
		}
	}
}

func TestAnEntityInTheVoidLeaksAndOneInAWallDoesNot(t *testing.T) {
	ed := room(t, 100, 100, 0, 0)
	addLight(ed, vec{-8, 100, 100})
	leveltest.Same(t, "in a wall", find(t, ed.Level()), nil)
	addLight(ed, vec{-100, 100, 100})
	if text := find(t, ed.Level()).Describe(ed.Level()); !strings.HasSuffix(text, "outside the sealed part of the level, at -100 100 100") {
		t.Error(text)
	}
}

func TestOnlyTheWorldsOwnSolidBrushesSeal(t *testing.T) {
	for _, c := range []struct {
		class, material string
		seals           bool
	}{
		{"", "sky1", true}, {"func_group", "wall", true}, {"", "common/caulk", true},
		{"func_detail", "wall", false}, {"func_door", "wall", false}, {"", "*water0", false}, {"", "CLIP", false}, {"", "trigger", false},
	} {
		ed := room(t, 100, 100, 8, 8)
		plug := document.Copy(ed.Level().Brush(ed.AddBox(vec{256, 100, 100}, vec{272, 108, 108})))
		ed.Must(ed.Do("Plug", func(tx *undo.Tx) {
			plug.Solid = plug.Solid.WithMaterials(func(document.Path) document.Path { return document.NamedMaterial(c.material) })
			if c.class != "" {
				plug.Parent = document.NewID()
				tx.Add(&document.Entity{Node: document.Node{ID: plug.Parent, Parent: ed.Objects}, Class: c.class})
			}
			tx.Put(plug)
		}))
		leveltest.Same(t, fmt.Sprint(c, " is sealed"), find(t, ed.Level()) == nil, c.seals)
	}
}

func TestASearchCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	if found, err := leak.Find(ctx, room(t, 100, 100, 8, 8).Level()); found != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", found, err)
	}
}

func openMap(t testing.TB, file string) *document.Level {
	opened, err := levelfile.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	return opened.Level
}

// The expected answers are those that the corpus gives for ericw-tools' qbsp, but for brush 29. The corpus calls the map
// sealed without it, yet no brush then touches the line from 496 240 272, in a room, by 576 184 272 to the far east.
func TestTheCorpusLeaksWhereTheCompilerSaysSo(t *testing.T) {
	for _, name := range []string{"lqdm2", "lqdm4"} {
		leveltest.Same(t, name, find(t, openMap(t, corpus.Path(t, "quake/librequake/"+name+".map"))), nil)
	}
	text, err := os.ReadFile(corpus.Path(t, "quake/librequake/lqdm2.map"))
	if err != nil {
		t.Fatal(err)
	}
	for n := range 30 {
		at := regexp.MustCompile(fmt.Sprintf(`(?s)// brush %d\s*\{.*?\n\}`, n)).FindIndex(text)
		file := filepath.Join(t.TempDir(), "a.map")
		if err := os.WriteFile(file, slices.Concat(text[:at[0]], text[at[1]:]), 0o666); err != nil {
			t.Fatal(err)
		}
		sealed := n == 3 || n >= 15 && n <= 25 || n == 27
		level := openMap(t, file)
		found := find(t, level)
		if (found == nil) != sealed {
			t.Errorf("without brush %d the leak is %v", n, found)
		} else if found != nil {
			wantClear(t, level, found.Path)
		}
	}
}

// wantClear checks, without the search's own partition, that a way runs through no sealing brush.
func wantClear(t *testing.T, level *document.Level, way []vec) {
	for o := range level.Walk(document.ID{}) {
		b, ok := o.(*document.Brush)
		for i := 1; ok && i < len(way) && leak.Seals(level, b); i++ {
			enter, leave := 0.0, 1.0
			for _, f := range b.Solid.Faces() {
				from, to := geom.PlaneOf(f).Height(way[i-1])+0.05, geom.PlaneOf(f).Height(way[i])+0.05
				switch {
				case from > 0 && to > 0:
					leave = -1
				case from > 0:
					enter = max(enter, from/(from-to))
				case to > 0:
					leave = min(leave, from/(from-to))
				}
			}
			if enter < leave {
				t.Errorf("the way from %v to %v runs through the brush in %v", way[i-1], way[i], b.Solid.Bounds())
			}
		}
	}
}

func BenchmarkLargeMap(b *testing.B) {
	level := openMap(b, corpus.Path(b, "quake/librequake/e2m4.map"))
	for b.Loop() {
		if found := find(b, level); found != nil {
			b.Fatal(found.Describe(level))
		}
	}
}
