package quake_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/geom/solid"
	"fio-editor/internal/review/merge"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/fio"
	"fio-editor/io/quake"
	"fio-editor/undo"
)

func do(t rapid.TB, level *document.Level, change func(tx *undo.Tx)) {
	t.Helper()
	err := undo.New(level).Do("Edit", func(tx *undo.Tx) error {
		change(tx)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func only(o document.Object) []document.ID { return []document.ID{o.Head().ID} }

func setField(tx *undo.Tx, o document.Object, name, text string) {
	o = o.Clone()
	o.Head().Fields = o.Head().Fields.With(name, document.Value{Text: text})
	tx.Put(o)
}

func removeField(tx *undo.Tx, o document.Object, name string) {
	o = o.Clone()
	o.Head().Fields = o.Head().Fields.Without(name)
	tx.Put(o)
}

func setMaterial(tx *undo.Tx, b *document.Brush, face int, name string) {
	edit.Reshape(tx, b.ID, func(s document.Solid) (document.Solid, error) {
		return solid.WithFace(s, face, func(f *document.Face) { f.Material = document.NamedMaterial(name) })
	})
}

func addBox(tx *undo.Tx, parent document.ID) {
	box, err := document.NewBox(document.Box{Max: document.Vec3{8, 8, 8}}, document.NamedMaterial("new"))
	tx.Fail(err)
	edit.AddBrushes(tx, parent, box)
}

func addEntity(tx *undo.Tx, parent document.ID) {
	tx.Add(&document.Entity{Node: document.Node{ID: document.NewID(), Parent: parent}, Class: "info_new"})
}

func native(t testing.TB, level *document.Level) string {
	t.Helper()
	var out bytes.Buffer
	if err := fio.Encode(&out, level, "/maps"); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestAnEditChangesOnlyItsOwnLines(t *testing.T) {
	brush := func(tx *undo.Tx, i int) *document.Brush { return all[*document.Brush](tx.Level())[i] }
	entity := func(tx *undo.Tx, i int) *document.Entity { return all[*document.Entity](tx.Level())[i] }
	for name, c := range map[string]struct {
		flavour  string
		change   func(tx *undo.Tx)
		old, new string
	}{
		"a key": {"hand", func(tx *undo.Tx) { setField(tx, tx.Level().Settings(), "message", "Hall") }, `"Room" ;`, `"Hall" ;`},
		"a key under a comment goes": {
			"hand", func(tx *undo.Tx) { removeField(tx, tx.Level().Settings(), "message") },
			"\t\"message\"\t\"Room\" ; shown on loading\n", "",
		},
		"the first of several keys goes": {
			"radiant", func(tx *undo.Tx) { removeField(tx, entity(tx, 0), "light") }, "\"light\" \"300\"\n", "",
		},
		"a new key": {"quark", func(tx *undo.Tx) { setField(tx, entity(tx, 0), "a", "b") }, "48\"\n", "48\"\n \"a\" \"b\"\n"},
		"a key in an entity of one line": {
			"hand", func(tx *undo.Tx) { setField(tx, entity(tx, 0), "a", "b") }, `-45 0" }`, `-45 0" "a" "b" }`,
		},
		"one coordinate": {
			"radiant", func(tx *undo.Tx) { edit.Move(tx, only(entity(tx, 0)), document.Vec3{0, 0, 2}) }, `32.000000 48.000000"`,
			`32.000000 50"`,
		},
		"a material": {"hand", func(tx *undo.Tx) { setMaterial(tx, brush(tx, 0), 1, "tile") }, "\"wall\"\t+0", "\"tile\"\t+0"},
		"a material among exponents": {
			"jack", func(tx *undo.Tx) { setMaterial(tx, brush(tx, 0), 2, "TILE") }, "WALL [ 1 1.22465e-016", "TILE [ 1 1.22465e-016",
		},
		"a material of QuArK's": {"quark", func(tx *undo.Tx) { setMaterial(tx, brush(tx, 1), 0, "tile") }, "wall 8", "tile 8"},
		"an entity goes": {
			"standard", func(tx *undo.Tx) { edit.Delete(tx, only(entity(tx, 0))) },
			"// entity 1\n{\n\"classname\" \"info_player_start\"\n\"origin\" \"32 32 40\"\n\"angle\" \"90\"\n}\n", "",
		},
		"a new entity": {
			"quark", func(tx *undo.Tx) { addEntity(tx, tx.Level().Layers()[0].ID) },
			"48\"\n}\n", "48\"\n}\n// Entity 2\n{\n \"classname\" \"info_new\"\n \"origin\" \"0 0 0\"\n}\n",
		},
		"a library": {"standard", func(tx *undo.Tx) {
			edit.Change(tx, tx.Level().Settings().ID, func(s *document.Settings) { s.Libraries = []document.Path{"/home/me/local.wad"} })
		}, "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			for _, end := range []string{"\n", "\r\n"} {
				text := fixture(t, c.flavour)
				wantText(t, text, c.old)
				level, _ := read(t, strings.ReplaceAll(text, "\n", end))
				do(t, level, c.change)
				wantUntouched(t, level, strings.ReplaceAll(strings.Replace(text, c.old, c.new, 1), "\n", end))
			}
		})
	}
}

func TestACommentThatStandsApartOutlivesWhatIsBelowIt(t *testing.T) {
	brush, entity := "\n// a wall\n"+cube(""), "\n// a lamp\n{\n\"classname\" \"light\"\n}\n"
	text := "{\n\"classname\" \"worldspawn\"\n// Hall\n" + brush + cube("") + "}\n\n// Lights\n// to do\n" + entity
	for _, end := range []string{"\n", "\r\n", "\r"} {
		level, _ := read(t, strings.ReplaceAll(text, "\n", end))
		wantUntouched(t, level, strings.ReplaceAll(text, "\n", end))
		do(t, level, func(tx *undo.Tx) {
			edit.Delete(tx, []document.ID{all[*document.Brush](level)[0].ID, all[*document.Entity](level)[0].ID})
		})
		wantUntouched(t, level, strings.ReplaceAll(strings.NewReplacer(brush, "", entity, "").Replace(text), "\n", end))
	}
}

func TestANewBrushIsInTheFilesStyle(t *testing.T) {
	for flavour, want := range map[string]string{
		"standard": "// brush 2\n{\n( 0 0 0 ) ( 0 8 0 ) ( 0 0 8 ) new 0 0 0 1 1\n",
		"radiant":  "// brush 3\n{\n( 0 0 0 ) ( 0 8 0 ) ( 0 0 8 ) new 0 0 0 1.000000 1.000000 0 0 0\n",
		"jack":     "}\n{\n( 0 0 0 ) ( 0 8 0 ) ( 0 0 8 ) new [ 0 1 0 0 ] [ 0 0 -1 0 ] 0 1 1 \n",
		"hand":     "\t{\n\t\t(0 0 0) (0 8 0) (0 0 8) new 0 0 0 1 1\n",
		"quark": "// Brush 2\n {\n  ( 0.00000 0.00000 0.00000 ) ( 0.00000 128.00000 0.00000 ) ( 0.00000 0.00000 128.00000 ) " +
			"new 0 0 0 1.00000 1.00000 //TX2\n",
	} {
		level, _ := read(t, fixture(t, flavour))
		do(t, level, func(tx *undo.Tx) { addBox(tx, level.Layers()[0].ID) })
		wantText(t, write(t, level), want)
	}
}

func TestSiblingsAreSavedInTheirNewOrder(t *testing.T) {
	level, _ := read(t, fixture(t, "standard"))
	door := all[*document.Entity](level)[3]
	do(t, level, func(tx *undo.Tx) { edit.Place(tx, only(door), door.Parent, all[*document.Entity](level)[0].ID) })
	got := regexp.MustCompile(`// entity \d`).FindAllString(write(t, level), -1)
	leveltest.Same(t, "entities", got, []string{"// entity 0", "// entity 1", "// entity 4", "// entity 2", "// entity 3"})
}

// randomEdit makes one edit, and returns how many lines of the map it may remove and add.
func randomEdit(rt *rapid.T, tx *undo.Tx, asRead *document.Level) (removed, added int) {
	const brushLines, entityLines = 14, 6 // with comments and blank lines
	level := tx.Level()
	b := rapid.SampledFrom(all[*document.Brush](level)).Draw(rt, "brush")
	owners := []document.Object{level.Settings()}
	for _, e := range all[*document.Entity](level) {
		owners = append(owners, e)
	}
	owner := rapid.SampledFrom(owners).Draw(rt, "owner")
	fields := owner.Head().Fields
	switch rapid.IntRange(0, 7).Draw(rt, "edit") {
	case 0:
		setMaterial(tx, b, rapid.IntRange(0, 5).Draw(rt, "face"), rapid.SampledFrom([]string{"a", "{b", "c d"}).Draw(rt, "material"))
		return 1, 1
	case 1:
		setField(tx, owner, rapid.SampledFrom([]string{"message", "light", "speed", "x y"}).Draw(rt, "key"), `c:\`)
		return 1, 1
	case 2:
		if len(fields) > 0 {
			owner = owner.Clone()
			i := rapid.IntRange(0, len(fields)-1).Draw(rt, "field")
			owner.Head().Fields = slices.Delete(slices.Clone(fields), i, i+1)
			tx.Put(owner)
		}
		return 1, 0
	case 3:
		edit.Move(tx, only(b), document.Vec3{3, -7, 0.5})
		return brushLines, 6
	case 4:
		if len(all[*document.Brush](level)) > 1 && level.Entity(b.Parent) == nil && asRead.Brush(b.ID) != nil {
			edit.Delete(tx, only(b))
		}
		return brushLines, 0
	case 5:
		addBox(tx, b.Parent)
		return 0, brushLines
	case 6:
		edit.Duplicate(tx, only(b), document.Vec3{0, 0, 64})
		return 0, brushLines
	}
	addEntity(tx, level.LayerOf(b.ID).ID)
	return 1, entityLines + 1 // the last line may have had no line end
}

// corners lists the corners of all faces with their materials and texels, in no order of brushes.
func corners(level *document.Level) (list []string) {
	for _, b := range all[*document.Brush](level) {
		for i, f := range b.Solid.Faces() {
			for _, p := range b.Solid.Polygon(i) {
				const nudge = 0.000123 // keeps noise from deciding how a number is rounded
				list = append(list, fmt.Sprintf("%s %v %.3f", f.Material, p, f.Mapping.Texel(p).Add(document.Vec2{nudge, nudge})))
			}
		}
	}
	slices.Sort(list)
	return list
}

func TestRandomEditsChangeOnlyTheirLinesAndReadBack(t *testing.T) {
	decode := func(rt *rapid.T, text string) *document.Level {
		level, _, err := quake.Decode([]byte(text), "/a.map")
		if err != nil {
			rt.Fatalf("%v in:\n%s", err, text)
		}
		return level
	}
	rapid.Check(t, func(rt *rapid.T) {
		end := rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(rt, "line end")
		text := strings.ReplaceAll(fixture(t, rapid.SampledFrom(flavours).Draw(rt, "flavour")), "\n", end)
		level, asRead := decode(rt, text), decode(rt, text)
		for range rapid.IntRange(1, 5).Draw(rt, "edits") {
			var mayRemove, mayAdd int
			do(rt, level, func(tx *undo.Tx) { mayRemove, mayAdd = randomEdit(rt, tx, asRead) })
			out := direct(t, level)
			removed, added := changedLines(text, out)
			shared := min(len(removed), len(added)) // a moved brush keeps the comments among its faces
			if len(removed) > mayRemove || len(added) > max(mayAdd, min(shared, mayRemove)) {
				rt.Fatalf("the edit removed %q and added %q", removed, added)
			}
			text = out
		}
		if strings.ContainsAny(strings.ReplaceAll(text, end, ""), "\r\n") {
			rt.Fatalf("it has other line ends than its own: %q", text)
		}
		back := decode(rt, text)
		if write(t, level) != text || direct(t, back) != text {
			rt.Fatalf("it changes by way of .fio, or when read again:\n%s", text)
		}
		if was, is := corners(level), corners(back); !slices.Equal(was, is) {
			rt.Fatalf("the corners were %q and are %q", was, is)
		}
	})
}

func TestWhateverOpensAfterRandomTypingKeepsItsBytes(t *testing.T) {
	pieces := []string{
		"", " ", "\t", "\n", "\r", "\r\n", "\x00", "\xe9", "//", " // a\n", "\n// b\n\n", "\r;\r\r", ";", " //TX1", " ;TX2\n",
		"\n// brush 7\n", "\n// Entity 0\n",
		`"`, `\`, `\"`, "{", "}", "{ }", "{\n}\n", "(", ")", "0", "-", "00", ".0", "e0", " 0", "nan", "1e300", "1e-300", "X",
		`"a" "b"`, `"origin" ""`, `"angle" "-1.0"`, `"angles" "0 0 -0"`, `"_tb_id" "7"`, `"_tb_group" "3"`, `"classname" "worldspawn"`,
		`"classname" "light"`, `"_tb_name" ""`, `"_tb_layer_hidden" "1"`, `"wad" "a;b"`, `"x@file" "../y" // z` + "\n",
	}
	boundary := regexp.MustCompile(`\s+|\S+`)
	rapid.Check(t, func(rt *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(rt, "seed"), 0))
		text := fixture(t, flavours[random.IntN(len(flavours))])
		for range 12 {
			words := boundary.FindAllStringIndex(text, -1)
			word := words[random.IntN(len(words))]
			from := word[random.IntN(2)]
			typed := text[:from] + pieces[random.IntN(len(pieces))] + text[max(from, word[random.IntN(2)]):]
			if _, _, err := quake.Decode([]byte(typed), "/a.map"); err == nil {
				text = typed
			}
		}
		level, _, err := quake.Decode([]byte(text), "/a.map")
		if err != nil {
			rt.Fatal(err)
		}
		wantUntouched(t, level, text)
	})
}

func TestTheNativeFileNotesOnlyWhatIsUnusual(t *testing.T) {
	names := func(text string) []string {
		level, _ := read(t, text)
		return regexp.MustCompile(`quake:source:[^"]*`).FindAllString(native(t, level), -1)
	}
	text := strings.ReplaceAll(fixture(t, "quake2"), "\n", "\r\n")
	leveltest.Same(t, "CRLF", names(text), []string{"quake:source:entities", "quake:source:lineEnd", "quake:source:bodies"})
	for flavour, want := range map[string]int{"radiant": 0, "jack": 3} {
		ofFaces := slices.DeleteFunc(names(fixture(t, flavour)), func(name string) bool {
			return name != "quake:source:layout face" && name != "quake:source:numbers face"
		})
		leveltest.Same(t, flavour+": notes on faces", len(ofFaces), want)
	}
}

func TestCopiesLeaveTheSourceTextBehind(t *testing.T) {
	from, _ := read(t, strings.ReplaceAll(fixture(t, "hand"), "\n", "\r\n"))
	level, _ := read(t, fixture(t, "standard"))
	before := strings.Count(native(t, level), "quake:source:")
	do(t, level, func(tx *undo.Tx) {
		edit.CopyFrom(tx, from, from.Children(from.Layers()[0].ID), level.Layers()[0].ID, document.Vec3{})
	})
	leveltest.Same(t, "notes", strings.Count(native(t, level), "quake:source:"), before)
	leveltest.Same(t, "foreign layout", strings.ContainsAny(write(t, level), "\t\r"), false)

	floor := all[*document.Brush](from)[0]
	front, back, err := solid.Clip(floor.Solid, [3]document.Vec3{{32, 0, 0}, {32, 1, 0}, {32, 0, 1}})
	if err != nil {
		t.Fatal(err)
	}
	do(t, from, func(tx *undo.Tx) { edit.Split(tx, floor, *front, *back) })
	text := write(t, from)
	leveltest.Same(t, "comments after a cut", [2]int{strings.Count(text, "// the floor"), strings.Count(text, "// east")}, [2]int{1, 1})
}

func TestEditsOnTwoBranchesMergeWithoutTouchingTheRest(t *testing.T) {
	edited := func(changes ...func(tx *undo.Tx)) *document.Level {
		level, _ := read(t, fixture(t, "hand"))
		for _, change := range changes {
			do(t, level, change)
		}
		return level
	}
	ours := func(tx *undo.Tx) { setMaterial(tx, all[*document.Brush](tx.Level())[0], 1, "tile") }
	theirs := func(tx *undo.Tx) {
		setMaterial(tx, all[*document.Brush](tx.Level())[0], 2, "rock")
		edit.Delete(tx, only(all[*document.Brush](tx.Level())[1]))
	}
	merged, conflicts, err := merge.Levels(edited(), edited(ours), edited(theirs))
	if err != nil || len(conflicts) > 0 {
		t.Fatal(err, conflicts)
	}
	wantUntouched(t, merged, direct(t, edited(ours, theirs)))
}

func TestDamagedNotesAddOnlyBlanksAndComments(t *testing.T) {
	level, _ := read(t, fixture(t, "standard"))
	settings := document.Copy(level.Settings())
	for _, name := range []string{
		"header", "tail", "lineEnd", "decimals", "entities", "world", "bodies", "encoding",
		"aboveBody 0", "aboveEntity 1", "usual face", "usual key", "usual body", "layout entity", `layout key "path"`, "layout entityEnd",
	} {
		settings.Extra = append(settings.Extra, document.Extra{Key: "quake:source:" + name, Value: `} { "a" "intruder" } // open`})
	}
	put(level, settings)
	text := write(t, level)
	back, warnings := read(t, text)
	leveltest.Same(t, "warnings", warnings, nil)
	leveltest.Same(t, "text from a note", strings.Contains(text, "intruder"), false)
	sameTexels(t, level, back)
}

// The files in testdata/imported were converted, and converted back, by the first release.
func TestLevelsImportedByTheFirstReleaseAreSavedAsThen(t *testing.T) {
	for _, name := range []string{"standard", "valve", "hand"} {
		file := filepath.Join("testdata", "imported", name+".fio")
		level, warnings, err := fio.Decode([]byte(leveltest.ReadFile(t, file)), document.PathOf(file))
		if err != nil || len(warnings) > 0 {
			t.Fatal(err, warnings)
		}
		wantUntouched(t, level, fixture(t, "imported/"+name))
	}
}
