package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/export/formats"
	"fio-editor/internal/testkit/leveltest"
)

const town = `{"format":"fio-level","version":1,"name":"Old Town","fields":{"notes":{"file":"notes.txt"}},"layers":[
	{"type":"objectLayer","name":"Houses"}, {"type":"objectLayer","name":"People"},
	{"type":"objectLayer","name":"Sketch","fields":{"_tb_layer_omit_from_export":"1"}}]}`

// layerList is the example of docs/internals/extending.md.
func layerList() format.Format {
	return format.Format{
		FileType: format.FileType{Name: "layer-list", Title: "List of layers", Extensions: []string{".layers"}},
		Kind:     format.Export,
		Summary:  "the name of each layer, on a line of its own",
		Write: func(w io.Writer, job format.Job) (warnings []string, err error) {
			for _, layer := range job.Level.Layers() {
				if _, err := fmt.Fprintln(w, layer.Name); err != nil {
					return nil, err
				}
			}
			return nil, nil
		},
	}
}

// nameOnly stores nothing of a level but its name.
func nameOnly() format.Format {
	return format.Format{
		FileType: format.FileType{Name: "name", Title: "A level's name", Extensions: []string{".name"}},
		Kind:     format.Level,
		Read: func(file string, _ format.ReadOptions) (*document.Level, []string, error) {
			name, err := os.ReadFile(file)
			if err != nil {
				return nil, nil, err
			}
			settings := document.NewSettings(document.ID{}.Derive(file))
			settings.Name = string(name)
			b, err := document.NewBuilder(settings)
			if err != nil {
				return nil, nil, err
			}
			return b.Level(), nil, nil
		},
		Write: func(w io.Writer, job format.Job) ([]string, error) {
			_, err := io.WriteString(w, job.Level.Settings().Name)
			return nil, err
		},
		Losses: func(*document.Level, string) []string { return []string{"all but the name is left out"} },
	}
}

// convertWith runs convert with one more format than those built in, in a folder with the level town.fio.
func convertWith(t *testing.T, f format.Format) func(line string, code int) (output string) {
	t.Chdir(t.TempDir())
	leveltest.WriteFile(t, ".", "town.fio", town)
	registry := formats.Builtin()
	if err := registry.Register(f); err != nil {
		t.Fatal(err)
	}
	return func(line string, code int) string {
		t.Helper()
		var output strings.Builder
		root := Root("", nil)
		root.AddCommand(Convert(registry, noDrawing()))
		root.SetOut(&output)
		root.SetErr(&output)
		if got := Run(root, strings.Fields("convert "+line)); got != code {
			t.Fatalf("%s: exit %d: %s", line, got, output.String())
		}
		return output.String()
	}
}

func TestAnExportFormatTakesOneRegistration(t *testing.T) {
	convert := convertWith(t, layerList())
	contains(t, convert("--help", exitOK), "  .layers  the name of each layer")
	contains(t, convert("town.fio town.xyz", exitUsage), ".csv, .layers")
	convert("town.fio town.layers", exitOK)
	leveltest.Same(t, "the layers that are not omitted", leveltest.ReadFile(t, "town.layers"), "Houses\nPeople\n")
	contains(t, run("convert town.fio again.layers").stderr, "can only be written as") // another registry lacks it
}

func TestALevelFormatTakesOneRegistration(t *testing.T) {
	convert := convertWith(t, nameOnly())
	contains(t, convert("--help", exitOK), ".map, .name, and for other engines")
	contains(t, convert("town.fio town.name", exitOK), "warning: town.name: all but the name is left out")
	convert("town.name back.fio", exitOK)
	contains(t, leveltest.ReadFile(t, "back.fio"), `"Old Town"`)
}

func TestTheGuardKnowsTheCompanionsOfARegisteredFormat(t *testing.T) {
	f := layerList()
	f.Companions = func(format.Job) []string { return []string{"notes.txt"} }
	convert := convertWith(t, f)
	leveltest.WriteFile(t, ".", "notes.txt", "mine")
	contains(t, convert("town.fio town.layers", exitFault), "notes.txt (written with town.layers): the level uses this file")
}
