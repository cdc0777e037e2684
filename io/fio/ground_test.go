package fio_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/terrain/edits"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/fio"
)

func groundOf(keys string) string {
	return `{"format": "fio-level", "version": 2, "layers": [{"type": "terrainLayer", "generated": {"side": 8}, "editGrid": {"step": 1},
		` + keys + `}]}`
}

func TestSculptedGroundOfVersion2MeansWhatItDid(t *testing.T) {
	text := leveltest.ReadFile(t, "../../testdata/v2/knoll.fio")
	level, _ := decode(t, text)
	leveltest.Same(t, "text", encode(t, level), text)
	land := level.Layers()[0]
	ground := edits.Of(level, land)
	leveltest.Same(t, "heights", land.Land.Generated, document.GeneratedHeights{Side: 64, HillWidth: 40, Seed: 3})
	leveltest.Same(t, "offset", ground.Offset(document.Vec2{-1.75, 1}), 1.5)
	leveltest.Same(t, "node", ground.Node(image.Pt(1, 0)),
		edits.Node{Offset: -256, Weights: document.GroundWeights{0: 200, 7: 55}, Hole: true})
}

func TestBadGroundIsNamed(t *testing.T) {
	var spread []string
	for i := range 90_000 {
		spread = append(spread, fmt.Sprintf(`"0 %d: o"`, 32*i))
	}
	for keys, cause := range map[string]string{
		`"offsets": ["0 0: 1.5"]`:                      `"1.5" is not like "-512"`,
		`"offsets": ["0 0: 16384001"]`:                 `"16384001" is not like`,
		`"offsets": ["0 30: 1*3"]`:                     "too many nodes",
		`"offsets": ["99999999 0: 1"]`:                 "each at most 16777216 from 0",
		`"paint": ["0 0: a200b56"]`:                    "add up to 255 at most",
		`"paint": ["0 0: i1"]`:                         `"i1" is not like`,
		`"holes": ["0 0: x"]`:                          `"x" is not like "o"`,
		`"holes": [` + strings.Join(spread, ",") + `]`: "spread over more than",
	} {
		_, _, err := fio.Decode([]byte(groundOf(keys)), home.Resolve("a.fio"))
		leveltest.WantError(t, err, "a.fio:2", cause)
	}
	_, _, err := fio.Decode([]byte(levelWith(`"layers": [{"type": "terrainLayer", "holes": ["0 0: o"]}]`)), home.Resolve("a.fio"))
	leveltest.WantError(t, err, `no "editGrid"`)
}
