package windowtest

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"fio-editor/internal/testkit/xtest"
)

// playerBinary lies beside the editor's.
var playerBinary = sync.OnceValues(func() (string, error) {
	program := filepath.Join(binaryFolder, "fio-player")
	if out, err := exec.Command("go", "build", "-o", program, "fio-editor/cmd/fio-player").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, out)
	}
	return program, nil
})

// exportWith runs the editor's export, with a player beside it, and returns that player.
func exportWith(t *testing.T, args ...string) string {
	t.Helper()
	editor, err := binary()
	must(t, err)
	player, err := playerBinary()
	must(t, err)
	if out, err := exec.Command(editor, append([]string{"export"}, args...)...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return player
}

// changedShare returns how much of the upper half differs, which has no words on it.
func changedShare(a, b *image.RGBA) float64 {
	changed, half := 0, len(a.Pix)/2
	for i := 0; i < half; i += 4 {
		if !slices.Equal(a.Pix[i:i+3], b.Pix[i:i+3]) {
			changed++
		}
	}
	return float64(changed) / float64(half/4)
}

func TestThePlayerRunsEachExample(t *testing.T) {
	examples, err := filepath.Glob("../../examples/*.fio")
	must(t, err)
	for _, example := range examples {
		t.Run(filepath.Base(example), func(t *testing.T) {
			game := filepath.Join(t.TempDir(), "example.fiogame")
			player, screen := exportWith(t, example, "-o", game), xtest.NewScreen(t, image.Pt(400, 300))
			w := screen.Start(nil, player, game, "--size", "400x300")
			w.AwaitColor("the health bar", image.Pt(120, 278), healthBar)
			start := w.Picture()
			w.Do("keydown d keydown space")
			w.Await("the view to follow the player", func() bool { return changedShare(start, w.Picture()) > 0.3 })
			w.Do("keyup d keyup space")
			if _, placeholder := w.Find(color.RGBA{R: 255, B: 255, A: 255}, start.Rect); placeholder > 0 {
				t.Error("a placeholder is drawn")
			}
			w.Keys("Escape", "q")
			must(t, w.AwaitEnd())
			for line := range strings.Lines(w.Log()) {
				if strings.HasPrefix(line, "warning:") && !strings.Contains(line, "sound device") {
					t.Error(line)
				}
			}
		})
	}
}

func TestAPlayableFolderRunsByItselfAndFollowsItsBundle(t *testing.T) {
	s := newFixture(t, 1)
	_, err := playerBinary()
	must(t, err)
	e := s.open("beach.tmx")
	e.Keys("ctrl+shift+p")
	e.Type("playable folder")
	e.Keys("Return", "Return")
	folder := s.path("beach-" + runtime.GOOS)
	e.Await("the bundle", func() bool {
		_, err := os.Stat(filepath.Join(folder, "beach.fiogame"))
		return err == nil
	})
	e.Kill()

	friends := filepath.Join(t.TempDir(), "game")
	must(t, os.Rename(folder, friends))
	screen := xtest.NewScreen(t, image.Pt(640, 480))
	w := screen.Start(nil, filepath.Join(friends, "beach"))
	shows := func(c color.RGBA) func() bool {
		return func() bool { _, n := w.Find(c, image.Rectangle{Max: screen.Size}); return n > 10000 }
	}
	w.Await("the sand", shows(sand))
	text, err := os.ReadFile(s.path("beach.tmx"))
	must(t, err)
	s.write("beach.tmx", strings.ReplaceAll(string(text), ",1", ",3"))
	exportWith(t, s.path("beach.tmx"), "-o", friends, "--playable") // over the running player too
	w.Await("the new tiles", shows(mint))

	w.Do("getwindowfocus windowsize 320 240")
	w.AwaitColor("the health bar of a small window", image.Pt(120, 218), healthBar)
	w.Keys("F11")
	w.AwaitColor("the health bar on the whole screen", image.Pt(120, 458), healthBar)
	w.Keys("F11")
	w.AwaitColor("the small window again", image.Pt(120, 218), healthBar)
	w.Keys("ctrl+q")
	must(t, w.AwaitEnd())
}
