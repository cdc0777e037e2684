package keep

import (
	"os"
	"path/filepath"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/play/replay"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/assets"
	"fio-editor/io/levelfile"
)

const examples = "../../../../examples"

// made returns the content of the keep's files in a folder, by name.
func made(t *testing.T, dir string) map[string]string {
	files := map[string]string{"keep.fio": leveltest.ReadFile(t, filepath.Join(dir, "keep.fio"))}
	dir = filepath.Join(dir, "art", "keep")
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range entries {
		files[e.Name()] = leveltest.ReadFile(t, filepath.Join(dir, e.Name()))
	}
	return files
}

func TestTheCommittedKeepIsCurrent(t *testing.T) {
	dir := t.TempDir()
	if err := Write(dir); err != nil {
		t.Fatal(err)
	}
	fresh, committed := made(t, dir), made(t, examples)
	leveltest.Same(t, "files", len(committed), len(fresh))
	for name, content := range fresh {
		if committed[name] != content {
			t.Errorf("%s is not what the generator makes; run: go run ./internal/dev/artgen", name)
		}
	}
}

func open(t *testing.T) *levelfile.Opened {
	t.Helper()
	opened, err := levelfile.Open(filepath.Join(examples, "keep.fio"))
	if err != nil {
		t.Fatal(err)
	}
	return opened
}

func start(t *testing.T, o play.Options) *play.Game {
	t.Helper()
	game, err := play.New(open(t).Level, o)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func TestTheCommittedRunFinishesTheKeep(t *testing.T) {
	file := filepath.Join(examples, "keep"+replay.Extension)
	run, err := replay.Decode([]byte(leveltest.ReadFile(t, file)), file)
	if err != nil {
		t.Fatal(err)
	}
	game := start(t, run.Options)
	playback := run.Play(game)
	for playback.Step() {
	}
	leveltest.Same(t, "failures", playback.Failures(), nil)
	leveltest.Same(t, "finished", game.Player(0).Finished, true)
}

func TestStairsCanBeClimbedAndTheHallNeedsItsKey(t *testing.T) {
	for name, c := range map[string]struct {
		from play.Start
		want document.Box
	}{
		"the locked door": {play.Start{Pos: vec{0, 0, 1}, Yaw: 90}, box(-1, 48, -3, 1, 60, 1)},
		"the stairs":      {play.Start{Pos: vec{352, -300, 1}, Yaw: 90}, box(351, -300, wallWalk-1, 353, -16, wallWalk+1)},
		"out of the moat": {play.Start{Pos: vec{128, -524, moatBed + 1}, Yaw: 270}, box(127, -880, ground-1, 129, -moatEdge, ground+1)},
	} {
		game := start(t, play.Options{Start: &c.from})
		for range document.TicksPerSecond {
			game.Step(play.Input{Move: document.Vec2{0, 1}, Use: true})
		}
		if pos := game.Player(0).Pos; c.want.Add(pos) != c.want {
			t.Errorf("%s: a second's walk ends at %.1f", name, pos)
		}
	}
}

func TestAllThatTheKeepNamesLoadsCleanly(t *testing.T) {
	opened := open(t)
	library, warnings := assets.New(), opened.Warnings
	var pictures []document.Path
	for o := range opened.Level.Walk(document.ID{}) {
		if b, ok := o.(*document.Brush); ok {
			for _, f := range b.Solid.Faces() {
				pictures = append(pictures, f.Material)
			}
		}
		if v, ok := o.Head().Fields.Get("model"); ok {
			m, err := library.Model(v.File)
			if err != nil {
				t.Fatal(err)
			}
			warnings = append(warnings, m.Warnings...)
			for _, p := range m.Parts {
				if p.Image == nil {
					pictures = append(pictures, p.Texture)
				}
			}
		}
	}
	for _, p := range pictures {
		if _, err := library.Image(p); err != nil {
			t.Fatal(err)
		}
	}
	leveltest.Same(t, "warnings", warnings, nil)
}
