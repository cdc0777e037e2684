package promise

import (
	"os"
	"path"
	"strings"
	"testing"

	"fio-editor/internal/editing/scriptapi"
	"fio-editor/internal/game/scripting"
	"fio-editor/internal/script"
)

type scriptAPI interface {
	Promises() []string
	Reference() string
}

// scriptAPIs gives each API by its reference page.
var scriptAPIs = map[string]scriptAPI{
	"docs/reference/game-scripts.md": scripting.API(),
	"docs/reference/editor-api.md":   scriptapi.API(),
}

// generatedBelow ends the part of a reference page that is written by hand.
const generatedBelow = "<!-- The rest is generated: go test ./internal/dev/promise -update -->\n"

func scriptPromises() (lines []string) {
	for _, name := range script.Library() {
		lines = append(lines, "lua: "+name)
	}
	for _, api := range scriptAPIs {
		lines = append(lines, api.Promises()...)
	}
	return lines
}

func TestTheReferencesOfTheScriptAPIsAreCurrent(t *testing.T) {
	for page, api := range scriptAPIs {
		data, err := os.ReadFile(path.Join(root, page))
		if err != nil {
			t.Fatal(err)
		}
		introduction, generated, _ := strings.Cut(strings.ReplaceAll(string(data), "\r\n", "\n"), generatedBelow)
		if *update {
			if err := os.WriteFile(path.Join(root, page), []byte(introduction+generatedBelow+api.Reference()), 0o666); err != nil {
				t.Fatal(err)
			}
		} else if generated != api.Reference() {
			t.Errorf("%s is out of date; run this test with -update", page)
		}
	}
}
