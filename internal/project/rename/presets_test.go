package rename_test

import (
	"os"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/project/rename"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/levelfile"
)

func TestAPresetFollowsALevelThatIsRenamed(t *testing.T) {
	dir := document.PathOf(t.TempDir())
	if err := os.CopyFS(dir.File(), os.DirFS("../../../testdata/v2/presets")); err != nil {
		t.Fatal(err)
	}
	move := rename.File{From: dir.Resolve("levels/yard.fio"), Name: "court"}
	if _, err := mustPrepare(t, move, dir).Apply(noBackup); err != nil {
		t.Fatal(err)
	}
	project, err := levelfile.FindProject(move.To().File())
	if err != nil {
		t.Fatal(err)
	}
	leveltest.Same(t, "the pattern", project.Exports[1].Levels, []document.Path{dir.Resolve("levels/*.fio")})
	leveltest.Same(t, "the options", project.Exports[1].Options.Scale, 2)
	leveltest.Same(t, "the file", project.Exports[2].Levels, []document.Path{move.To()})
}
