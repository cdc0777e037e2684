package ui

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/bookmark"
	"fio-editor/internal/testkit/leveltest"
)

const floorMap = `{
"classname" "worldspawn"
{
( -512 0 0 ) ( -512 1 0 ) ( -512 0 1 ) stone 0 0 0 1 1
( 512 0 0 ) ( 512 0 1 ) ( 512 1 0 ) stone 0 0 0 1 1
( 0 -512 0 ) ( 0 -512 1 ) ( 1 -512 0 ) stone 0 0 0 1 1
( 0 512 0 ) ( 1 512 0 ) ( 0 512 1 ) stone 0 0 0 1 1
( 0 0 -16 ) ( 1 0 -16 ) ( 0 1 -16 ) stone 0 0 0 1 1
( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) stone 0 0 0 1 1
}
}
{
"classname" "light"
"origin" "64 0 8"
}
{
"classname" "monster_dog"
"origin" "-64 0 300"
}
`

// openFloorMap opens floorMap in a project that has some commands.
func openFloorMap(t *testing.T, commands string) (*harness, string) {
	h, dir := openProject(t, commands)
	file := leveltest.WriteFile(t, dir, "floor.map", floorMap)
	h.drop([]string{file})
	h.settle()
	return h, file
}

func TestAFilterIsShownSavedAndUsedAgain(t *testing.T) {
	h, _ := openFloorMap(t, "")
	h.run("filter.edit")
	h.enter("monster_*")
	h.click("Lights")
	h.click("Saved Filters", "Save This Filter…")
	h.enter("Geometry")
	h.click("Close", "Filter on", "Turn the Filter Off")
	leveltest.Same(t, "the sign of a filter", slices.Contains(h.texts(), "Filter on"), false)
	h.run("filter.sets")
	h.click("Geometry")
	leveltest.Same(t, "hidden", h.Doc().Scope.FilteredCount(), 2)
	leveltest.Same(t, "modified", h.Work.Modified(h.Doc()), false)
}

func TestABookmarkIsOneLineOfAMapAndBringsTheViewBack(t *testing.T) {
	h, file := openFloorMap(t, "")
	h.Views.Cameras().LookFrom(document.Vec3{0, -100, 50}, document.Vec3{0, 0, 50})
	h.run("bookmark.add")
	h.enter(`A "name" that is refused`)
	h.enter("Great hall")
	h.run("file.save")
	h.settle()
	before, rest, _ := strings.Cut(leveltest.ReadFile(t, file), `"_fio_camera_1"`)
	_, after, _ := strings.Cut(rest, "Great hall\"\n")
	leveltest.Same(t, "the rest of the map", before+after, floorMap)
	leveltest.Same(t, "bookmarks in a .fio file", bookmark.All(h.reopened()), bookmark.All(h.Doc().Level()))

	h.Views.Cameras().LookFrom(document.Vec3{900, 0, 0}, document.Vec3{0, 0, 0})
	h.Actions.Press("1")
	if eye := h.Views.Cameras().Eye(); eye.Sub(document.Vec3{0, -100, 50}).Len() > 0.1 {
		t.Errorf("the view is at %v", eye)
	}
}

func TestExportsAndCommandsKeepToTheCordon(t *testing.T) {
	h, file := openFloorMap(t, `{"name": "Compile", "steps": [["echo", "${export.map}"]]}`)
	h.Doc().Selection.Set(h.Doc().Tables.Brushes.ID[0])
	h.run("cordon.selection")
	h.find("Cordon on")
	dir := filepath.Dir(file)
	h.run("export.map")
	h.click("Export")
	h.settle()
	h.until("Wrote the part inside the cordon")
	h.run("command.again")
	h.click("Allow, and Run Compile")
	h.until("finished")
	for _, name := range []string{"floor-cordon.map", "build/floor.map"} {
		text := leveltest.ReadFile(t, filepath.Join(dir, name))
		if strings.Contains(text, "monster_dog") || !strings.Contains(text, "light") || strings.Count(text, "stone") != 7*6 {
			t.Errorf("%s holds %s", name, text)
		}
	}
	leveltest.Same(t, "the saved level", strings.Contains(leveltest.ReadFile(t, file), "monster_dog"), true)
}
