//go:build linux

package main

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
)

// A program opens a level in its window, seen from the top about its middle at a zoom.
type program func(b *bench, l level, zoom float64) *window

// open starts the editor as on a first run, but for the size of its window and
// an entry among its recent files.
func (b *bench) open(recent string, files ...string) *window {
	return b.openAnimated(true, recent, files...)
}

func (b *bench) openAnimated(animate bool, recent string, files ...string) *window {
	return b.launch("fio-editor", map[string]string{"fio-editor/settings.json": fmt.Sprintf(
		`{"format": "fio-settings", "version": 1, "window": {"width": %d, "height": %d}, "animate": %t, "recent": [%s]}`,
		screenSize.X, screenSize.Y, animate, recent,
	)}, append([]string{b.editor}, files...)...)
}

func ours(b *bench, l level, zoom float64) *window {
	file := b.file(l)
	return b.open(fmt.Sprintf(
		`{"file": %q, "views": [{"kind": "Top", "target": [%g, %g, 0], "zoom": %g, "distance": 1000}]}`,
		file, l.middle, -l.middle, zoom), file)
}

// tiledSettings keep Tiled from asking its makers' server for news.
var tiledSettings = map[string]string{
	"mapeditor.org/tiled.conf": "[Install]\nCheckForUpdates=false\nDisplayNews=false\n[Project]\nLastSession=$HOME/bench.tiled-session\n",
}

func tiled(b *bench, l level, zoom float64) *window {
	file, settings := b.file(l), maps.Clone(tiledSettings)
	settings["bench.tiled-session"] = fmt.Sprintf(
		`{"fileStates": {%q: {"scale": %g, "selectedLayer": 0, "viewCenter": {"x": %[3]g, "y": %[3]g}}}}`, file, zoom, l.middle)
	return b.launch("Tiled", settings, "tiled", file)
}

// home returns a new folder with files of settings, in which $HOME stands for the folder.
func (b *bench) home(settings map[string]string) string {
	home, err := os.MkdirTemp(b.folder, "home")
	for name, content := range settings {
		if file := filepath.Join(home, name); b.ok(err) && b.ok(os.MkdirAll(filepath.Dir(file), 0o777)) {
			b.ok(os.WriteFile(file, []byte(strings.ReplaceAll(content, "$HOME", home)), 0o666))
		}
	}
	return home
}

// environment keeps a program from the user's settings. The driver's compiled
// shaders last for the whole run.
func (b *bench) environment(home string) []string {
	return append(os.Environ(), "XDG_CONFIG_HOME="+home, "XDG_DATA_HOME="+home, "XDG_STATE_HOME="+home,
		"XDG_CACHE_HOME="+home, "MESA_SHADER_CACHE_DIR="+filepath.Join(b.folder, "shaders"), "FYNE_SCALE=1", "QT_SCALE_FACTOR=1")
}

// ownGroup lets a command be killed with its children, and has it die with the bench.
func ownGroup(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

func killGroup(p *os.Process) error { return syscall.Kill(-p.Pid, syscall.SIGKILL) }
