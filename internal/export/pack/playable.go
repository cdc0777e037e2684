package pack

import (
	"debug/buildinfo"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"runtime"

	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/base/textfile"
	"fio-editor/io/bundle"
)

func program(name string) string {
	if runtime.GOOS == "windows" {
		return name + ".exe"
	}
	return name
}

// FindPlayer returns the fio-player that lies beside the running program.
func FindPlayer() (string, error) {
	self, err := os.Executable()
	if err == nil {
		self, err = filepath.EvalSymlinks(self)
	}
	if err != nil {
		return "", fmt.Errorf("the editor's own folder, which holds fio-player, cannot be found: %w", err)
	}
	player := filepath.Join(filepath.Dir(self), program("fio-player"))
	if _, err := textfile.Stat(player); err != nil {
		return "", fmt.Errorf(
			"the program %s is not beside the editor in %s; copy it from the editor's archive, or build both with `make build`",
			filepath.Base(player), filepath.Dir(self))
	}
	return player, nil
}

// Playable is a folder that holds a bundle and a player of the same name, which
// runs that bundle when it is started.
type Playable struct{ Program, Bundle string }

// PlayableIn names the files of a game in a folder.
func PlayableIn(folder, name string) Playable {
	return Playable{filepath.Join(folder, program(portableName(name))), filepath.Join(folder, portableName(name)+bundle.Extension)}
}

// Prepare makes the folder and copies a player into it, and leaves the bundle to
// the caller. It replaces no file but the player of an earlier export.
func (p Playable) Prepare(player string) error {
	from, err := os.Open(player)
	if err != nil {
		return textfile.Named(player, err)
	}
	defer func() { _ = from.Close() }() // nothing was written
	if _, err := os.Lstat(p.Program); err == nil && !isPlayer(p.Program) {
		return fmt.Errorf("%s: it is in the way of the game's player; choose another folder", p.Program)
	}
	if err := os.MkdirAll(filepath.Dir(p.Program), 0o777); err != nil {
		return textfile.Named(filepath.Dir(p.Program), err)
	}
	err = atomicfile.Write(p.Program, func(w io.Writer) error {
		_, err := io.Copy(w, from)
		return err
	})
	if err != nil {
		return err
	}
	return os.Chmod(p.Program, 0o755)
}

func isPlayer(file string) bool {
	if _, err := textfile.Stat(file); err != nil {
		return false
	}
	info, err := buildinfo.ReadFile(file)
	return err == nil && path.Base(info.Path) == "fio-player"
}
