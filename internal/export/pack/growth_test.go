package pack_test

import (
	"fmt"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/game/unpack"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/bundle"
)

const lampsFixture = "../../../testdata/v2/lamps.fiogame"

func levelOf(t testing.TB, entities ...string) document.Path {
	return document.PathOf(leveltest.WriteFile(t, t.TempDir(), "a.fio",
		`{"format": "fio-level", "version": 1, "layers": [{"type": "objectLayer", "children": [`+strings.Join(entities, ",")+`]}]}`))
}

// lamps has n lights of one name, and n relays that are wired to that name.
func lamps(t testing.TB, n int) document.Path {
	var entities []string
	for range n {
		entities = append(entities, `{"type": "entity", "class": "light", "name": "lamp"}`,
			`{"type": "entity", "class": "logic_relay", "wires": [{"output": "OnTrigger", "targetName": "lamp", "input": "Toggle"}]}`)
	}
	return levelOf(t, entities...)
}

// crate has one entity with n fields.
func crate(t testing.TB, n int) document.Path {
	fields := make([]string, n)
	for i := range fields {
		fields[i] = fmt.Sprintf(`"k%d": %[1]d`, i)
	}
	return levelOf(t, `{"type": "entity", "class": "prop", "fields": {`+strings.Join(fields, ",")+`}}`)
}

func wantLamps(t *testing.T, game *unpack.Game, n, version int) {
	t.Helper()
	level := must(game.Level(game.Levels[0].File))
	leveltest.Same(t, "versions", [2]int{game.Version, level.Version}, [2]int{1, version})
	var lights []string
	var wires []bundle.Wire
	for e := range level.Entities() {
		if e.Name == "lamp" {
			lights = append(lights, e.ID)
		}
		wires = append(wires, e.Wires...)
	}
	leveltest.Same(t, "lights and wires", [2]int{len(lights), len(wires)}, [2]int{n, n})
	for _, w := range wires {
		leveltest.Same(t, "targets", w.Targets, lights)
		leveltest.Same(t, "it goes by name", w.TargetName != "", version == 2)
	}
}

func TestOnlyALevelWithManyWiresToManyEntitiesTakesVersion2(t *testing.T) {
	wantLamps(t, export(t, build(t, lamps(t, 32))), 32, 1)
	wantLamps(t, export(t, build(t, lamps(t, 33))), 33, 2)
}

func TestVersion2StillLoads(t *testing.T) {
	game := must(unpack.Open(lampsFixture))
	defer func() { _ = game.Close() }()
	wantLamps(t, game, 40, 2)
	wantWhole(t, must(game.Load(game.First())))
}

func TestWiresToASharedNameCostTheirNumber(t *testing.T) {
	leveltest.WantLinear(t, "bytes of JSON", 40, func(n int) int {
		return len(must(export(t, build(t, lamps(t, n))).ReadFile("levels/a.json")))
	})
	leveltest.WantLinear(t, "bytes allocated by the loader", 40, func(n int) int {
		game := export(t, build(t, lamps(t, n)))
		return leveltest.Allocated(func() { must(game.Level("levels/a.json")) })
	})
}

func BenchmarkExport(b *testing.B) {
	for name, level := range map[string]func(testing.TB, int) document.Path{"names": lamps, "fields": crate} {
		for _, n := range []int{2000, 20000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				file := level(b, n)
				for b.Loop() {
					b.ReportMetric(float64(len(bytesOf(build(b, file)))), "bytes")
				}
			})
		}
	}
}
