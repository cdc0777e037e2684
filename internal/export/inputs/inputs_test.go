package inputs

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/export/formats"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/assets"
	"fio-editor/io/levelfile"
)

func level(members string) string { return `{"format":"fio-level","version":1,` + members + `}` }

func entity(class, fields string) string {
	return `"layers":[{"type":"objectLayer","children":[{"type":"entity","class":"` + class + `","fields":{` + fields + `}}]}]`
}

func sheet(image string) string {
	return `"tilesets":[{"key":"aa","tileset":{"image":"` + image + `","tileSize":[8,8]}}]`
}

const (
	tiledMap = `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">`
	brush    = `{
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) wall 0 0 0 1 1
( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) wall 0 0 0 1 1
( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) wall 0 0 0 1 1
( 64 0 0 ) ( 0 0 64 ) ( 0 64 0 ) wall 0 0 0 1 1
}
`
	triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3\n"
)

// The first file of each case is the level, and it uses all the others. Those without content follow it.
var usingLevels = map[string]struct {
	files [][2]string
	empty string
}{
	"a shared tileset": {[][2]string{
		{"a.fio", level(`"tilesets":[{"key":"aa","file":"sets/t.fiotiles"}]`)},
		{"sets/t.fiotiles", `{"format":"fio-tileset","version":1,"image":"T.PNG","tileSize":[8,8]}`},
	}, "sets/t.png"},
	"linked files": {[][2]string{
		{"a.fio", level(`"palettes":[{"key":1,"file":"p.gpl"}],
			"layers":[{"type":"tileLayer","mapImage":"m.png","mapCatalog":"c.fiocat"}]`)},
		{"c.fiocat", `{"format":"fio-catalog","version":1,` + sheet("c.png") + `}`},
	}, "p.gpl m.png c.png"},
	"terrain tiles": {[][2]string{
		{"a.fio", level(`"layers":[{"type":"terrainLayer","heights":"h[1]/{z}/{x}/{y}.png","imagery":"i/{z}-{x}-{y}.png"}]`)},
	}, "h[1]/9/12/34.png i/9-1-2.png"},
	"Tiled's files": {[][2]string{
		{"a.world", `{"maps":[{"fileName":"m.tmx"}]}`},
		{"m.tmx", tiledMap + `<objectgroup><object id="1" template="o.tx"/></objectgroup></map>`},
		{"o.tx", `<template><tileset firstgid="1" source="t.tsx"/><object gid="1" width="8" height="8"/></template>`},
		{"t.tsx", `<tileset tilewidth="8" tileheight="8" tilecount="1" columns="1"><image source="t.png" width="8" height="8"/>
			<tile id="0"><properties><property name="step" type="file" value="step.wav"/></properties></tile></tileset>`},
	}, "t.png step.wav"},
	"a map that Tiled exports": {[][2]string{
		{"m.tmx", tiledMap + `<editorsettings><export target="out.png" format="png"/></editorsettings>
			<imagelayer><image source="sky.png"/></imagelayer></map>`},
	}, "sky.png"},
	"a map's game": {[][2]string{
		{"maps/a.map", "{\n\"classname\" \"worldspawn\"\n\"wad\" \"w.wad\"\n" + brush + "}\n" +
			"{\n\"classname\" \"crate\"\n}\n{\n\"classname\" \"speaker\"\n\"sound\" \"sound\\hum.wav\"\n}\n" +
			"{\n\"classname\" \"trigger_changelevel\"\n\"map\" \"b\"\n}\n"},
		{"maps/b.map", "{\n\"classname\" \"worldspawn\"\n}\n{\n\"classname\" \"x\"\n\"model\" \"models/b.obj\"\n}\n"},
		{"project.fioproj", `{"format":"fio-project","version":1,"fgds":["defs/game.fgd"]}`},
		{"defs/game.fgd", `@include "more.fgd"`},
		{"defs/more.fgd", `@PointClass model("models/crate.obj") = crate []`},
		{"models/crate.obj", "mtllib crate.mtl\n" + triangle},
		{"models/crate.mtl", "newmtl m\r\nmap_Kd crate.png\r\nmap_Bump -bm 0.5 bump.png\r\nnewmtl unused\r\nmap_Kd spare.png\r\n"},
		{"w.wad", "WAD2\x00\x00\x00\x00\x0c\x00\x00\x00"},
	}, "models/crate.png models/bump.png models/spare.png models/b.obj sound/hum.wav textures/wall.png gfx/palette.lmp"},
	"a glTF's buffer": {[][2]string{
		{"a.fio", level(entity("prop", `"model":{"file":"m.gltf"}`))},
		{"m.gltf", `{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],"images":[{"uri":"n%2B1.png"}],
			"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],"buffers":[{"uri":"m.bin","byteLength":36}],
			"bufferViews":[{"buffer":0,"byteLength":36}],"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}]}`},
	}, "m.bin n+1.png"},
	"levels that lead to each other": {[][2]string{
		{"a.fio", level(entity("level_changer", `"level":{"file":"b.fio"}`))},
		{"b.fio", level(sheet("b.png") + "," + entity("level_changer", `"level":{"file":"a.fio"}`))},
	}, "b.png"},
	"nested prefabs": {[][2]string{
		{"a.fio", level(entity("x", `"spawns":{"file":"p.fioprefab"}`))},
		{"p.fioprefab", `{"format":"fio-prefab","version":1,"layers":[{"type":"objectLayer","children":[
			{"type":"group","instance":{"prefab":"q.fioprefab"}}]}]}`},
		{"q.fioprefab", `{"format":"fio-prefab","version":1,` + sheet("q.png") + `}`},
	}, "q.png"},
	"LDtk's levels": {[][2]string{
		{"a.ldtk", `{"jsonVersion":"1.5.3","externalLevels":true,
			"defs":{"tilesets":[{"uid":1,"identifier":"T","relPath":"t.png","tileGridSize":8,"pxWid":8,"pxHei":8}]},
			"levels":[{"identifier":"L","pxWid":8,"pxHei":8,"bgRelPath":"bg.png","externalRelPath":"a/L.ldtkl"}]}`},
		{"a/L.ldtkl", `{"identifier":"L","pxWid":8,"pxHei":8,"layerInstances":[]}`},
	}, "bg.png t.png"},
}

func TestEveryFileThatALevelUsesIsRefused(t *testing.T) {
	for name, c := range usingLevels {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			var used []string
			for _, file := range c.files {
				used = append(used, leveltest.WriteFile(t, dir, file[0], file[1]))
			}
			for file := range strings.FieldsSeq(c.empty) {
				used = append(used, leveltest.WriteFile(t, dir, file, ""))
			}
			if _, err := levelfile.Open(used[0]); err != nil {
				t.Fatal(err)
			}
			leveltest.WantError(t, OfLevelFile(used[0]).Check(Output{File: used[0]}), used[0], "the level's own file")
			for _, file := range used[1:] {
				leveltest.WantError(t, OfLevelFile(used[0]).Check(Output{File: file}), file+": the level uses this file")
			}
			for _, free := range []string{"out.png", "textures/out.png", "i/out.png"} {
				if err := OfLevelFile(used[0]).Check(Output{File: leveltest.WriteFile(t, dir, free, "")}); err != nil {
					t.Error(err)
				}
			}
		})
	}
}

func TestAnInputIsKnownByAnyName(t *testing.T) {
	t.Chdir(t.TempDir())
	leveltest.WriteFile(t, ".", "a.fio", level(sheet("art/deep/../t.png")))
	leveltest.WriteFile(t, ".", "art/t.png", "")
	leveltest.WriteFile(t, ".", "art/deep/other", "")
	for _, err := range []error{
		os.Symlink("art/t.png", "soft.png"), os.Link("art/t.png", "hard.png"), os.Symlink("art/deep", "short"), os.Symlink(".", "here"),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"soft.png", "hard.png", "art/deep/../t.png", "short/../t.png", "here/art/t.png"} {
		leveltest.WantError(t, OfLevelFile("a.fio").Check(Output{File: name}), name+": the level uses this file")
	}
	leveltest.Same(t, "in place", []bool{InPlace("a.fio", "art/../a.fio"), InPlace("a.fio", "here/a.fio"), InPlace("", "a.fio")},
		[]bool{true, false, false})
}

func TestTheFilesBesideAnOutputAreCheckedToo(t *testing.T) {
	twoLayers := `"layers":[{"type":"valueLayer","name":"A","cells":["0 0: 1"]},{"type":"valueLayer","name":"B","cells":["0 0: 1"]}]`
	for out, companion := range map[string]string{
		"x.obj": "x.mtl", "y.obj": "y_textures/atlas_1.png", "x.csv": "x_B.csv", "x.tmx": "x.art/a.png",
	} {
		dir := t.TempDir()
		leveltest.WriteFile(t, dir, companion, "")
		leveltest.WriteFile(t, dir, "next.fio", level(`"fields":{"data":{"file":"`+companion+`"}}`))
		for fields, refused := range map[string]bool{`"fields":{"next":{"file":"next.fio"}},`: true, "": false} {
			file := leveltest.WriteFile(t, dir, "a.fio", level(fields+twoLayers))
			opened, err := levelfile.Open(file)
			if err != nil {
				t.Fatal(err)
			}
			job := format.Job{Level: opened.Level, Assets: assets.New(), File: filepath.Join(dir, out)}
			outputs := ForLevel(formats.Builtin().ForWriting(out), job)
			err = OfLevel(file, opened).Check(outputs...)
			if refused {
				leveltest.WantError(t, err, document.Path(companion).File()+" (written with "+out+"): the level uses this file")
			} else if err != nil {
				t.Errorf("an earlier export cannot be replaced: %v", err)
			}
		}
	}
}
