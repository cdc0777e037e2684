package rename_test

import (
	"errors"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/project/rename"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/projecttest"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
)

const tiledProject = "\ufeff" + `{ "folders": ["."], "propertyTypes": [
  {"id": 1, "name": "Metal", "type": "enum", "values": ["Tin", "Gold"]},
  {"members": [
    {"name": "made", "propertyType": "Metal", "type": "string", "value": "Tin"},
    {"name": "leads", "type": "file", "value": "far.tmj"}], "name": "Lock", "type": "class"},
  {"name": "Gate", "type": "class", "useAs": ["object"], "members": [
    {"name": "lock", "propertyType": "Lock", "type": "class", "value": {"made": "Gold", "leads": "far.tmj"}}]}
]}`

const gateMap = `<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16"><objectgroup>
<object id="1" type="Gate"><properties><property name="lock" type="class" propertytype="Lock"><properties>
<property name="made" propertytype="Metal" value="Gold"/></properties></property></properties></object></objectgroup></map>`

// newTiledProject writes a project with a map in each syntax. That in JSON does not state the types of members.
func newTiledProject(t *testing.T) document.Path {
	dir := document.PathOf(t.TempDir())
	leveltest.WriteFile(t, dir.File(), "a.tiled-project", tiledProject)
	leveltest.WriteFile(t, dir.File(), "source.xml", gateMap)
	opened, err := levelfile.Open(dir.Resolve("source.xml").File())
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"near.tmx", "far.tmj"} {
		if err := levelfile.Save(opened.Level, dir.Resolve(name).File()); err != nil {
			t.Fatal(err)
		}
	}
	leveltest.WriteFile(t, dir.File(), "source.xml", "")
	return dir
}

func TestARenameReachesTheTypesOfATiledProject(t *testing.T) {
	for from, r := range map[string]rename.Rename{
		"Metal": rename.Class{From: "Metal", To: "zzz"},
		"Lock":  rename.Class{From: "Lock", To: "zzz"},
		"Gate":  rename.Class{From: "Gate", To: "zzz"},
		"made":  rename.Field{Class: "Lock", From: "made", To: "zzz"},
		"lock":  rename.Field{Class: "Gate", From: "lock", To: "zzz"},
		"far":   nil,
	} {
		dir := newTiledProject(t)
		old, now := `"`+from+`"`, `"zzz"`
		if r == nil {
			r = rename.File{From: dir.Resolve("far.tmj"), Name: "zzz"}
			old, now = "far.tmj", "zzz.tmj"
		}
		want := map[string]string{}
		for name, content := range projecttest.Files(t, dir) {
			want[strings.ReplaceAll(name, old, now)] = strings.ReplaceAll(content, old, now)
		}
		plan := mustPrepare(t, r, dir)
		if _, err := plan.Apply(noBackup); err != nil || len(plan.Skipped) > 0 {
			t.Fatal(r, err, plan.Skipped)
		}
		leveltest.Same(t, r.String(), projecttest.Files(t, dir), want)
	}
}

func TestThePreviewSaysThatAnFGDIsNotChanged(t *testing.T) {
	dir := document.PathOf(t.TempDir())
	leveltest.WriteFile(t, dir.File(), "game.fgd", `@PointClass = ogre [ rage(integer) ]`)
	project := &fio.Project{File: dir.Resolve(fio.ProjectFileName), FGDs: []document.Path{dir.Resolve("game.fgd")}}
	if err := levelfile.SaveProject(project); err != nil {
		t.Fatal(err)
	}
	for _, r := range []rename.Rename{rename.Class{From: "ogre", To: "troll"}, rename.Field{From: "rage", To: "calm"}} {
		leveltest.WantError(t, errors.Join(mustPrepare(t, r, dir).Skipped...), "game.fgd: it defines this name, and is not changed")
	}
}
