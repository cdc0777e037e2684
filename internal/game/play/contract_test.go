package play

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
)

// drawnOnly are the fields that only the renderer reads.
var drawnOnly = map[string][]string{
	"light": {"radius", "shadows", "cone", "softness", "aim", "flicker", "pattern"}, "portal": {"color", "rim", "fade"},
}

func sourceOf(t *testing.T, patterns ...string) (all string) {
	for _, pattern := range patterns {
		files, _ := filepath.Glob(pattern)
		for _, file := range files {
			data, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			if !strings.HasSuffix(file, "_test.go") {
				all += string(data)
			}
		}
	}
	return all
}

func TestBuiltinClassesDeclareNothingIdle(t *testing.T) {
	simulation, renderer := sourceOf(t, "*.go", "../../base/classes/*.go"),
		sourceOf(t, "../../../projection/*.go", "../../base/classes/spot.go", "../../base/classes/flicker.go")
	simulation = regexp.MustCompile(`(?m)^\s*Outputs:.*$`).ReplaceAllString(simulation, "") // to declare one is not to fire it
	for _, class := range classes.Builtin() {
		l := room(t)
		l.entity(class.Name, "it", v3{500, 0, 0})
		l.hold(1)
		for _, def := range class.Defs {
			live, bound := l.Live(id("it")).Get(def.Name)
			drawn := def.Name == "model" || slices.Contains(drawnOnly[class.Name], def.Name)
			switch {
			case def.Name == classes.ResetField: // the room reads it
			case behavior.IsLookField(def): // drawing finds it by the name of its look
			case drawn && !strings.Contains(renderer, "("+strconv.Quote(def.Name)+")"):
				t.Errorf("the renderer does not read %s.%s", class.Name, def.Name)
			case !drawn && (!bound || !live.Equal(def.Default)):
				t.Errorf("play does not read %s.%s: it has %v", class.Name, def.Name, live)
			}
		}
		for _, input := range class.Inputs {
			l.do("fire it " + input)
			l.hold(1)
		}
		for _, output := range class.Outputs {
			if !strings.Contains(simulation, strconv.Quote(output)) {
				t.Errorf("nothing fires %s.%s", class.Name, output)
			}
		}
	}
}
