package workspace_test

import (
	"slices"
	"testing"

	"fio-editor/internal/testkit/gametest"
	"fio-editor/projection"
)

func TestAMapFollowsItsProjectsGameAndTheGamesArchives(t *testing.T) {
	f := newWatched(t)
	pak := f.write("far/quake/id1/pak0.pak", gametest.PAK(gametest.Files{"a.mdl": gametest.MDL(), "gfx/palette.lmp": gametest.Palette(1)}))
	f.openMap("maps/q.map", "{\n\"classname\" \"worldspawn\"\n}\n{\n\"classname\" \"info_player_start\"\n\"model\" \"a.mdl\"\n}\n")
	shows := func(green uint8) func() bool {
		return func() bool {
			return slices.ContainsFunc(f.doc.Tables.Entities.Model, func(i int32) bool {
				if i == projection.None || f.doc.Tables.Art.Models[i].Err != nil {
					return false
				}
				return f.doc.Tables.Art.Models[i].Mesh.Parts[0].Image.RGBA.NRGBAAt(0, 0).G == green
			})
		}
	}
	f.write("maps/project.fioproj", `{"format": "fio-project", "version": 1, "gameFolder": "../far/quake"}`)
	f.await("the game's model", shows(1))
	if !slices.Contains(f.doc.Level().Settings().Libraries, pak) || f.doc.History.Modified() {
		t.Errorf("the libraries are %v, or the level counts as edited", f.doc.Level().Settings().Libraries)
	}
	if e := &f.doc.Tables.Entities; e.Class[0].Parts(0, projection.InGame) != 0 {
		t.Error("the start's model shows in play")
	}
	f.write("far/quake/id1/pak1.pak", "PACK")
	f.await("the damaged archive in Problems", func() bool { return f.hasProblem("damaged archive") })
	f.write("far/quake/id1/pak1.pak", gametest.PAK(gametest.Files{"gfx/palette.lmp": gametest.Palette(2)}))
	f.await("the new archive's palette", func() bool { return shows(2)() && !f.hasProblem("damaged archive") })
}
