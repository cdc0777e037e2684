package cli

import (
	"encoding/json"
	"testing"

	"fio-editor/internal/testkit/leveltest"
)

func TestCheckFailsOnErrorsOnly(t *testing.T) {
	t.Chdir(t.TempDir())
	level := func(entity string) string {
		return `{"format": "fio-level", "version": 1, "layers": [{"type": "objectLayer", "children": [{"type": "entity", ` +
			entity + `}]}]}`
	}
	leveltest.WriteFile(t, ".", "dim.fio", level(`"class": "light", "fields": {"intensity": -1}`))
	contains(t, succeed(t, "check dim.fio").stdout, "dim.fio: warning: light: intensity is -1", "0 errors, 1 warning")

	leveltest.WriteFile(t, ".", "mute.fio", level(`"class": "speaker", "pos": [1, 2, 3], "fields": {"sound": {"file": "hum.wav"}}`))
	r := run("check mute.fio --json")
	var got report
	if err := json.Unmarshal([]byte(r.stdout), &got); err != nil {
		t.Fatal(err)
	}
	first := got.Problems[0]
	leveltest.Same(t, "result", []any{r.code, got.Errors, string(first.Rule), first.Position[2]}, []any{exitFault, 1, "missing-asset", 3.0})
	contains(t, r.stderr, "mute.fio: 1 error")

	leveltest.WriteFile(t, ".", "HUM.wav", "sound")
	succeed(t, "check mute.fio")
}

func TestCheckReportsALeakOnlyWhenAsked(t *testing.T) {
	t.Chdir(t.TempDir())
	leveltest.WriteFile(t, ".", "slab.map", `{ "classname" "worldspawn" {
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) a 0 0 0 1 1
( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) a 0 0 0 1 1
( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) a 0 0 0 1 1
( 64 64 8 ) ( 64 65 8 ) ( 65 64 8 ) a 0 0 0 1 1
( 64 64 8 ) ( 65 64 8 ) ( 64 64 9 ) a 0 0 0 1 1
( 64 64 8 ) ( 64 64 9 ) ( 64 65 8 ) a 0 0 0 1 1
} }
{ "classname" "info_player_start" "origin" "32 32 40" }`)
	succeed(t, "check slab.map")
	r := run("check slab.map --leaks")
	leveltest.Same(t, "exit code", r.code, exitFault)
	contains(t, r.stdout, "slab.map: error: leak: the info_player_start stands outside", "32 32 40")
}
