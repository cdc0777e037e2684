package workspace_test

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/editing/tool/entitytool"
	"fio-editor/internal/game/audio"
	"fio-editor/internal/review/check"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
	"fio-editor/projection"
	"fio-editor/ui/internal/messages"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

// watched is a fixture that follows its files, with one saved level.
type watched struct {
	*fixture
	doc    *workspace.Doc
	sounds map[document.Path]*audio.Clip
}

func newWatched(t *testing.T) *watched {
	f := &watched{fixture: newFixture(t)}
	t.Cleanup(f.Reloader.Start(func(sounds map[document.Path]*audio.Clip) { f.sounds = sounds }))
	f.doc = f.saved("a.fio")
	return f
}

func (f *watched) await(what string, is func() bool) {
	f.t.Helper()
	for f.settle(); !is(); f.settle() {
		select {
		case call := <-f.posted:
			call()
		case <-time.After(30 * time.Second):
			f.t.Fatalf("waited in vain for %s; the problems are %v", what, f.doc.Problems())
		}
	}
}

func (f *watched) write(name, content string) document.Path {
	return document.PathOf(leveltest.WriteFile(f.t, f.folder, name, content))
}

func (f *watched) path(name string) document.Path { return document.PathOf(f.folder).Resolve(name) }

func (f *watched) hasProblem(name string) bool {
	return slices.ContainsFunc(f.doc.Problems(), func(p check.Problem) bool { return strings.Contains(p.Message, name) })
}

// corrupt breaks a file, and waits for Problems to name it.
func (f *watched) corrupt(name string) {
	f.t.Helper()
	f.write(name, "{ @ half")
	f.await(name+" in Problems", func() bool { return f.hasProblem(name) })
}

func (f *watched) conflict() (reload func()) {
	f.await("the question", func() bool {
		_, reload = f.Reloader.Conflict()
		return reload != nil
	})
	return reload
}

func (f *watched) strip(width int) string {
	var out bytes.Buffer
	f.must(png.Encode(&out, image.NewGray(image.Rect(0, 0, width, 1))))
	return out.String()
}

// width returns that of an image as the level's tables have it, or 0 for a placeholder.
func (f *watched) width(file document.Path) int {
	pictures := f.doc.Tables.Art.Pictures
	if i := slices.IndexFunc(pictures, func(p projection.Picture) bool { return p.Path == file && p.Err == nil }); i >= 0 {
		return pictures[i].Image.RGBA.Rect.Dx()
	}
	return 0
}

func (f *watched) backdrop(file document.Path) {
	f.must(f.doc.Do("Add", func(tx *undo.Tx) {
		edit.Change(tx, edit.AddLayer(tx, document.ImageLayer, document.ID{}), func(l *document.Layer) { l.Image = file })
	}))
}

func TestAnImageHealsChangesAndOutlivesABrokenFileWithoutAStep(t *testing.T) {
	f := newWatched(t)
	file, other := f.path("later/sky.png"), f.saved("b.fio")
	f.backdrop(file)
	f.must(f.save(f.doc, "a.fio"))
	steps, stamp := f.doc.History.Len(), other.Tables.Art.SheetStamp
	leveltest.Same(t, "missing at first", f.hasProblem("sky.png"), true)
	f.write("later/sky.png", f.strip(3))
	f.await("it to heal", func() bool { return f.width(file) == 3 && !f.hasProblem("sky.png") })
	f.corrupt("later/sky.png")
	leveltest.Same(t, "width while broken", f.width(file), 3)
	f.write("later/sky.png", f.strip(5))
	f.await("it to be mended", func() bool { return f.width(file) == 5 && !f.hasProblem("sky.png") })
	leveltest.Same(t, "no step, unmodified, the other level untouched",
		[]bool{f.doc.History.Len() == steps, !f.Modified(f.doc), other.Tables.Art.SheetStamp == stamp}, []bool{true, true, true})
	leveltest.Same(t, "our saves came back",
		slices.ContainsFunc(f.Log.Lines(), func(m messages.Message) bool { return strings.HasPrefix(m.Text, "Reloaded") }), false)
}

func TestANamedMaterialAppearsInANewSubFolder(t *testing.T) {
	f := newWatched(t)
	f.must(f.doc.SetLibraries("Add", []document.Path{f.path("textures")}))
	f.backdrop(document.NamedMaterial("arch"))
	for _, width := range []int{2, 4} {
		f.write("textures/gothic/arch.png", f.strip(width))
		f.await("the material", func() bool { return f.width(document.NamedMaterial("arch")) == width })
	}
}

func TestAModelFollowsItsMTLAndItsTexture(t *testing.T) {
	f := newWatched(t)
	f.write("m.mtl", "newmtl skin\n")
	model, skin := f.write("m.obj", "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl skin\nf 1 2 3\n"), f.write("skin.png", f.strip(2))
	f.addEntity(f.doc, "prop", document.Field{Name: "model", Value: document.Value{Kind: document.FileValue, File: model}})
	f.write("m.mtl", "newmtl skin\nmap_Kd skin.png\n")
	f.await("the texture", func() bool { return f.width(skin) == 2 })
	f.corrupt("skin.png")
	f.write("skin.png", f.strip(6))
	f.await("the new texture", func() bool { return f.width(skin) == 6 })
	mesh := f.doc.Tables.Art.Models[0].Mesh
	f.write("m.mtl", "newmtl skin\nmap_Kd ski")
	f.await("the cut MTL in Problems", func() bool { return f.hasProblem("m.mtl:2") })
	leveltest.Same(t, "the look is kept", f.doc.Tables.Art.Models[0].Mesh == mesh, true)
}

func TestASoundIsDecodedAgainAndABrokenOneIsAProblem(t *testing.T) {
	f := newWatched(t)
	file := f.write("hum.wav", "")
	f.addEntity(f.doc, "speaker", document.Field{Name: "sound", Value: document.Value{Kind: document.FileValue, File: file}})
	f.doc.Problems()
	f.corrupt("hum.wav")
	f.write("hum.wav", "RIFF\x00\x00\x00\x00WAVEfmt "+
		"\x10\x00\x00\x00\x01\x00\x01\x00\x44\xac\x00\x00\x00\x00\x00\x00\x00\x00\x08\x00data\x02\x00\x00\x00ab")
	f.await("the sound", func() bool { return f.sounds[file] != nil && !f.hasProblem("hum.wav") })
	good := leveltest.ReadFile(t, file.File())
	f.corrupt("hum.wav")
	played, err := f.Reloader.Sound(file)
	f.must(err)
	leveltest.Same(t, "what is played while it is broken", string(played), good)
}

func TestALevelReloadsIfCleanAndOtherwiseAsks(t *testing.T) {
	f := newWatched(t)
	d := f.doc
	lamp := f.addEntity(d, "light")
	d.Selection.Set(lamp)
	f.must(f.save(d, "a.fio"))
	theirs, layer := undo.New(d.Level().Snapshot()), d.Layer().ID
	rename := func(name string) {
		f.must(theirs.Do("", func(tx *undo.Tx) error {
			edit.Change(tx, lamp, func(e *document.Entity) { e.Name = name })
			return nil
		}))
		f.must(levelfile.Save(theirs.Level(), d.Source))
	}
	f.corrupt("a.fio")
	rename("first")
	f.await("the reload", func() bool { return d.Level().Entity(lamp).Name == "first" && !f.hasProblem("a.fio") })
	leveltest.Same(t, "selection and layer", append(d.Selection.IDs(), d.Layer().ID), []document.ID{lamp, layer})
	leveltest.Same(t, "modified, or changed on disk", f.Modified(d) || f.ChangedOnDisk(d), false)

	mine := f.addEntity(d, "light")
	rename("second")
	reload := f.conflict()
	leveltest.Same(t, "before the answer", []bool{d.Level().Entity(lamp).Name == "first", f.ChangedOnDisk(d)}, []bool{true, true})
	reload()
	f.await("their level", func() bool { return leveltest.Diff(theirs.Level(), d.Level()) == "" && !f.Modified(d) })
	d.History.Undo()
	leveltest.Same(t, "undo brings mine back", d.Level().Entity(mine) != nil, true)
}

func TestASharedTilesetHealsReloadsAndIsNotOverwrittenUnasked(t *testing.T) {
	f := newWatched(t)
	key, file := f.doc.Level().Sheets()[0].Key, filepath.Join(f.folder, "set.fiotiles")
	set := *f.doc.Level().Tileset(key)
	f.must(f.Tilesets.Extract(f.doc, key, file))
	f.must(f.save(f.doc, "a.fio"))
	f.Close(f.doc)
	f.must(os.Remove(file))
	d, err := f.open("a.fio")
	f.must(err)
	f.doc = d
	space := func(n int) (shows func() bool) {
		set.Spacing = n
		f.must(levelfile.SaveTileset("set", &set, file))
		return func() bool {
			return !f.hasProblem("set.fiotiles") && d.Level().Tileset(key).Spacing == n && !f.Modified(d)
		}
	}
	f.await("it to heal", space(1))
	f.corrupt("set.fiotiles")
	f.await("it to be mended", space(2))
	home, id, err := f.Tilesets.HistoryOf(d, key)
	f.must(err)
	leveltest.Same(t, "steps", home.Len()+d.History.Len(), 0)
	f.must(home.Do("Rename", func(tx *undo.Tx) error {
		edit.Change(tx, id, func(s *document.Sheet) { s.Name = "mine" })
		return nil
	}))
	shows := space(3)
	reload := f.conflict()
	leveltest.Same(t, "before the answer", d.Level().Tileset(key).Spacing, 2)
	reload()
	f.await("their tileset", shows)
}

func TestClassesFollowTheProjectAndItsFGDs(t *testing.T) {
	f := newWatched(t)
	f.must(levelfile.SaveProject(&fio.Project{File: f.path(fio.ProjectFileName)}))
	f.await("the new project", func() bool { return f.doc.Classes != nil })
	set := f.doc.Classes
	f.must(set.AddFGD(f.write("game.fgd", `@PointClass = cake : "Cake" []`).File()))
	f.addEntity(f.doc, "chest")
	f.must(f.save(f.doc, "a.fio"))
	known := func(name string) func() bool { return func() bool { return f.doc.Level().Class(name) != nil } }
	f.write("game.fgd", `@PointClass = pie : "Pie" []`)
	f.await("the FGD's class", known("pie"))
	project, id := set.Project(), document.NewID()
	for _, name := range []string{"chest", "crate"} {
		project.Classes = []*document.Class{{Node: document.Node{ID: id, Name: name}}}
		f.must(levelfile.SaveProject(project))
		f.await("the project's class", known(name))
	}
	leveltest.Same(t, "modified", f.Modified(f.doc), false)
}

func TestInstancesFollowAPrefabThatAnotherProgramWrites(t *testing.T) {
	f := newWatched(t)
	file, other := f.path("lamp.fioprefab").File(), f.path("two.fioprefab").File()
	two := []document.ID{f.addEntity(f.doc, "light"), f.addEntity(f.doc, "light")}
	f.must(f.Prefabs.Save(f.doc, prefab.Selection{Objects: two}, other, false))
	f.must(f.Prefabs.Save(f.doc, prefab.Selection{Objects: two[:1]}, file, true))
	instance, steps := f.doc.Selection.IDs()[0], f.doc.History.Len()
	f.must(os.Rename(other, file))
	f.await("the second member", func() bool { return len(f.doc.Level().Children(instance)) == 2 })
	leveltest.Same(t, "steps", f.doc.History.Len(), steps)
}

func TestALevelWhoseFileIsGoneIsUnsavedUntilTheSameBytesComeBack(t *testing.T) {
	f := newWatched(t)
	d := f.doc
	content, steps := leveltest.ReadFile(t, d.Source), d.History.Len()
	f.must(os.Remove(d.Source))
	f.await("it to count as unsaved", func() bool { return f.Modified(d) })

	f.addEntity(d, "light")
	f.write("a.fio", content)
	f.await("the file to be seen", func() bool { return !f.hasProblem("a.fio") })
	_, reload := f.Reloader.Conflict()
	leveltest.Same(t, "asked, changed on disk, reloaded", []bool{
		reload != nil, f.ChangedOnDisk(d), d.History.Len() != steps+1,
	}, []bool{false, false, false})
	d.History.Undo()
	leveltest.Same(t, "unsaved", f.Unsaved(d), []string(nil))
}

func TestABrokenPrefabCanStillBePlacedAsItLastWas(t *testing.T) {
	f := newWatched(t)
	file := f.path("lamp.fioprefab")
	f.must(f.Prefabs.Save(f.doc, prefab.Selection{Objects: []document.ID{f.addEntity(f.doc, "light")}}, file.File(), true))
	before, err := f.Prefabs.Get(file)
	f.must(err)
	f.corrupt("lamp.fioprefab")
	f.must(f.Prefabs.Choose(f.doc, file))
	leveltest.Same(t, "the revision to place", entitytool.Prefab.Get(f.doc.Controller).Revision, before.Revision)
}

func TestATilesetThatIsSavedByItselfKeepsItsHistory(t *testing.T) {
	f := newWatched(t)
	file := f.path("set.fiotiles")
	f.must(f.Tilesets.Extract(f.doc, f.doc.Level().Sheets()[0].Key, file.File()))
	f.settle()
	home, sheet, err := f.Tilesets.HistoryOf(f.doc, f.doc.Level().Sheets()[0].Key)
	f.must(err)
	f.must(f.Tilesets.Edit(file, "Offset", func(tx *undo.Tx) {
		edit.ChangeTileset(tx, sheet, func(set *document.Tileset) { set.Offset[0] = 3 })
	}))
	f.must(f.Tilesets.Save(file))
	f.corrupt("a.fio") // which is noticed after the tileset's file
	leveltest.Same(t, "steps, and files changed by others", []int{home.Len(), len(f.Overwrites(file))}, []int{1, 0})
}

func TestAProjectAndAPrefabMayBeNamedInOtherLetterCase(t *testing.T) {
	f := newWatched(t)
	f.must(levelfile.SaveProject(&fio.Project{File: f.path("Project.FioProj"), Name: "Loud"}))
	f.await("the project", func() bool { return f.doc.Project != nil && f.doc.Project.Name == "Loud" })
	leveltest.Same(t, "the file to save it to", strings.EqualFold(f.doc.Project.File.Base(), fio.ProjectFileName), true)

	file := f.path("Lamp.fioprefab")
	f.must(f.Prefabs.Save(f.doc, prefab.Selection{Objects: []document.ID{f.addEntity(f.doc, "light")}}, file.File(), false))
	d, err := f.open("LAMP.FIOPREFAB")
	f.must(err)
	leveltest.WantError(t, f.Prefabs.Choose(d, f.path("lamp.fioprefab")), "cannot contain itself")
}
