package quake_test

import (
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/quake"
)

// remapped returns a fixture with the mapping of its first brush's top changed.
func remapped(t *testing.T, flavour string, u, v document.Vec3) *document.Level {
	t.Helper()
	level, _ := read(t, fixture(t, flavour))
	b := document.Copy(all[*document.Brush](level)[0])
	faces := slices.Clone(b.Solid.Faces())
	faces[3].Mapping = document.Mapping{U: u, V: v, Offset: document.Vec2{3, 5}, Scale: document.Vec2{2, -0.5}}
	var err error
	b.Solid, err = document.NewSolid(faces)
	if err != nil {
		t.Fatal(err)
	}
	put(level, b)
	return level
}

func TestEditedMappingKeepsItsTexelsAndTheFlavourWhereItCan(t *testing.T) {
	turned := [2]document.Vec3{{0.6, 0.8, 0.5}, {-0.8, 0.6, 0}}
	sheared := [2]document.Vec3{{1, 0, 0}, {0.6, 0.8, 0}}
	for _, c := range []struct {
		flavour    string
		axes       [2]document.Vec3
		valveFaces int
		parts      []string
	}{
		{"standard", turned, 0, []string{"// Format: Standard"}},
		{"standard", sheared, 19, []string{"// Format: Valve", `"mapversion" "220"`, "spare ["}},
		{"quake2", sheared, 12, []string{"// Format: Quake2 (Valve)", " 16 8 100\n"}},
		{"quake3", sheared, 0, []string{"brushDef"}},
		{"mixed", sheared, 1, []string{"brushDef"}},
	} {
		level := remapped(t, c.flavour, c.axes[0], c.axes[1])
		text := write(t, level)
		wantText(t, text, c.parts...)
		leveltest.Same(t, c.flavour+": Valve faces", strings.Count(text, "] ["), c.valveFaces)
		leveltest.Same(t, c.flavour+": tells of a new flavour", len(quake.Losses(level)) > 0, c.valveFaces > 1)
		back, _ := read(t, text)
		sameTexels(t, level, back)
		leveltest.Same(t, c.flavour+": second trip", write(t, back), text)
	}
}

func TestMovedBrushesKeepTheirShapeAndTexels(t *testing.T) {
	for _, flavour := range flavours {
		level, _ := read(t, fixture(t, flavour))
		for _, b := range all[*document.Brush](level) {
			b = document.Copy(b)
			b.Solid = b.Solid.Moved(document.Vec3{3, -7, 9}) // through the plane that left no face
			put(level, b)
		}
		back, _ := read(t, write(t, level))
		sameTexels(t, level, back)
		for _, b := range all[*document.Brush](back) {
			leveltest.Same(t, flavour+": size", b.Solid.Bounds().Size(), document.Vec3{64, 64, 16})
		}
	}
}

func TestEditedKeysStayInTheirPlaces(t *testing.T) {
	level, _ := read(t, fixture(t, "standard"))
	dog := document.Copy(all[*document.Entity](level)[1])
	dog.Pos = document.Vec3{1, 2, 3}
	dog.Yaw = -1
	dog.Name = ""
	dog.Fields = dog.Fields.With("says", document.Value{Text: `"woof"`})
	put(level, dog)
	wantText(t, write(t, level), `"spawnflags" "1"
"angle" "359"
"origin" "1 2 3"
"classname" "monster_dog"
"note" "a"
"note" "b"
"says" "'woof'"
}`)
	dog = document.Copy(dog)
	dog.Pos[0] = math.NaN()
	put(level, dog)
	leveltest.WantError(t, quake.Encode(io.Discard, level, "/maps"), dog.ID.String(), "not finite")
}

func TestCopiedGroupGetsItsOwnNumber(t *testing.T) {
	level, _ := read(t, fixture(t, "valve"))
	twin := document.Copy(all[*document.Group](level)[0])
	twin.ID = twin.ID.Derive("twin")
	twin.Name = "Twin"
	twin.Order = 100
	put(level, twin)
	back, warnings := read(t, write(t, level))
	leveltest.Same(t, "warnings", len(warnings), 0)
	leveltest.Same(t, "groups", len(all[*document.Group](back)), 3)
}

func TestOwnLevelIsWrittenAsValveAndNamesItsLosses(t *testing.T) {
	settings := document.NewSettings(document.NewID())
	settings.Libraries = []document.Path{"/art", "/maps/wads/base.wad", "/maps/spare.wad"}
	level := document.NewLevel(settings)
	layer := document.NewLayer(document.NewID(), document.ObjectLayer, "Things", settings)
	solid, _ := document.NewBox(document.Box{Max: document.Vec3{8, 8, 8}}, "/art/stone/wall.png")
	put(level, layer)
	put(level, document.NewLayer(document.NewID(), document.TileLayer, "Ground", settings))
	put(level, &document.Brush{Node: document.Node{ID: document.NewID(), Parent: layer.ID}, Solid: solid})
	put(level, &document.Entity{
		Node: document.Node{ID: document.NewID(), Parent: layer.ID, Name: "lamp", Fields: document.Fields{
			{Name: "on", Value: document.Value{Kind: document.BoolValue, Bool: true}},
		}},
		Class: "light", Wires: []document.Wire{{Output: "OnTurnedOn"}},
	})
	wantText(t, write(t, level), "// Format: Valve", `"mapversion" "220"`, `"wad" "spare.wad;wads/base.wad"`,
		") stone/wall [ ", `"origin" "0 0 0"`, `"light" "256"`)
	losses := quake.Losses(level)
	slices.Sort(losses)
	leveltest.Same(t, "losses", losses, []string{
		"materials that are image files are written by their names alone: the brush",
		`the names of doors, lifts, teleports and lights that nothing targets are left out, since Quake would wait for a signal: entity "lamp"`,
		`tile and value layers are left out: layer "Ground"`, `wires that lead to no entity of the level are left out: entity "lamp"`,
	})
}

func TestAnyLevelGivesAMapWithAllItsBodies(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		level := leveltest.Level(rt)
		back, _ := read(t, write(t, level))
		count := func(l *document.Level) [4]int {
			return [4]int{
				len(all[*document.Brush](l)), len(all[*document.Patch](l)), len(all[*document.Entity](l)), len(all[*document.Group](l)),
			}
		}
		if count(back) != count(level) {
			rt.Fatalf("brushes, patches, entities and groups were %v and are %v", count(level), count(back))
		}
	})
}
