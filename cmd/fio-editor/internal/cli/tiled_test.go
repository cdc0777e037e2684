package cli

import (
	"testing"

	"fio-editor/internal/testkit/leveltest"
)

func TestConvertWritesTiledTilesetsAndSaysWhatTheyLose(t *testing.T) {
	t.Chdir(t.TempDir())
	leveltest.WriteFile(t, ".", "a.fiotiles", `{"format": "fio-tileset", "version": 1, "name": "a", "image": "a.png",
		"imageSize": [16, 8], "tileSize": [8, 8], "tiles": [{"tile": [1, 0], "class": "rock", "side": [0, 0]}]}`)
	contains(t, succeed(t, "convert a.fiotiles a.tsj").stderr, "warning: a.tsj: tiles lose their side tiles")
	succeed(t, "convert a.tsj a.tsx")
	contains(t, leveltest.ReadFile(t, "a.tsx"), `tilecount="2" columns="2"`, `<tile id="1" type="rock"/>`)
}
