package keymap

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAKeyInUseIsExchanged(t *testing.T) {
	m := &Map{}
	swapped := m.Set("player1.jump", "Up")
	if swapped == nil || swapped.ID != "player2.forward" || m.Key("player2.forward") != "Space" || m.Key("player1.jump") != "Up" {
		t.Errorf("got %v and %v", swapped, m.changed)
	}
	if m.Set("fly.up", "E") != nil {
		t.Error("a key of flying took one of the game's")
	}
	if got := m.Arrows(Player2); got != "Space, Left, Down, Right" {
		t.Errorf("the second player moves with %q", got)
	}
	m.Reset(Player1, Player2)
	if m.Arrows(Player2) != "arrows" || m.Arrows(Player1) != "WASD" || m.Key("fly.up") != "E" {
		t.Errorf("after resetting the players there is %v", m.changed)
	}
}

func TestKeysAreKeptBetweenRuns(t *testing.T) {
	file := filepath.Join(t.TempDir(), "new", FileName)
	m, err := Load(file)
	if err != nil {
		t.Fatal(err)
	}
	m.Set("fly.up", "E")
	m.Set("player1.jump", "K")
	if err := m.Save(); err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{file, "testdata/v1.json"} {
		if m, err := Load(file); err != nil || m.Key("fly.up") != "E" || m.Key("player1.jump") != "K" || m.Key("fly.down") != "X" {
			t.Errorf("%s gives %v, %v", file, m.changed, err)
		}
	}
}

func TestAFaultyFileIsNamedAndLeftAlone(t *testing.T) {
	for text, cause := range map[string]string{
		`{"format":"fio-keys","version":1,"keys":{"fly.up":"F13"}}`: `the key of fly.up: "F13" cannot be used`,
		`{"format":"fio-keys","version":9}`:                         "version 9 is newer",
		`{}`:                                                        "not a file of keys",
	} {
		file := filepath.Join(t.TempDir(), FileName)
		if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		m, err := Load(file)
		if err == nil || !strings.Contains(err.Error(), file) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s gives %v", text, err)
		}
		m.Set("fly.up", "E")
		saveErr := m.Save()
		if after, _ := os.ReadFile(file); saveErr != nil || string(after) != text {
			t.Errorf("%s became %s: %v", text, after, saveErr)
		}
	}
}

func FuzzKeys(f *testing.F) {
	f.Add([]byte(`{"format":"fio-keys","version":1,"keys":{"fly.up":" space"}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		m := &Map{}
		if m.decode(data, FileName) != nil {
			return
		}
		for _, b := range bindings {
			if err := m.Key(b.ID).Check(); err != nil {
				t.Error(err)
			}
		}
	})
}
