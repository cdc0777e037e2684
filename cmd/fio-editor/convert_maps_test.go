package main

import (
	"image"
	"image/draw"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/pixeltest"
)

const cliffsExample = "../../examples/cliffs.fio"

func pictureOfMap(t *testing.T, file string) *image.NRGBA {
	t.Helper()
	out := filepath.Join(t.TempDir(), "map.png")
	mustRun(t, "convert", file, out)
	return readPNG(t, out)
}

func TestARepackedMapLooksTheSame(t *testing.T) {
	dir := t.TempDir()
	plain, repacked := filepath.Join(dir, "plain.tmx"), filepath.Join(dir, "repacked.tmj")
	mustRun(t, "convert", cliffsExample, plain)
	mustRun(t, "convert", cliffsExample, repacked, "--extrude", "2", "--collision")
	if share := matching(pictureOfMap(t, repacked), pictureOfMap(t, plain), pixeltest.Slack); share < 100 {
		t.Errorf("only %.3f %% of the pixels match", share)
	}
}

func TestAScriptsRunExportsAllButThePicturesOfLayers(t *testing.T) {
	dir := t.TempDir()
	script := leveltest.WriteFile(t, dir, "nothing.lua", "")
	mustRun(t, "run", script, cliffsExample, "-o", filepath.Join(dir, "cliffs.tscn"))
	code, said := runWords("run", script, cliffsExample, "-o", filepath.Join(dir, "cliffs.json"))
	if code != 1 || !strings.Contains(said, "cannot be drawn here") {
		t.Errorf("exit %d, and it says %q", code, said)
	}
}

func TestThePicturesOfLayersStackUpToTheMap(t *testing.T) {
	dir := t.TempDir()
	mustRun(t, "convert", cliffsExample, filepath.Join(dir, "cliffs.json"), "--format", "layers")
	index := gjson.Parse(leveltest.ReadFile(t, filepath.Join(dir, "cliffs.json")))
	stack := image.NewNRGBA(image.Rect(0, 0, int(index.Get("width").Int()), int(index.Get("height").Int())))
	for _, file := range index.Get("stack.#.image").Array() {
		draw.Draw(stack, stack.Rect, readPNG(t, filepath.Join(dir, file.Str)), image.Point{}, draw.Over)
	}
	// Each layer that is see-through is rounded once more.
	if share := matching(stack, pictureOfMap(t, cliffsExample), 2*pixeltest.Slack); share < 100 {
		t.Errorf("only %.3f %% of the pixels match", share)
	}
}
