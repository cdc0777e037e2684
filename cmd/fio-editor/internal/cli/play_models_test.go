package cli

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"fio-editor/internal/testkit/leveltest"
)

func TestAModelBlocksTheWayInALevelAndInItsBundle(t *testing.T) {
	level := strings.ReplaceAll(leveltest.ReadFile(t, "../../../../testdata/replay/ornaments.map"), "stone", "clip")
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"yard.map": level + "{\n\"classname\" \"prop\"\n\"origin\" \"0 100 0\"\n\"angle\" \"90\"\n\"model\" \"screen.obj\"\n\"solid\" \"1\"\n}\n",
		// One upright triangle, two metres in front of the origin.
		"screen.obj":     "v -4 0 2\nv 4 0 2\nv 0 4 2\nf 1 2 3\n",
		"walk.fioreplay": `{"format":"fio-replay","version":2}` + "\n" + `{"ticks":90,"inputs":[{"move":[0,1]}]}`,
	} {
		leveltest.WriteFile(t, ".", name, text)
	}
	succeed(t, "export yard.map -o yard.fiogame")
	for _, file := range []string{"yard.map", "yard.fiogame"} {
		var o outcome
		out := succeed(t, "play "+file+" --headless --json --replay walk.fioreplay").stdout
		leveltest.Same(t, "the error", json.Unmarshal([]byte(out), &o), nil)
		if math.Abs(o.Player.Y-148) > 0.1 {
			t.Errorf("%s: the player stops at y = %v, and not half its width before the triangle at 164", file, o.Player.Y)
		}
	}
}
