package main

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"fio-editor/internal/testkit/enginetest"
	"fio-editor/io/bundle"
)

// typedUse calls all that the loader exports, and has mistakes that the types must catch.
const typedUse = `import * as fiogame from "./fiogame/fiogame.js";

const game: fiogame.Bundle = await fiogame.openBundle(new Uint8Array(), { name: "a", maxFileSize: fiogame.VERSION });
const level = await game.level(game.manifest.world?.rooms[0].level);
const layer = fiogame.findLayer(level, "Ground")!;
for (const { column, row, tile } of fiogame.cells(layer)) {
  const at: fiogame.Vec3 = fiogame.toWorld(layer, fiogame.cellCorner(layer, column, row));
  const image: Blob = await game.blob(fiogame.pictureAt(tile.sprite!, at[2]).image);
  console.log(image, fiogame.field(fiogame.cellFieldsAt(layer, column, row), "a") ?? fiogame.cellAt(layer, 0, 0)?.value);
}
const value = fiogame.findEntity(level, fiogame.entities(level)[0].wires![0].targets[0])?.fields?.speed;
if (value?.kind === "float") value.value.toFixed();
// @ts-expect-error: there may be no ground.
const z: number = (await game.ground(layer.terrain!)).height(0, 0);
// @ts-expect-error: it takes no address.
await fiogame.openBundle("game.fiogame").catch((error) => error instanceof fiogame.BundleError);
`

// checkLoaderTypes has TypeScript judge a use of the loader, and the JSON of real bundles as values of its types.
// TypeScript refuses a key that a type lacks, so the types cannot fall behind the format.
func checkLoaderTypes(t *testing.T) {
	sample := enginetest.NewEmpty(t)
	addLoader(t, sample, "js", "fiogame")
	var values strings.Builder
	values.WriteString("import type { Level, Manifest } from \"./fiogame/fiogame.js\";\n")
	for _, source := range []string{
		"examples/orchard.fio", "examples/hills.fio", "examples/keep.fio", "testdata/v2/saga.fioworld",
		"testdata/v2/grove.fio", "testdata/v2/meadow.fio", "testdata/v2/beacon.fio", "testdata/v2/slant.fio",
	} {
		sample.Editor("export", sample.Source(source), "-o", "game.fiogame")
		if err := writeValues(&values, sample.Path("game.fiogame")); err != nil {
			t.Fatal(err)
		}
	}
	sample.Write("values.mts", values.String())
	sample.Write("use.mts", typedUse)
	sample.Command(sample.Source(".tools/engines/node_modules/.bin/tsc"),
		"--noEmit", "--strict", "--target", "es2023", "--module", "nodenext", "use.mts", "values.mts")

	declared, err := os.ReadFile(sample.Path("fiogame", "fiogame.d.ts"))
	if err != nil {
		t.Fatal(err)
	}
	exported := strings.Fields(sample.Command("node", "-e", `import("./fiogame/fiogame.js").then((all) => console.log(...Object.keys(all)))`))
	for _, name := range exported {
		if !strings.Contains(typedUse, "fiogame."+name) || !strings.Contains(string(declared), " "+name) {
			t.Errorf("the loader exports %s, which is not declared or not used here", name)
		}
	}
}

func writeValues(to *strings.Builder, file string) error {
	game, err := bundle.Open(file, bundle.Options{})
	if err != nil {
		return err
	}
	defer func() { _ = game.Close() }()
	types := map[string]string{"game.json": "Manifest"}
	for _, level := range game.Levels {
		types[level.File] = "Level"
	}
	for entry, name := range types {
		data, err := game.ReadFile(entry)
		if err != nil {
			return err
		}
		// A line for each entity and layer keeps TypeScript's messages short.
		fmt.Fprintf(to, "(%s) satisfies %s;\n", strings.ReplaceAll(string(data), `{"id"`, "\n{\"id\""), name)
	}
	return nil
}
