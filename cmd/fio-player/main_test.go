package main

import (
	"errors"
	"image"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"fio-editor/internal/game/keymap"
	"fio-editor/internal/testkit/leveltest"
)

func TestTheCommandLine(t *testing.T) {
	var got options
	show := func(o options) error {
		got = o
		if o.file == "bad.fiogame" {
			return errors.New("bad.fiogame: it is broken")
		}
		return nil
	}
	leveltest.Same(t, "exit code", run(strings.Fields("a.fiogame --size 640X360 --players 2 --fullscreen"), show), 0)
	if want := (options{file: "a.fiogame", size: image.Pt(640, 360), fullScreen: true, players: 2}); got != want {
		t.Errorf("the options are %+v", got)
	}
	for line, code := range map[string]int{
		"": 1, "bad.fiogame": 1, "a b": 2, "a --size 9": 2, "a --size 0x5": 2, "a --size 5x5x": 2, "a --players 3": 2, "--fast": 2,
		"--version": 0,
	} {
		leveltest.Same(t, line, run(strings.Fields(line), show), code)
	}
}

func TestThePlayerFindsTheGameBesideIt(t *testing.T) {
	dir := t.TempDir()
	_, err := gameBeside(filepath.Join(dir, "fio-player"))
	leveltest.WantError(t, err, "there is no .fiogame file beside")
	only := leveltest.WriteFile(t, dir, "cave.fiogame", "")
	leveltest.Same(t, "the only game", must(gameBeside(filepath.Join(dir, "fio-player"))), only)
	own := leveltest.WriteFile(t, dir, "keep.fiogame", "")
	leveltest.Same(t, "the game of its name", must(gameBeside(filepath.Join(dir, "keep.exe"))), own)
	_, err = gameBeside(filepath.Join(dir, "fio-player"))
	leveltest.WantError(t, err, "cave.fiogame, keep.fiogame")
}

func TestKeysHaveTheEditorsNames(t *testing.T) {
	for key, want := range map[glfw.Key]keymap.Key{
		glfw.KeyW: "W", glfw.KeySlash: "/", glfw.KeyComma: ",", glfw.KeySpace: "Space", glfw.KeyEnter: "Return", glfw.KeyF1: "",
	} {
		leveltest.Same(t, string(want), nameOf(key), want)
	}
}
