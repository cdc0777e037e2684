package replay_test

import (
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"fio-editor/document"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/play/replay"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/assets"
	"fio-editor/io/levelfile"
)

const (
	hall    = "../../../../testdata/replay/hall.map"
	fixture = "../../../../testdata/replay/hall-v1.fioreplay"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func read(t *testing.T, file string) *replay.Replay {
	t.Helper()
	r, err := replay.Read(file)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// run plays r to its end, drawing a frame after every so many ticks.
func run(level *document.Level, r *replay.Replay, ticksAFrame int64) (*play.Game, []string) {
	g := must(play.New(level, r.Options.WithAssets(assets.New())))
	playback := r.Play(g)
	for playback.Step() {
		if g.Tick()%ticksAFrame == 0 {
			g.Changes()
			g.Player(0)
			g.Hash()
		}
	}
	return g, playback.Failures()
}

func open(file string) *document.Level { return must(levelfile.Open(file)).Level }

func TestEveryExampleIsFinishedByItsRunAtAnyFrameRate(t *testing.T) {
	files := must(filepath.Glob("../../../../examples/*.fio"))
	leveltest.Same(t, "enough examples", len(files) >= 3, true)
	for _, file := range files {
		level, r := open(file), read(t, strings.TrimSuffix(file, ".fio")+replay.Extension)
		g, failures := run(level, r, 1000)
		if !g.Player(0).Finished || len(failures) > 0 {
			t.Errorf("%s: finished: %t; %q", file, g.Player(0).Finished, failures)
		}
		again, _ := run(level, r, 7)
		leveltest.Same(t, file, again.Hash(), g.Hash())
	}
}

func TestNoExampleIsFinishedWithoutItsKey(t *testing.T) {
	for _, name := range []string{"village", "cliffs", "hills"} {
		r := read(t, "../../../../examples/"+name+replay.Extension)
		r.Steps = slices.Insert(r.Steps, 0, replay.Step{Command: "fire Key Kill"})
		g, failures := run(open("../../../../examples/"+name+".fio"), r, 1000)
		leveltest.Same(t, name, g.Player(0).Finished, false)
		leveltest.Same(t, name, strings.Contains(strings.Join(failures, "\n"), `"Treasure" was not reached`), true)
	}
}

func TestVersion1StillPlaysAndIsWrittenAsItWas(t *testing.T) {
	r := read(t, fixture)
	g, failures := run(open(hall), r, 1)
	leveltest.Same(t, "failures", len(failures), 0)
	leveltest.Same(t, "ticks", g.Tick(), r.Ticks())
	leveltest.Same(t, "inventory", g.Player(0).Inventory, play.Inventory{Health: 60, Coins: 3, Keys: []string{"gold"}})
	leveltest.Same(t, "god", g.Player(0).God, true)
	var text strings.Builder
	leveltest.Same(t, "error", r.Encode(&text), nil)
	leveltest.Same(t, "file", text.String(), leveltest.ReadFile(t, fixture))
}

func TestARecordingPlaysBackExactly(t *testing.T) {
	level, r := open(hall), &replay.Replay{}
	live := must(play.New(level, r.Options))
	for tick := range 300 {
		in := play.Input{Move: document.Vec2{0.3, 7}, Look: document.Vec2{float64(tick/50) / 3, 0.1}, Jump: tick%70 < 9}
		if tick == 100 {
			must(live.Command("teleport goal"))
			r.RecordCommand("teleport goal")
		}
		live.Step(in)
		r.Record(in)
	}
	r.NeedsVersion2, r.Expect.StateHash = live.NeedsVersion2(), live.Hash()
	var text strings.Builder
	leveltest.Same(t, "error", r.Encode(&text), nil)
	_, failures := run(level, must(replay.Decode([]byte(text.String()), "run")), 3)
	leveltest.Same(t, "failures", strings.Join(failures, ""), "")
	leveltest.Same(t, "equal ticks are one step", len(r.Steps) < 20, true)
}

func TestUnmetExpectationsAreNamed(t *testing.T) {
	for want, change := range map[string]func(*replay.Replay){
		`"goal" was not reached within 40 ticks`: func(r *replay.Replay) { r.Expect.Within = 40 },
		`the level has no entity "gaol"`:         func(r *replay.Replay) { r.Expect.Reached[0] = "gaol" },
		"was not finished":                       func(r *replay.Replay) { r.Expect.Finished = true },
		"the state hash is":                      func(r *replay.Replay) { r.Expect.StateHash = "0" },
		"player 1 died":                          func(r *replay.Replay) { r.Steps[4].Ticks = 200 },
		`tick 0: "dog" is not a command`:         func(r *replay.Replay) { r.Steps[0].Command = "dog" },
	} {
		r := read(t, fixture)
		change(r)
		if _, failures := run(open(hall), r, 1); len(failures) != 1 || !strings.Contains(failures[0], want) {
			t.Errorf("%s: %q", want, failures)
		}
	}
}

func TestABadFileIsRefusedWithItsLine(t *testing.T) {
	const header = `{"format":"fio-replay","version":1}` + "\n"
	for text, want := range map[string]string{
		"":                                    "run:1: this is not a replay",
		`{"format":"fio-replay","version":3}`: "run:1: the replay has version 3",
		`{"format":"fio-replay","version":1,"expect":{"alvie":true}}`: `run:1: unknown field "alvie"`,
		header + "{\"ticks\":1}\n\n{\"ticks\":-1}":                    "run:4: -1 ticks",
		header + `{"ticks":99999999999}`:                              "run:2: 99999999999 ticks",
		header + `{"ticks":1,"inputs":[{},{}]}`:                       "run:2: there are inputs for 2 players",
		`{"format":"fio-replay","version":1,"players":3}`:             "run:1: 3 players",
		`{"format":"fio-replay","version":1,}`:                        "run:1: it is not valid JSON: invalid character '}'",
		`{"format":"fio-replay","version":"1"}`:                       `run:1: "version": expected a whole number, found text`,
		`{"format":"fio-replay","version":1,"start":[]}`:              `run:1: "start": expected an object, found a list`,
		header + `{"ticks":20,"inputs":[{"move":[0,"n/a"]}]}`:         `run:2: "move": expected a number, found text`,
		header + `7`:             "run:2: expected an object, found a number",
		header + `{"ticks":1.5}`: `run:2: "ticks": expected a whole number, found 1.5`,
		header + `{"inputs":` + strings.Repeat("[",
			20000): "run:2: it is not valid JSON: invalid character '[' exceeded max depth",
		header + "{}\n" + `{"inputs":[` + strings.Repeat("{},", 1<<19) + "{}]}": "run:3: the line is longer than 1 MiB",
		header + `{"ticks":`: "run:2: it is not valid JSON: it is cut short",
	} {
		_, err := replay.Decode([]byte(text), "run")
		leveltest.WantError(t, err, want)
	}
}

func TestOtherSpellingsGiveTheSameReplay(t *testing.T) {
	plain, want := leveltest.ReadFile(t, fixture), read(t, fixture)
	for name, text := range map[string]string{
		"BOM and CRLF":      "\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"UTF-16":            must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)),
		"numbers":           regexp.MustCompile(`"(version|ticks)":\d+`).ReplaceAllString(plain, "${0}.0e0"),
		"over a MiB in all": strings.ReplaceAll(plain, "\n", strings.Repeat(" ", 1<<19)+"\n"),
	} {
		got := must(replay.Read(leveltest.WriteFile(t, t.TempDir(), "забег 1.FIOREPLAY", text)))
		leveltest.Same(t, name, reflect.DeepEqual(got, want), true)
	}
}

func TestWhatIsNotAFileIsRefusedByName(t *testing.T) {
	dir := t.TempDir()
	_, err := replay.Read(dir)
	leveltest.WantError(t, err, dir+": it is a folder")
}

// FuzzDecode checks that whatever is read can be written, and is as long when read again.
func FuzzDecode(f *testing.F) {
	f.Add([]byte(leveltest.ReadFile(f, fixture)))
	f.Add(
		[]byte(
			`{"format":"fio-replay","version":1.0,"players":2,"start":{"pos":[1,2,3]},"carried":[{"keys":["a"]}]}` +
				`{"ticks":1e1,"inputs":[{},{"use":true}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := replay.Decode(data, "run")
		if err != nil {
			leveltest.WantError(t, err, "run:")
			return
		}
		var text strings.Builder
		leveltest.Same(t, "error", r.Encode(&text), nil)
		leveltest.Same(t, "ticks", must(replay.Decode([]byte(text.String()), "run")).Ticks(), r.Ticks())
	})
}

func TestOnlyARunThatUsedTilesHasVersion2(t *testing.T) {
	for _, uses := range []bool{false, true} {
		var text strings.Builder
		if err := (&replay.Replay{NeedsVersion2: uses, Expect: replay.Expect{Alive: true}}).Encode(&text); err != nil {
			t.Fatal(err)
		}
		r, err := replay.Decode([]byte(text.String()), "run")
		if err != nil || strings.Contains(text.String(), `"version":2`) != uses || r.Options.Version1Rules == uses {
			t.Errorf("%s gives %+v, %v", text.String(), r, err)
		}
	}
}
