package ldtk_test

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	d "fio-editor/document"
	"fio-editor/internal/base/fieldtype"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/rooms"
	"fio-editor/internal/editing/rules"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/ldtk"
	"fio-editor/io/ldtk/internal/jsonpatch"
	"fio-editor/undo"
)

func TestAnUntouchedProjectKeepsItsBytes(t *testing.T) {
	for _, form := range forms {
		expectUntouched(t, manor(t, form))
	}
}

func TestARoomHasTheProjectsTypes(t *testing.T) {
	e := openEditor(t, manorFile)
	level, chest, art := e.level(0), e.entities(0)[0], d.PathOf("testdata/manor/sheet.png")
	path, _ := chest.Fields.Get("path")
	opens, _ := chest.Fields.Get("opens")
	coins, _ := level.FieldOf(chest, "coins")
	leveltest.Same(t, "the look follows the enum", level.SpriteOf(chest),
		d.Sprite{Image: art, Rect: image.Rect(11, 1, 19, 9), Size: d.Vec2{8, 8}, Anchor: d.Vec2{0.5, 1}})
	leveltest.Same(t, "the point", chest.Pos.Add(path.List[0].Vector), d.Vec3{44, -20, 0})
	leveltest.Same(t, "the reference into the other room", opens.Ref, e.entities(1)[0].ID)
	leveltest.Same(t, "the default", coins.Int, 3)
	leveltest.Same(t, "the limit", level.Class("Chest").Limit, d.Limit{Count: 9})
	leveltest.Same(t, "a project with ladders", level.Settings().Play.Controller, d.Platformer)
}

func TestAnEditChangesOnlyItsOwnLines(t *testing.T) {
	e := openEditor(t, manor(t, "plain"))
	e.setField(1, "locked", d.Value{Kind: d.BoolValue, Bool: true})
	const locked = `"fieldInstances": [{ "__identifier": "locked", "__type": "Bool", "__value": %v, ` +
		`"__tile": null, "defUid": 38, "realEditorValues": [%s`
	leveltest.Same(t, "a field", e.changedLines(), []string{
		"-" + fmt.Sprintf(locked, false, "] }],"), "+" + fmt.Sprintf(locked, true, "{"), `+"id": "V_Bool",`, `+"params": [ true ]`, "+}] }],",
	})

	e = openEditor(t, manor(t, "reformatted"))
	e.edit(0, func(tx *undo.Tx) { tx.SetCell(e.layer(0, "Walls").ID, image.Pt(9, 6), d.ValueCell(2)) })
	leveltest.Same(t, "a value", e.changedLines(), []string{"-0,", "+2,"})
	if text := leveltest.ReadFile(t, e.file); !strings.HasPrefix(text, "\ufeff") || strings.Count(text, "\n") != strings.Count(text, "\r\n") {
		t.Error("the byte order mark or the line ends have changed")
	}

	e = openEditor(t, manor(t, "plain"))
	e.edit(0, func(tx *undo.Tx) { tx.SetCell(e.layer(0, "Walls").ID, image.Pt(2, 2), 0) })
	lines := slices.DeleteFunc(e.changedLines(), func(line string) bool { return !strings.Contains(line, `"px"`) })
	leveltest.Same(t, "tiles that the rules change", len(lines), 3)
	e.expectText(`"px":[16,24],"src":[`, `"d":[21,38]`, `"ownMember":{"kept":1.50}`)
}

func TestWhatGamesReadIsRefreshed(t *testing.T) {
	e := openEditor(t, manor(t, "plain"))
	e.setField(0, "holds", d.Value{Type: "Item", Text: "Key"})
	e.world.Rooms[0].Rect = e.world.Rooms[0].Rect.Add(image.Pt(48, 64))
	e.save()
	hall, cellar := e.world.Rooms[0].ID, e.world.Rooms[1].ID
	e.expectText(
		fmt.Sprintf(`"__neighbours":[{"levelIid":"%s","dir":"w"}]`, cellar), fmt.Sprintf(`"__neighbours":[{"levelIid":"%s","dir":"e"}]`, hall),
		`"__worldX":76,"__worldY":88`, `"worldX":76,"worldY":88,"widPx":8,"heiPx":8,"fields":{"holds":"Key"}`,
		`"x":1,"y":1,"w":8,"h":8},"__smartColor":"#FFC800"`)
}

func TestOnlyTheLevelFilesThatChangeAreWritten(t *testing.T) {
	e := openEditor(t, manor(t, "apart"))
	e.setField(1, "locked", d.Value{Kind: d.BoolValue, Bool: true})
	leveltest.Same(t, "after an edit", e.save(), []string{"Cellar.ldtkl"})

	other := leveltest.WriteFile(t, filepath.Dir(e.file), "manor/Attic.ldtkl", "somebody else's")
	room := world.Room{ID: d.NewID(), Name: "Attic", Rect: image.Rect(0, -32, 32, 0)}
	e.addRoom(room, rooms.EmptyLike(e.level(0), room.ID, room.Rect.Size()))
	leveltest.Same(t, "with a new room", e.save(), []string{"Hall.ldtkl", "Attic-2.ldtkl", "manor.ldtk"})
	leveltest.Same(t, "the file that was there", leveltest.ReadFile(t, other), "somebody else's")
}

func TestARoomThatCannotBeReadKeepsItsEntry(t *testing.T) {
	e := openEditor(t, manor(t, "apart"))
	damaged := leveltest.WriteFile(t, filepath.Dir(e.file), "manor/Cellar.ldtkl", "{\n<<<<<<<")
	_, _, err := e.store.Read(e.world.Rooms[1], nil)
	leveltest.WantError(t, err, "Cellar.ldtkl:2")
	e.setField(0, "coins", d.Value{Kind: d.IntValue, Int: 8})
	leveltest.Same(t, "written", e.save(), []string{"Hall.ldtkl"})
	leveltest.Same(t, "the damaged file", leveltest.ReadFile(t, damaged), "{\n<<<<<<<")
	opens, _ := openEditor(t, e.file).entities(0)[0].Fields.Get("opens")
	leveltest.Same(t, "the reference into it is kept", opens.Ref.IsZero(), false)
}

func TestDefinitionsReachRoomsThatWereNeverRead(t *testing.T) {
	e := openEditor(t, manor(t, "plain"))
	e.edit(0, func(tx *undo.Tx) {
		edit.Change(tx, tx.Level().Class("Gate").ID, func(c *d.Class) { c.Name = "Portal" })
		rules.ChangeSet(tx, tx.Level().RuleSets()[0].ID, func(r *d.Rules) { r.Groups[0].Disabled = true })
	})
	e.save()
	again := openEditor(t, e.file)
	leveltest.Same(t, "class", again.entities(1)[0].Class, "Portal")
	leveltest.Same(t, "tiles", describeCells(again.level(1), again.layer(1, "Walls tiles")), nil)
}

func TestUndoBringsBackWhatASaveTookFromOtherRooms(t *testing.T) {
	e := openEditor(t, manor(t, "plain"))
	want, hall, cellar := openEditor(t, e.file).describe(), e.world.Rooms[0], e.world.Rooms[1]
	e.edit(0, func(tx *undo.Tx) { tx.Delete(e.layer(0, "Decor").ID) })
	e.save()
	e.rooms[hall.ID].Undo()
	e.share(hall.ID)
	e.save()
	leveltest.Same(t, "a deleted layer", openEditor(t, e.file).describe(), want)

	e = openEditor(t, e.file)
	e.world.Rooms = e.world.Rooms[:1]
	leveltest.Same(t, "losses", len(e.store.Losses(e.changes())), 1)
	_, err := e.store.Save(e.changes())
	e.must(err)
	e.world.Rooms = append(e.world.Rooms, cellar)
	e.save()
	leveltest.Same(t, "a deleted room", len(openEditor(t, e.file).entities(1)), 1)
}

func TestARecoveredRoomFindsTheLayerThatWasSavedBeforeTheCrash(t *testing.T) {
	e := openEditor(t, manor(t, "plain"))
	var layer d.ID
	e.edit(0, func(tx *undo.Tx) { layer = edit.AddLayer(tx, d.ValueLayer, d.ID{}) })
	e.edit(1, func(tx *undo.Tx) { tx.SetCell(layer, image.Pt(1, 1), d.ValueCell(1)) })
	e.save()
	e.edit(0, func(tx *undo.Tx) { tx.SetCell(layer, image.Pt(2, 2), d.ValueCell(1)) })

	restarted := openEditor(t, e.file)
	restarted.attach(e.world.Rooms[0].ID, e.level(0).Snapshot())
	restarted.share(e.world.Rooms[0].ID)
	leveltest.Same(t, "lines", len(restarted.changedLines()), 2)
	e.expectReopensEqual()
}

func TestWhatLDtkCannotHoldIsSaidBeforeSaving(t *testing.T) {
	e := openEditor(t, manor(t, "plain"))
	e.edit(0, func(tx *undo.Tx) {
		tile := d.TileCell(tx.Level().Sheets()[0].Key, 0)
		tx.SetCell(e.layer(0, "Decor").ID, image.Pt(0, 0), tile.WithOrient(d.FlipDiagonal))
		tx.SetCell(e.layer(0, "Walls tiles").ID, image.Pt(7, 7), tile)
		edit.Change(tx, e.entities(0)[0].ID, func(chest *d.Entity) { chest.Wires = []d.Wire{{ID: d.NewID(), Output: "a", TargetName: "b"}} })
	})
	losses := e.store.Losses(e.changes())
	for i, want := range []string{"wires are left out", "pinned tiles", `turned ones lose their turn: layer "Decor"`} {
		if len(losses) != 3 || !strings.HasPrefix(losses[i], e.file+": ") || !strings.Contains(losses[i], want) {
			t.Errorf("the losses %q lack %q", losses, want)
		}
	}
}

func TestAnEntityIsSavedAsTheBoxAroundItsShape(t *testing.T) {
	e := openEditor(t, manor(t, "plain"))
	reshape := func(corner int, to d.Vec2) {
		e.edit(1, func(tx *undo.Tx) {
			edit.Change(tx, e.entities(1)[0].ID, func(gate *d.Entity) {
				gate.Shape.Points = slices.Clone(gate.Shape.Points)
				gate.Shape.Points[corner] = to
			})
		})
	}
	reshape(1, d.Vec2{12, -8})
	leveltest.Same(t, "losses of a slanted side", len(e.store.Losses(e.changes())), 1)
	reshape(2, d.Vec2{12, 8})
	e.save()
	e.expectText(`"width":16,"height":16,"defUid":37,"px":[16,16]`)
}

func TestClassesAndFieldsThatAreOnlyUsedGetDeclared(t *testing.T) {
	e := openEditor(t, manor(t, "plain"))
	e.edit(1, func(tx *undo.Tx) {
		fields := d.Fields{{Name: "worth", Value: d.Value{Kind: d.IntValue, Int: 5}}}
		tx.Add(&d.Entity{Node: d.Node{ID: d.NewID(), Parent: e.layer(1, "Things").ID, Fields: fields}, Class: "pickup"})
	})
	e.save()
	e.edit(1, func(*undo.Tx) {})
	leveltest.Same(t, "a second save", e.save(), nil)
	again := openEditor(t, e.file)
	leveltest.Same(t, "value", again.entities(1)[1].Fields[0].Value.Int, 5)
	leveltest.Same(t, "the built-in icon", again.level(1).Class("pickup").Marker, true)
}

func TestACopyInAnotherFolderStillFindsItsArt(t *testing.T) {
	e := openEditor(t, manor(t, "apart"))
	file := filepath.Join(t.TempDir(), "copy.ldtk")
	outputs, losses, err := ldtk.Export(format.WorldJob{World: e.world, Store: e.store, File: file})
	e.must(err)
	for _, o := range outputs {
		e.must(o.Write())
	}
	leveltest.Same(t, "files and losses", []int{len(projectFiles(t, file)), len(losses)}, []int{3, 0})
	e.file = file
	e.expectReopensEqual()
	e.expectText(`"ownMember"`)
}

func (e *editor) editItems(change func(values []d.EnumValue) []d.EnumValue) {
	e.edit(1, func(tx *undo.Tx) {
		edit.Change(tx, tx.Level().Type("Item").ID, func(c *d.Class) { c.Enum.Values = change(slices.Clone(c.Enum.Values)) })
	})
}

func TestARenamedEnumValueIsFollowedInOtherRooms(t *testing.T) {
	e := openEditor(t, manor(t, "plain"))
	for _, name := range []string{"Ruby", "Opal"} {
		e.editItems(func(values []d.EnumValue) []d.EnumValue {
			i := slices.IndexFunc(values, func(v d.EnumValue) bool { return v.Key != "" })
			if i < 0 {
				i = 1
			}
			values[i] = fieldtype.RenamedValue(values[i], name)
			slices.Reverse(values)
			return append(values, d.EnumValue{Name: "Not" + name})
		})
		e.save()
		e.expectText(`"fields":{"holds":"`+name+`"}`, `"params":["`+name+`"]`, `{"id":"`+name+`","tileRect":{`)
	}
}

func TestAValueInThePlaceOfADeletedOneDoesNotInheritItsUses(t *testing.T) {
	e := openEditor(t, manor(t, "plain"))
	e.editItems(func(values []d.EnumValue) []d.EnumValue {
		values[1] = d.EnumValue{Name: "Coin"}
		return values
	})
	_, err := e.store.Save(e.changes())
	e.must(err)
	if strings.Contains(leveltest.ReadFile(t, e.file), `["Coin"]`) {
		t.Error("a field has been given the new value")
	}
}

func TestAProjectFromBeforeVersion1IsNotSavedInPlace(t *testing.T) {
	file := manor(t, "plain")
	aged := strings.NewReplacer("1.5.3", "0.9.3", `"type": "F_Int"`, `"type": {"id": "F_Int", "params": []}`)
	leveltest.WriteFile(t, filepath.Dir(file), "manor.ldtk", aged.Replace(leveltest.ReadFile(t, file)))
	e := openEditor(t, file)
	_, err := e.store.Save(e.changes())
	leveltest.WantError(t, err, "manor.ldtk: it is from before LDtk 1.0")
}

// FuzzWorld checks that whatever opens can be edited and saved, or says why not, and opens again.
func FuzzWorld(f *testing.F) {
	for _, file := range []string{manorFile, withRules, "testdata/features.ldtk"} {
		f.Add(jsonpatch.Style{}.Print([]byte(leveltest.ReadFile(f, file))))
	}
	file := filepath.Join(f.TempDir(), "a.ldtk")
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := os.WriteFile(file, data, 0o600); err != nil {
			t.Fatal(err)
		}
		w, store, _, err := ldtk.OpenWorld(file)
		if err != nil {
			leveltest.WantError(t, err, "a.ldtk:")
			return
		}
		w = w.Clone()
		for i := range w.Rooms {
			w.Rooms[i].Name += "_2"
		}
		outputs, _, err := ldtk.Export(format.WorldJob{World: w, Store: store, File: file})
		if err != nil || len(outputs) == 0 {
			return
		}
		if err := os.WriteFile(file, outputs[len(outputs)-1].Data, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, _, _, err := ldtk.OpenWorld(file); err != nil {
			t.Fatal(err)
		}
	})
}

// BenchmarkLargeProject opens and saves a project of 500 rooms, each of 64×32 cells with about 700 tiles from rules.
func BenchmarkLargeProject(b *testing.B) {
	w, store, _, err := ldtk.OpenWorld(manorFile)
	if err != nil {
		b.Fatal(err)
	}
	hall, _, _ := store.Read(w.Rooms[0], nil)
	var history *undo.History
	open := func(level *d.Level) {
		history = undo.New(level)
		history.Derive(new(rules.Deriver).Derive)
	}
	open(rooms.EmptyLike(hall, d.NewID(), image.Pt(512, 256)))
	paint := func(every int) {
		layers := history.Level().Layers()
		values := layers[slices.IndexFunc(layers, func(l *d.Layer) bool { return l.Kind == d.ValueLayer })].ID
		_ = history.Do("Paint", func(tx *undo.Tx) error {
			for i := 0; i < 64*32; i += every {
				tx.SetCell(values, image.Pt(i%64, i/64), d.ValueCell(1))
			}
			return nil
		})
	}
	paint(3)
	job := format.WorldJob{World: &world.World{ID: d.NewID()}, Levels: map[d.ID]*d.Level{}, File: filepath.Join(b.TempDir(), "a.ldtk")}
	for i := range 500 {
		room := world.Room{ID: d.NewID(), Name: fmt.Sprint("Room_", i), Rect: image.Rect(0, 0, 512, 256).Add(image.Pt(i%25*512, i/25*256))}
		job.World.Rooms, job.Levels[room.ID] = append(job.World.Rooms, room), history.Level().Snapshot()
	}
	outputs, _, err := ldtk.Export(job)
	if err != nil || outputs[0].Write() != nil {
		b.Fatal("it cannot be written: ", err)
	}
	b.Run("open", func(b *testing.B) {
		b.SetBytes(int64(len(outputs[0].Data)))
		for b.Loop() {
			w, store, _, err = ldtk.OpenWorld(job.File)
		}
	})
	b.Run("save one room", func(b *testing.B) {
		w, store, _, err = ldtk.OpenWorld(job.File)
		room, _, _ := store.Read(w.Rooms[0], nil)
		open(room)
		for n := 500; b.Loop(); n++ {
			paint(n)
			if _, err := store.Save(world.Changes{World: w, Levels: map[d.ID]*d.Level{w.Rooms[0].ID: history.Level()}}); err != nil {
				b.Fatal(err)
			}
		}
	})
}
