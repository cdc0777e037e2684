package classes_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/testkit/leveltest"
)

var update = flag.Bool("update", false, "write the reference in docs/reference/entities.md")

func code(names []string) string { return "`" + strings.Join(names, "`, `") + "`" }

func typeAndDefault(def document.FieldDef) (string, string) {
	v := def.Default
	text, _ := classes.Convert(v, document.TextValue)
	switch {
	case len(def.Choices) > 0:
		return code(def.Choices), v.Text
	case def.Min < def.Max:
		return fmt.Sprintf("%.0f to %.0f", def.Min, def.Max), text.Text
	case v.Kind == document.ColorValue:
		return "colour", fmt.Sprintf("#%02x%02x%02x", v.Color.R, v.Color.G, v.Color.B)
	case v.Kind == document.VectorValue:
		return "vector", fmt.Sprint(v.Vector[0], v.Vector[1], v.Vector[2])
	case v.Kind == document.FileValue:
		return "file: " + code(def.Extensions), ""
	}
	return map[document.ValueKind]string{
		document.BoolValue: "switch", document.RefValue: "entity", document.TextValue: "text",
	}[v.Kind], text.Text
}

func TestTheManualListsTheClassesAsTheyAre(t *testing.T) {
	const file, heading = "../../../docs/reference/entities.md", "## Reference\n"
	have := leveltest.ReadFile(t, file)
	intro, _, _ := strings.Cut(have, heading)
	want := intro + heading
	for _, c := range classes.Builtin() {
		want += fmt.Sprintf("\n### %s\n\n%s\n", c.Name, c.Description)
		if len(c.Defs) > 0 {
			want += "\n| Field | Takes | Default | Meaning |\n|---|---|---|---|\n"
		}
		for _, def := range c.Defs {
			kind, usual := typeAndDefault(def)
			want += fmt.Sprintf("| `%s` | %s | %s | %s |\n", def.Name, kind, usual, def.Help)
		}
		want += "\nInputs: " + code(c.Inputs) + ".\n"
		if len(c.Outputs) > 0 {
			want += "\nOutputs: " + code(c.Outputs) + ".\n"
		}
	}
	if *update {
		leveltest.Same(t, "error", os.WriteFile(file, []byte(want), 0o644), nil)
	} else if have != want {
		t.Error("docs/reference/entities.md is out of date; run: go test ./internal/base/classes -update")
	}
}
