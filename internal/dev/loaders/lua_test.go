package loaders

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"image/color"
	"image/png"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/loadertest"
)

// newLua returns an interpreter that finds the loader, and the modules of a folder.
func newLua(t testing.TB, dir string) *lua.LState {
	state := lua.NewState(lua.Options{CallStackSize: 1000, RegistrySize: 1 << 16})
	t.Cleanup(state.Close)
	state.SetField(state.GetGlobal("package"), "path", lua.LString(root+"loaders/lua/?.lua;"+dir+"/?.lua"))
	return state
}

func decodeImage(state *lua.LState) int {
	picture, err := png.Decode(strings.NewReader(state.CheckString(1)))
	if err != nil {
		state.RaiseError("%v", err)
	}
	state.Push(state.NewFunction(func(state *lua.LState) int {
		c := color.NRGBA64Model.Convert(picture.At(state.CheckInt(1), state.CheckInt(2))).(color.NRGBA64)
		for _, channel := range []uint16{c.R, c.G, c.B, c.A} {
			state.Push(lua.LNumber(float64(channel) / 0xffff))
		}
		return 4
	}))
	return 1
}

// hostOf gives what the loader asks of a host, but for the decoder of JSON.
func hostOf(state *lua.LState, name string, data []byte) *lua.LTable {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		state.Error(lua.LString(name+": it is not a bundle, or it is cut short"), 0)
	}
	host := state.SetFuncs(state.NewTable(), map[string]lua.LGFunction{
		"image": decodeImage,
		"exists": func(state *lua.LState) int {
			_, err := fs.Stat(archive, state.CheckString(1))
			state.Push(lua.LBool(err == nil))
			return 1
		},
		"read": func(state *lua.LState) int {
			state.Push(lua.LString(must(fs.ReadFile(archive, state.CheckString(1)))))
			return 1
		},
	})
	host.RawSetString("name", lua.LString(name))
	return host
}

func TestTheLuaLoaderGivesWhatTheGoLoaderGives(t *testing.T) {
	t.Parallel()
	cases, dir := commonCases(t), t.TempDir()
	loadertest.Write(t, dir, cases)
	state := newLua(t, dir)
	state.SetGlobal("cases", lua.LString(leveltest.ReadFile(t, filepath.Join(dir, "cases.json"))))
	state.Register("host_of", func(state *lua.LState) int {
		name := state.CheckString(1)
		state.Push(hostOf(state, name, []byte(leveltest.ReadFile(t, filepath.Join(dir, name)))))
		return 1
	})
	var descriptions []string
	state.Register("report", func(state *lua.LState) int {
		descriptions = append(descriptions, state.CheckString(1))
		return 0
	})
	must(0, state.DoString(`
		local fiogame, json, describe = require("fiogame"), require("fiogame.json"), require("describe")
		local function open(name)
			local host = host_of(name)
			host.decode = json.decode
			return fiogame.open(host)
		end
		for _, case in ipairs(json.decode(cases)) do
			report(describe(case, open))
		end`))
	loadertest.Judge(t, cases, descriptions, 1e-9)
}

// sameValue compares what Go and Lua have decoded, where a null is nil in an object and false in a list.
func sameValue(want any, got lua.LValue) bool {
	table, isTable := got.(*lua.LTable)
	switch want := want.(type) {
	case string:
		return got == lua.LString(want)
	case float64:
		return got == lua.LNumber(want)
	case bool:
		return got == lua.LBool(want)
	case []any:
		for i, item := range want {
			isTable = isTable && sameValue(item, table.RawGetInt(i+1))
		}
		return isTable && table.Len() == len(want)
	case map[string]any:
		for key, item := range want {
			isTable = isTable && sameValue(item, table.RawGetString(key))
		}
		return isTable
	}
	return lua.LVIsFalse(got)
}

func FuzzLuaDecodesJSONAsGoDoes(f *testing.F) {
	for _, seed := range []string{
		`{"a": [1, -2.5e-3, 1e+21, true, false, null], "b": {"c": null}, "": []}`, ` "\u0000\u007f\u0080\u07ff\u0800\uffff\udbff\udfff\ude00\b" `,
		`[1,]`, `{"a" 1}`, `"\x"`, `"\u12`, `"open`, `[1] 2`, `0x10`, `nul`, ``, `[-]`,
	} {
		f.Add(seed)
	}
	state := newLua(f, ".")
	must(0, state.DoString(`decode = require("fiogame.json").decode`))
	f.Fuzz(func(t *testing.T, text string) {
		defer state.SetTop(0)
		var want any
		valid := json.Unmarshal([]byte(text), &want) == nil && utf8.ValidString(text)
		err := state.CallByParam(lua.P{Fn: state.GetGlobal("decode"), NRet: 1, Protect: true}, lua.LString(text))
		switch {
		case err != nil && !strings.HasPrefix(err.Error(), "line "):
			t.Errorf("%q gives an error without its line: %v", text, err)
		case err != nil && valid && !strings.Contains(err.Error(), "nest more than"):
			t.Errorf("%q is refused: %v", text, err)
		case err == nil && valid && !sameValue(want, state.Get(-1)):
			t.Errorf("%q is decoded wrongly", text)
		}
	})
}
