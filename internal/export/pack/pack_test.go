package pack_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/content/starter"
	"fio-editor/internal/export/pack"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/play/replay"
	"fio-editor/internal/game/unpack"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/assets"
	"fio-editor/io/levelfile"
	"fio-editor/projection"
)

// walk plays a level with a key held, and returns its state and where it leads.
func walk(level *document.Level, ticks int) (hash string, next document.Path) {
	g := must(play.New(level.Snapshot(), play.Options{}))
	for range ticks {
		g.Step(play.Input{Move: document.Vec2{1, 0}})
	}
	next, _ = g.Finished()
	return g.Hash(), next
}

func hashOf(level *document.Level) string {
	hash, _ := walk(level, 150)
	return hash
}

func wantWhole(t testing.TB, level *unpack.Level) {
	t.Helper()
	tables := projection.New(level)
	tables.Reconcile(level.Level, level.Level.Everything())
	for _, missing := range tables.Missing() {
		t.Errorf("%s is drawn with a placeholder: %v", level.File.Base(), missing.Err)
	}
	leveltest.Same(t, "warnings", level.Warnings, nil)
}

func TestABundleHasExactlyWhatIsUsed(t *testing.T) {
	p := build(t, yardOf(mill(t)))
	leveltest.Same(t, "files", p.Files(), []string{
		"game.json",
		"assets/art/chest.png", "assets/art/cloth.tga", "assets/art/ground.png", "assets/art/hero.png",
		"assets/models/sack.mtl", "assets/models/sack.obj", "assets/models/wheel data.bin", "assets/models/wheel.gltf",
		"assets/sound/bell.wav", "assets/walls/wood/planks.png",
		"builtin/art/sidescroller.png", "builtin/art/sky.png",
		"converted/art/rat.png", "converted/cellar/_pool.png", "converted/cellar/slab.png",
		"levels/cellar.fio", "levels/cellar.json", "levels/loft.fio", "levels/loft.json", "levels/yard.fio", "levels/yard.json",
	})
	leveltest.Same(t, "summary", p.Summary(), "3 levels and 15 assets")
}

func TestWhatOnlyTheEditorNeedsIsLeftOut(t *testing.T) {
	dir := mill(t)
	source := must(levelfile.Open(yardOf(dir).File())).Level
	must(0, levelfile.Save(source, filepath.Join(dir, "levels", "saved.fio")))
	saved := leveltest.ReadFile(t, filepath.Join(dir, "levels", "saved.fio"))
	game := export(t, build(t, yardOf(dir)))
	native := string(must(game.ReadFile("levels/yard.fio")))
	for _, word := range []string{
		"prefab_outline", `"instance"`, "stamps", "locked", "tiled:", "spare", "dawn", "night.hex", "cart.png", ".fiotiles",
	} {
		if !strings.Contains(saved, word) || strings.Contains(native, word) {
			t.Errorf("%s is not in the source, or it is in the bundle", word)
		}
	}
	for _, word := range []string{"terrainSets", "dragon", "unused", "Holds gold", dir} {
		if strings.Contains(native, word) {
			t.Errorf("%s is in the bundle", word)
		}
	}
}

func TestEveryLevelPlaysTheSameWithoutItsSource(t *testing.T) {
	dir := mill(t)
	var want []string
	for _, name := range []string{"yard.fio", "cellar.map", "loft.map"} {
		want = append(want, hashOf(must(levelfile.Open(filepath.Join(dir, "levels", name))).Level))
	}
	game := export(t, build(t, yardOf(dir)))
	must(0, os.RemoveAll(dir))
	frozen := must(unpack.Open("../../../testdata/v1/mill.fiogame"))
	defer func() { _ = frozen.Close() }()
	for _, game := range []*unpack.Game{game, frozen} {
		var got []string
		for _, info := range game.Levels {
			level := must(game.Load(game.First().Dir().Dir().Resolve(info.Native)))
			got = append(got, hashOf(level.Level))
			wantWhole(t, level)
		}
		leveltest.Same(t, "state hashes", got, want)
		if _, next := walk(must(game.Load(game.First())).Level, 150); !game.Has(next) || next.Base() != "cellar.fio" {
			t.Errorf("the yard leads to %q", next)
		}
	}
}

func TestEveryExampleIsFinishedTheSame(t *testing.T) {
	for _, source := range must(filepath.Glob("../../../examples/*.fio")) {
		run := must(replay.Read(source + "replay"))
		game := export(t, build(t, document.PathOf(source)))
		bundled := must(game.Load(game.First()))
		wantWhole(t, bundled)
		var hashes []string
		for level, art := range map[*document.Level]asset.Source{must(levelfile.Open(source)).Level: assets.New(), bundled.Level: bundled} {
			options := run.Options.WithAssets(art)
			if level == bundled.Level {
				options.Source.ReadScript = game.Read
			}
			g := must(play.New(level, options))
			playback := run.Play(g)
			for playback.Step() {
			}
			leveltest.Same(t, source+": failures", playback.Failures(), nil)
			hashes = append(hashes, g.Hash())
		}
		leveltest.Same(t, source+": state hash", hashes[1], hashes[0])
	}
}

func TestTheSameInputGivesTheSameBytesAnywhereAndAtAnyTime(t *testing.T) {
	here, there := mill(t), mill(t)
	must(0, os.Chtimes(filepath.Join(there, "art", "hero.png"), time.Time{}, time.Unix(1e9, 0)))
	first, second := build(t, yardOf(here)), build(t, yardOf(there))
	if !bytes.Equal(bytesOf(first), bytesOf(second)) || must(first.Digest()) != must(second.Digest()) {
		t.Error("two copies of a project give different bundles")
	}
	leveltest.WriteFile(t, there, "art/hero.png", pngOf(16, 17))
	if must(first.Digest()) == must(build(t, yardOf(there)).Digest()) {
		t.Error("a repainted picture gives the same digest")
	}
}

func TestEveryMissingAssetIsListed(t *testing.T) {
	dir := mill(t)
	for _, name := range []string{
		"sets/ground.fiotiles", "sound/bell.wav", "prefabs/lamp.fioprefab", "art/cloth.tga", "models/wheel data.bin",
		"walls/wood/planks.png", "levels/loft.map",
	} {
		must(0, os.Remove(filepath.Join(dir, name)))
	}
	leveltest.WriteFile(t, dir, "art/hero.png", pngOf(16, 16)[:60])
	var watched []document.Path
	_, err := pack.Build(yardOf(dir), pack.Options{OnRead: func(p document.Path) { watched = append(watched, p) }})
	if _, ok := errors.AsType[pack.MissingError](err); !ok {
		t.Fatalf("the error is %v", err)
	}
	leveltest.WantError(t, errors.New(filepath.ToSlash(err.Error())), "8 assets are missing", `yard.fio: entity "bell": sound/bell.wav`,
		"sets/ground.fiotiles", "prefabs/lamp.fioprefab",
		"art/hero.png: damaged image", "cellar.map: the sack: art/cloth.tga", "wheel data.bin", `"wood/planks"`, "levels/loft.map")
	for _, name := range []string{
		"sound/bell.wav", "sets/ground.fiotiles", "prefabs/lamp.fioprefab", "levels/loft.map", "game.fgd", "project.fioproj", "walls/wood",
		"models/sack.mtl",
	} {
		if !slices.Contains(watched, document.PathOf(filepath.Join(dir, name))) {
			t.Errorf("a watch would not hear of %s", name)
		}
	}
}

func TestAWatchHearsOfTiledsTemplatesAndTilesets(t *testing.T) {
	dir := t.TempDir()
	template := leveltest.WriteFile(t, dir, "buoy.tx", `<template><object name="buoy"/></template>`)
	file := leveltest.WriteFile(t, dir, "bay.tmx", `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
		<tileset firstgid="1" source="sea.tsx"/><layer width="1" height="1"><data encoding="csv">1</data></layer>
		<objectgroup><object id="1" template="buoy.tx"/></objectgroup></map>`)
	tileset := leveltest.WriteFile(t, dir, "sea.tsx",
		`<tileset tilewidth="8" tileheight="8" columns="1"><image source="sea.png" width="8" height="8"/></tileset>`)
	leveltest.WriteFile(t, dir, "sea.png", pngOf(8, 8))
	heard := map[string]bool{}
	must(pack.Build(document.PathOf(file), pack.Options{OnRead: func(p document.Path) { heard[p.File()] = true }}))
	leveltest.Same(t, "heard", [2]bool{heard[template], heard[tileset]}, [2]bool{true, true})
}

func TestATileWithoutAPictureIsMissing(t *testing.T) {
	for cell, want := range map[string]string{"aa9": "has no picture", "zz0": "a tileset that yard.fio no longer has"} {
		dir := mill(t)
		leveltest.WriteFile(t, dir, "levels/yard.fio", strings.Replace(leveltest.ReadFile(t, yardOf(dir).File()), "aa0@3", cell, 1))
		_, err := pack.Build(yardOf(dir), pack.Options{})
		leveltest.WantError(t, err, "1 asset is missing", want)
	}
}

func TestFilesFromElsewhereTravelToo(t *testing.T) {
	dir, far := mill(t), t.TempDir()
	cloth := leveltest.WriteFile(t, far, "weaves/cloth.png", pngOf(2, 2))
	leveltest.WriteFile(t, dir, "models/sack.mtl", "newmtl cloth\nmap_Kd "+cloth+"\n")
	text := leveltest.ReadFile(t, yardOf(dir).File())
	for old, now := range map[string]string{"../art/hero.png": "a/art/hero.png", "builtin:art/sky.png": "b/art/hero.png"} {
		text = strings.Replace(text, old, filepath.ToSlash(leveltest.WriteFile(t, far, now, pngOf(16, len(old)))), 1)
	}
	leveltest.WriteFile(t, dir, "levels/yard.fio", text)
	p := build(t, yardOf(dir))
	outside := slices.DeleteFunc(p.Files(), func(name string) bool { return !strings.HasPrefix(name, "outside/") })
	leveltest.Same(t, "files", outside, []string{"outside/art-2/hero.png", "outside/art/hero.png", "outside/weaves/cloth.png"})
	game := export(t, p)
	must(0, errors.Join(os.RemoveAll(dir), os.RemoveAll(far)))
	wantWhole(t, must(game.Load(game.First())))
	wantWhole(t, must(game.Load(game.First().Dir().Resolve("cellar.fio"))))
}

func TestABundleReachesNothingOnTheDisk(t *testing.T) {
	dir := mill(t)
	game := export(t, build(t, yardOf(dir)))
	level := must(game.Load(game.First()))
	for _, p := range []document.Path{
		document.PathOf(filepath.Join(dir, "art", "hero.png")), document.PathOf(filepath.Join(dir, "cellar.wad#slab")),
	} {
		_, err := level.Image(p)
		leveltest.WantError(t, err, "is not in game.fiogame")
	}
}

func TestOpenLevelsStandInForTheirFiles(t *testing.T) {
	dir := mill(t)
	loft := document.PathOf(filepath.Join(dir, "levels", "loft.map"))
	edited := document.NewSettings(document.NewID())
	edited.Name = "Unsaved"
	game := export(t, must(pack.Build(yardOf(dir), pack.Options{Open: map[document.Path]*document.Level{loft: document.NewLevel(edited)}})))
	leveltest.Same(t, "the third level", game.Levels[2].Name, "Unsaved")

	fresh := must(starter.Templates()[0].New())
	fresh.ShareClasses(classes.Builtin())
	game = export(t, must(pack.Build("", pack.Options{Open: map[document.Path]*document.Level{"": fresh.Snapshot()}})))
	level := must(game.Load(game.First()))
	wantWhole(t, level)
	leveltest.Same(t, "state hash of a level that has no file", hashOf(level.Level), hashOf(fresh))
}

func TestPlayDoesNotDependOnWhatIsLeftOut(t *testing.T) {
	for name, content := range map[string]string{
		"zero.map": `{"classname" "worldspawn"} {"classname" "light" "origin" "-0 -0 8" "angle" "-0"}`,
		// The post's shape sticks out of its cell towards the player, and the tower is never placed.
		"post.fio": `{"format": "fio-level", "version": 1, "tilesets": [{"key": "aa", "tileset": {"tiles": [
			{"tile": 0, "image": "builtin:icons/prop.png", "imageSize": [16, 16], "collision": "shapes",
				"shapes": [{"pos": [-30, 0], "shape": {"kind": "rect", "size": [4, 16]}}]},
			{"tile": 1, "image": "tower.png", "imageSize": [99, 99], "collision": "shapes"}]}}],
			"layers": [{"type": "tileLayer", "cells": ["0 0: .*6 aa0"]},
				{"type": "objectLayer", "children": [{"type": "entity", "class": "player_start", "pos": [8, -8, 0]}]}]}`,
	} {
		file := leveltest.WriteFile(t, t.TempDir(), name, content)
		if err := wantSame(t, document.PathOf(file), must(levelfile.Open(file)).Level); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestProgressEndsTheWork(t *testing.T) {
	stop := errors.New("stop")
	for calls := 0; calls < 30; calls += 7 {
		left := calls
		_, err := pack.Build(yardOf(mill(t)), pack.Options{Progress: func() error {
			left--
			if left < 0 {
				return stop
			}
			return nil
		}})
		if !errors.Is(err, stop) {
			t.Errorf("after %d calls the error is %v", calls, err)
		}
	}
}

func TestAPlayerReplacesNoOtherFile(t *testing.T) {
	dir := t.TempDir()
	playable := pack.PlayableIn(dir, "notes")
	leveltest.WriteFile(t, dir, filepath.Base(playable.Program), "mine")
	leveltest.WantError(t, playable.Prepare(os.Args[0]), "is in the way")
	leveltest.Same(t, "the file", leveltest.ReadFile(t, playable.Program), "mine")
}
