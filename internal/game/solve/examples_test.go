package solve

import (
	"path/filepath"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/game/disk"
	"fio-editor/internal/game/play"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/assets"
	"fio-editor/io/levelfile"
)

const examples = "../../../examples/"

func example(t testing.TB, file string, ticks int64) Options {
	source := disk.LevelSource(document.PathOf(file))
	if disk.PlaysAsWorld(levelfile.Formats(), file, nil) {
		opened, err := levelfile.OpenWorld(file, levelfile.OpenOptions{})
		if err != nil {
			t.Fatal(err)
		}
		source = disk.WorldSource(opened, document.PathOf(file))
	}
	return Options{Play: play.Options{Source: source}.WithAssets(assets.New()), MaxTicks: ticks}
}

func TestTheSideScrollerIsFinished(t *testing.T) {
	leveltest.Same(t, "the ending", find(t, example(t, examples+"cliffs.fio", 400_000)).Ending, Found)
}

func TestAGoalIsFoundInAnotherRoomOfAWorld(t *testing.T) {
	o := example(t, examples+"undercroft.fioworld", 400_000)
	o.Goal = "Hall shrine"
	leveltest.Same(t, "the room", find(t, o).End.Room, "Hall")
}

// BenchmarkExamples finishes every example, and fails if it cannot.
func BenchmarkExamples(b *testing.B) {
	levels, _ := filepath.Glob(examples + "*.fio")
	worlds, _ := filepath.Glob(examples + "*.fioworld")
	for _, file := range append(levels, worlds...) {
		b.Run(filepath.Base(file), func(b *testing.B) {
			for b.Loop() {
				result := find(b, example(b, file, 5_000_000))
				if result.Ending != Found {
					b.Fatal(result.Explain())
				}
				b.ReportMetric(float64(result.Ticks), "ticks-simulated")
				b.ReportMetric(float64(result.Run.Ticks()), "ticks-of-run")
			}
		})
	}
}
