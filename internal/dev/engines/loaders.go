package main

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fio-editor/internal/testkit/enginetest"
	"fio-editor/internal/testkit/loadertest"
)

// loaderCases writes the frozen bundles, an export of every example and the made bundles into a folder.
func loaderCases(t *testing.T, sample *enginetest.Sample) []loadertest.Case {
	cases := slices.Concat(
		loadertest.Frozen(t, "testdata/v1"), loadertest.Frozen(t, "testdata/v2"), loadertest.Made(t), loadertest.Heightmaps(t))
	levels, _ := filepath.Glob(sample.Source("examples", "*.fio")) // only a bad pattern fails
	for _, example := range append(levels, sample.Source("examples", "undercroft.fioworld")) {
		name := filepath.Base(example) + ".fiogame"
		sample.Editor("export", example, "-o", name)
		data, err := os.ReadFile(sample.Path(name))
		if err != nil {
			t.Fatal(err)
		}
		cases = append(cases, loadertest.Sound(t, name, data))
	}
	// The deflated content of an entry follows its name.
	flipped := loadertest.Entries{"game.json": loadertest.Small()["a.json"]}.Zip()
	copy(flipped[bytes.Index(flipped, []byte("game.json"))+40:], "damage")
	cases = append(cases, loadertest.Damaged(t, "flipped.fiogame", flipped, "game.json: it "))
	loadertest.Write(t, sample.Dir, cases)
	return cases
}

const describingPage = `<canvas></canvas><script type="module">
import { describe } from "./describe.js";
const descriptions = [];
for (const each of await (await fetch("cases.json")).json()) {
  descriptions.push(await describe(each, await (await fetch(each.file)).blob()));
}
window.report = descriptions;
</script>`

func checkLoaderInChromium(t *testing.T) {
	sample := enginetest.NewEmpty(t)
	addLoader(t, sample, "js", "fiogame")
	cases := loaderCases(t, sample)
	sample.Write("index.html", describingPage)
	loadertest.Judge(t, cases, enginetest.Report[[]string](sample.Page("index.html")), loadertest.HeightSlack)
}

const describingGame = `
function love.errorhandler(message) print(debug.traceback(message)) os.exit(1) end
local describe, open = require("describe"), require("fiogame.love").open
local file = assert(io.open("descriptions.txt", "wb"))
for _, case in ipairs(require("fiogame.json").decode((love.filesystem.read("cases.json")))) do
  file:write(describe(case, open), "\f")
end
file:close()

local game = open("small.fiogame")
assert(love.filesystem.getInfo(game:path("a.json")))
game:close()
assert(not love.filesystem.getInfo(game:path("a.json")), "a closed bundle is still mounted")
love.event.quit()
`

func checkLoaderInLove(t *testing.T) {
	sample := enginetest.NewEmpty(t)
	addLoader(t, sample, "lua", ".")
	cases := loaderCases(t, sample)
	sample.Write("main.lua", describingGame)
	sample.Write("conf.lua", "function love.conf(settings) settings.modules.audio = false end")
	sample.Program("love", ".")
	text, err := os.ReadFile(sample.Path("descriptions.txt"))
	if err != nil {
		t.Fatal(err)
	}
	loadertest.Judge(t, cases, strings.Split(strings.TrimSuffix(string(text), "\f"), "\f"), loadertest.HeightSlack)
}
