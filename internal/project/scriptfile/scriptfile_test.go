package scriptfile

import (
	"os"
	"path/filepath"
	"testing"
)

func TestCreateWritesAScriptWithItsDefinitionsAndReplacesNone(t *testing.T) {
	folder, definitions := filepath.Join(t.TempDir(), GameFolder), Definitions{"game", "---@meta\n"}
	file, err := Create(folder, " chest.lua", "\ufeffprint(1)\r\n", definitions)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"chest", "../chest", "", "game-api.d"} {
		if _, err := Create(folder, name, "other", definitions); err == nil {
			t.Errorf("the name %q was taken", name)
		}
	}
	if text, err := Read(file); err != nil || string(text) != "print(1)\n" {
		t.Errorf("got %q, %v", text, err)
	}
	entries, _ := os.ReadDir(folder)
	if len(entries) != 2 || !IsScript(entries[0].Name()) || entries[1].Name() != "game-api.d.lua" || IsScript(entries[1].Name()) {
		t.Errorf("the folder has %v", entries)
	}
}
