package map2d_test

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	lua "github.com/yuin/gopher-lua"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/preset"
	"fio-editor/internal/testkit/corpus"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/assets"
	"fio-editor/io/levelfile"
)

// evaluate runs a file that may call nothing, and returns its table with lists as slices and the rest as maps.
func evaluate(t *testing.T, file string) map[string]any {
	t.Helper()
	state := lua.NewState(lua.Options{SkipOpenLibs: true})
	defer state.Close()
	if err := state.DoFile(file); err != nil {
		t.Fatal(err)
	}
	return plain(state.Get(-1)).(map[string]any)
}

func plain(v lua.LValue) any {
	table, ok := v.(*lua.LTable)
	switch {
	case v.Type() == lua.LTNumber:
		return float64(lua.LVAsNumber(v))
	case !ok:
		return v
	case table.Len() > 0:
		list := make([]any, table.Len())
		for i := range list {
			list[i] = plain(table.RawGetInt(i + 1))
		}
		return list
	}
	members := map[string]any{}
	table.ForEach(func(key, value lua.LValue) { members[key.String()] = plain(value) })
	return members
}

// at follows a path of names and indices from 0, such as "layers.0.name".
func at(v any, path string) any {
	for step := range strings.SplitSeq(path, ".") {
		if i, err := strconv.Atoi(step); err == nil {
			v = v.([]any)[i]
		} else {
			v = v.(map[string]any)[step]
		}
	}
	return v
}

func TestUsersTextStaysTextInLua(t *testing.T) {
	s := drawtest.New(t)
	l := s.Layer(document.ObjectLayer, func(l *document.Layer) { l.Name = awkward })
	record := document.Value{Kind: document.RecordValue, Record: document.Fields{textField(awkward, "end")}}
	list := document.Value{Kind: document.ListValue, List: []document.Value{{Text: awkward}, {Kind: document.IntValue, Int: -3}}}
	fields := document.Fields{textField(awkward, awkward), {Name: "end", Value: record}, {Name: "l", Value: list}}
	drawtest.Add(s, l.ID, &document.Entity{
		Node: document.Node{Name: "12", Fields: fields}, Class: awkward,
	})
	file, _ := export(t, s.Level, s, "a.lua", preset.Options{})
	table, text := evaluate(t, file), lua.LString(awkward)
	leveltest.Same(t, "the layer's name", at(table, "layers.0.name"), any(text))
	leveltest.Same(t, "the name", at(table, "layers.0.objects.0.name"), any(lua.LString("12")))
	leveltest.Same(t, "the class", at(table, "layers.0.objects.0.type"), any(text))
	leveltest.Same(t, "the fields", at(table, "layers.0.objects.0.properties"), any(map[string]any{
		awkward: text, "end": map[string]any{awkward: lua.LString("end")}, "l": []any{text, -3.0},
	}))
}

func TestLuaTablesAreThoseThatTiledExports(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	leveltest.WriteFile(t, dir, "sheet.png", leveltest.ReadFile(t, "../../../examples/art/topdown.png"))
	compareWithTiled(t, filepath.Join(dir, "everything.tmx"))
}

func TestLuaTablesOfTheCorpusAreThoseThatTiledExports(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(corpus.Path(t, "tiled/examples"))); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"rpg/island.tmx", "sticker-knight/map/sandbox.tmx", "hexagonal-mini.tmx"} {
		t.Run(name, func(t *testing.T) { compareWithTiled(t, filepath.Join(dir, name)) })
	}
}

func compareWithTiled(t *testing.T, file string) {
	t.Helper()
	if _, err := exec.LookPath("tiled"); err != nil {
		t.Skip("Tiled is not installed")
	}
	command := exec.Command("tiled", "--embed-tilesets", "--detach-templates", "--export-map", "lua", file, file+".tiled.lua")
	command.Env = append(os.Environ(), "QT_QPA_PLATFORM=offscreen", "XDG_CONFIG_HOME="+t.TempDir())
	if out, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	opened, err := levelfile.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := tryExport(format.Job{Level: opened.Level, Assets: assets.New(), File: file + ".lua"}); err != nil {
		t.Fatal(err)
	}
	want := evaluate(t, file+".tiled.lua")
	decodeCells(t, want["layers"])
	// Debian's Tiled is 1.8, and these came later.
	newer := cmpopts.IgnoreMapEntries(func(key string, _ any) bool {
		return slices.Contains([]string{"version", "tiledversion", "class", "tilerendersize", "fillmode", "wangsettype"}, key)
	})
	if diff := cmp.Diff(want, evaluate(t, file+".lua"), newer, cmpopts.EquateApprox(1e-5, 0)); diff != "" {
		t.Errorf("-Tiled +ours:\n%.3000s", diff)
	}
}

// decodeCells makes plain numbers of the cells that Tiled has left encoded as the map had them.
func decodeCells(t *testing.T, layers any) {
	list, _ := layers.([]any)
	for _, item := range list {
		l := item.(map[string]any)
		decodeCells(t, l["layers"])
		if l["encoding"] != lua.LString("base64") {
			continue
		}
		chunks, _ := l["chunks"].([]any)
		for _, part := range append(chunks, l) {
			if text, ok := at(part, "data").(lua.LString); ok {
				part.(map[string]any)["data"] = decoded(t, string(text), l["compression"])
			}
		}
		l["encoding"] = lua.LString("lua")
		delete(l, "compression")
	}
}

func decoded(t *testing.T, text string, compression any) (cells []any) {
	data, err := base64.StdEncoding.DecodeString(text)
	var r io.Reader = bytes.NewReader(data)
	if err == nil && compression == lua.LString("zlib") {
		r, err = zlib.NewReader(r)
	}
	if err == nil {
		data, err = io.ReadAll(r)
	}
	if err != nil {
		t.Fatal(err)
	}
	for gid := range slices.Chunk(data, 4) {
		cells = append(cells, float64(binary.LittleEndian.Uint32(gid)))
	}
	return cells
}
