package expression_test

import (
	"errors"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/expression"
)

var keys = map[string]string{"spawnflags": "6", "model": `progs\b.mdl`, "skin": "2", "size": "1 2 3", "kind": "big"}

func key(name string) string { return keys[name] }

var models = map[string]expression.Model{
	`":a.mdl" // the only one`: {Path: "a.mdl"},
	`{ "path": model, skin: skin, "frame": 1 + skin * 3, "scale": [missing, size, 2] }`: {
		Path: "progs/b.mdl", Skin: 2, Frame: 7, Scale: document.Vec3{1, 2, 3},
	},
	`{"path": "a", "scale": 0.5, "skin": -1}`:                        {Path: "a", Scale: document.Vec3{0.5, 0.5, 0.5}},
	`{{ spawnflags&1 -> "a", spawnflags & 2 -> {"path":"b"}, "c"}}`:  {Path: "b"},
	`{{ spawnflags & 1 -> "a", {"path":"c"}}}`:                       {Path: "c"},
	`{{ spawnflags & 1 -> "a" }}`:                                    {},
	`{{ missing == 0 && missing == "" && !missing -> "a", "b" }}`:    {Path: "a"},
	`{{ spawnflags & 4 == 4 -> "a", (spawnflags & 4) == 4 -> "b" }}`: {Path: "b"},
	`{{ kind != 'big' || skin >= 10 -> "a", kind + skin + ".mdl" }}`: {Path: "big2.mdl"},
	`"a" 1 2`:                            {Path: "a", Skin: 1, Frame: 2},
	`"a", "b" 1 skin = 2, "c" x = 1`:     {Path: "b", Skin: 1},
	`pathKey = "model" skinKey = "skin"`: {Path: "progs/b.mdl", Skin: 2},
}

func TestAModelIsChosenByAnEntitysKeys(t *testing.T) {
	for source, want := range models {
		choose, err := expression.ParseModel(source)
		if err != nil {
			t.Errorf("%s: %v", source, err)
		} else if got := choose(key).Model(); got != want {
			t.Errorf("%s chooses %+v, want %+v", source, got, want)
		}
	}
}

func TestAFaultHasItsLine(t *testing.T) {
	for _, source := range []string{
		"\n{{ a -> }}", "[\n\"a", "{\n1 }", "a\nb c", "\n" + strings.Repeat("(", 99), "\n" + strings.Repeat("1+", 30_000),
	} {
		_, err := expression.ParseModel(source)
		if fault, ok := errors.AsType[*expression.Error](err); !ok || fault.Line != 2 {
			t.Errorf("%.20q gives %#v", source, err)
		}
	}
}

func TestEnclosedEndsAtItsOwnBracket(t *testing.T) {
	if got := expression.Enclosed(`(a) + ")" ) = b (c)`); got != `(a) + ")" ` {
		t.Errorf("it is %q", got)
	}
}

func FuzzModel(f *testing.F) {
	for source := range models {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		if choose, err := expression.ParseModel(expression.Enclosed(source)); err == nil {
			if m := choose(key).Model(); m.Skin < 0 || m.Frame < 0 || !(m.Scale.Len() < 1e5) {
				t.Errorf("it chooses %+v", m)
			}
		}
	})
}
