package ui

import (
	"path/filepath"
	"strings"
	"testing"

	"fio-editor/internal/testkit/leveltest"
)

func TestTheExportMenuLeavesOutAnOmittedLayer(t *testing.T) {
	h, dir := openExample(t, "hills.fio"), t.TempDir()
	h.drop([]string{leveltest.WriteFile(t, dir, "q.map", `{
"classname" "worldspawn"
}
{
"classname" "info_player_start"
"origin" "0 0 0"
}
{
"classname" "func_group"
"_tb_type" "_tb_layer"
"_tb_name" "Scratch"
"_tb_id" "1"
"_tb_layer_omit_from_export" "1"
}
{
"classname" "info_null"
"origin" "8 8 8"
"_tb_layer" "1"
}`)})
	h.settle()
	for _, extension := range []string{"map", "glb"} {
		file := filepath.Join(dir, "out."+extension)
		h.run("export." + extension)
		h.enter(file)
		h.settle()
		text := leveltest.ReadFile(t, file)
		if strings.Contains(text, "Scratch") || strings.Contains(text, "info_null") || !strings.Contains(text, "info_player_start") {
			t.Errorf("%s holds %q", file, text)
		}
	}
	leveltest.Same(t, "layers of the level itself", len(h.Doc().Level().Layers()), 2)
}
