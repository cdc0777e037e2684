package check_test

import (
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/review/check"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/assets"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
)

type w = document.Wire

func TestEachFaultIsFoundAndItsFixMendsItInOneStep(t *testing.T) {
	for want, build := range map[string]func(*site){
		"error dead-end trigger: the wire OnTrigger → Open leads to an entity that is gone [Remove the wire]": func(s *site) {
			s.add("trigger", wire(w{Output: "OnTrigger", Input: "Open", Target: document.NewID()}))
		},
		`error dead-end trigger: the wire OnTrigger → Open leads to "gate", and no entity has that name [Remove the wire]`: func(s *site) {
			s.add("trigger", wire(w{Output: "OnTrigger", Input: "Open", TargetName: "gate"}))
		},
		`error unknown-port trigger: the wire OnTrigger → Fly ends at an input that door "gate" does not have [Remove the wire]`: func(
			s *site,
		) {
			s.add("trigger", wire(w{Output: "OnTrigger", Input: "Fly", Target: s.add("door", name("gate"))}))
		},
		"error unknown-port trigger: the wire OnFire → Open starts at an output that its class does not " +
			"have [Remove the wire]": func(s *site) {
			s.add("trigger", wire(w{Output: "OnFire", Input: "Open", Target: s.add("door")}))
		},
		"error dead-end monster: patrol leads to an entity that is gone [Clear the reference]": func(s *site) {
			s.add("monster", with("patrol", ref(document.NewID())))
		},
		`error dead-end misc_thing: its target is "t1", and no entity has that name [Remove the target]`: func(s *site) {
			s.quake()
			s.add("misc_thing", with("target", text("t1")))
		},
		"warning bad-value light: intensity is 99, outside 0 to 16 [Clamp the value]": func(s *site) {
			s.add("light", with("intensity", float(99)))
		},
		`warning bad-value light: radius should be a number, and is the text "far" [Use the default]`: func(s *site) {
			s.add("light", with("radius", text("far")))
		},
		`warning bad-value pickup: item is "cake", which is not one of coin, health, key [Use the default]`: func(s *site) {
			s.add("pickup", with("item", text("cake")))
		},
		"error start-in-solid player_start: it is inside a brush [Lift it out]": func(s *site) {
			s.block(s.things, "")
			s.add("player_start", at(0, 0, -10))
		},
		`error start-in-solid player_start: it is inside a solid tile of layer "Tiles" [Lift it out]`: func(s *site) {
			s.rock()
			s.add("player_start", at(16, -16, 0))
		},
		"warning no-start the level has no player start [Add a start]": func(s *site) {
			s.tx.Delete(s.Level().Children(s.things)[0])
			s.block(s.things, "")
		},
		"note no-start the level has no player start [Add a start]": func(s *site) { s.tx.Delete(s.things) },
		"error unpaired-portal portal: it is paired with no other portal [Pair with the nearest]": func(s *site) {
			s.add("portal")
			s.add("portal")
		},
		"error unpaired-portal portal: it leads to something that is no portal []": func(s *site) {
			s.add("portal", with("target", ref(s.add("prop"))))
		},
		"error missing-asset the file lost.wav is missing from /sounds; 2 objects use it [Locate the file]": func(s *site) {
			s.add("speaker", with("sound", file("/sounds/lost.wav")))
			s.add("speaker", with("sound", file("/sounds/lost.wav")))
		},
		"warning missing-asset the material lost1 is missing; the brush uses it []": func(s *site) {
			s.block(s.things, document.NamedMaterial("lost1"))
		},
	} {
		s := newSite(t)
		s.do(t, func() { build(s) })
		problems := s.checker.Problems()
		if got := slices.Compact(lines(problems, false)); !slices.Equal(got, []string{filepath.FromSlash(want)}) {
			t.Errorf("got %q\nwant %q", got, want)
		} else if fix := problems[0].Fix.Apply; fix != nil {
			s.do(t, func() { fix(s.tx) })
			leveltest.Same(t, "after the fix of "+want, lines(s.checker.Problems(), false), nil)
			s.Undo()
			leveltest.Same(t, "after undoing it", lines(s.checker.Problems(), true), lines(problems, true))
		}
	}
}

func TestWhatIsSoundIsLeftAlone(t *testing.T) {
	for what, build := range map[string]func(*site){
		"a start on a floor":   func(s *site) { s.block(s.things, ""); s.add("player_start") },
		"a start on a tile":    func(s *site) { s.rock(); s.add("player_start", at(24, 0, 0)) },
		"a start in a trigger": func(s *site) { s.block(s.add("trigger"), ""); s.add("player_start", at(0, 0, -9)) },
		"a start in water": func(s *site) {
			s.block(s.things, document.NamedMaterial("*water"))
			s.add("player_start", at(0, 0, -9))
		},
		"a portal's exit":         func(s *site) { s.add("portal", with("target", ref(s.add("portal")))) },
		"a property named target": func(s *site) { s.add("warp", with("target", text("cave.tmx"))) },
		"a number as text":        func(s *site) { s.add("light", with("radius", text("300"))) },
		"an unknown class's port": func(s *site) { s.add("lever", wire(w{Output: "OnPull", Input: "Spin", Target: s.add("wheel")})) },
	} {
		s := newSite(t)
		s.do(t, func() { build(s) })
		leveltest.Same(t, what, lines(s.checker.Problems(), false), nil)
	}
}

// meddle makes edits that bear on the rules, among few names and places.
func meddle(t *rapid.T, s *site) {
	var entities []document.ID
	for o := range s.Level().Walk(document.ID{}) {
		if s.Level().Entity(o.Head().ID) != nil {
			entities = append(entities, o.Head().ID)
		}
	}
	word := func(words ...string) string { return rapid.SampledFrom(words).Draw(t, "word") }
	if len(entities) == 0 {
		return
	}
	one, other := rapid.SampledFrom(entities).Draw(t, "one"), rapid.SampledFrom(entities).Draw(t, "other")
	s.tx = s.Begin("Meddle")
	defer func() { _ = s.tx.Commit() }()
	switch step := rapid.IntRange(0, 9).Draw(t, "step"); step {
	case 0:
		s.quake()
	case 1:
		s.tx.Delete(one)
	case 2:
		chest := &document.Class{
			Node: document.Node{Name: "chest"}, BehavesAs: word("", "portal", "player_start", "door"),
			Model: document.Path(word("", "/lost.obj")),
		}
		s.Announce(s.Level().ShareClasses(append(classes.Builtin(), chest)))
	case 3:
		s.block(s.Level().LayerOf(one).ID, document.Path(word("/lost.png", "")))
	default:
		edit.Change(s.tx, one, []option{
			name(word("", "a", "b")), at(0, 0, -5),
			func(e *document.Entity) { e.Class = word("portal", "player_start", "door", "chest", "func_door") },
			func(e *document.Entity) {
				e.Wires = []w{{
					Output: word("OnOpen", "OnUse"), Input: word("Open", "Toggle"), TargetName: word("a", "b"),
				}, {Target: other, Input: "Open"}}
			},
			with("target", ref(other)), with("target", text(word("a", "b"))),
		}[step-4])
	}
}

func TestFollowingChangesGivesWhatStartingAnewDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := follow(leveltest.Level(t))
		s.assets.size = image.Pt(40, 40)
		for range rapid.IntRange(1, 30).Draw(t, "steps") {
			switch rapid.IntRange(0, 5).Draw(t, "kind") {
			case 0:
				leveltest.Edit(t, s.History)
			case 1:
				s.Jump(rapid.IntRange(0, s.Len()).Draw(t, "position"))
			default:
				meddle(t, s)
			}
			s.checker.Advance(rapid.IntRange(0, 12).Draw(t, "part of the work"))
			if rapid.Bool().Draw(t, "look") {
				anew := check.New(s.Level(), &lost{size: s.assets.size}, check.Context{})
				if diff := cmp.Diff(lines(anew.Problems(), true), lines(s.checker.Problems(), true)); diff != "" {
					t.Fatal(diff)
				}
			}
		}
	})
}

// crowd fills a level with named entities, each wired to the one before, and returns the last.
func crowd(t testing.TB, count int) (s *site, last document.ID) {
	s = newSite(t)
	s.do(t, func() {
		last = s.add("speaker")
		for i := range count {
			last = s.add("speaker", name(fmt.Sprint("n", i)), with("sound", file("/hum.wav")),
				wire(w{Output: "OnSoundStopped", Input: "PlaySound", Target: last}))
		}
	})
	leveltest.Same(t, "problems", len(s.checker.Problems()), 0)
	return s, last
}

func TestALongCheckGoesInParts(t *testing.T) {
	s, _ := crowd(t, 50)
	checker, parts := check.New(s.Level(), s.assets, check.Context{}), 1
	for !checker.Advance(10) && parts < 100 {
		parts++
	}
	if parts < 5 || parts == 100 {
		t.Errorf("50 entities took %d parts of 10 steps", parts)
	}
}

func TestAnEditAsksNothingAboutAssetsInUse(t *testing.T) {
	s, last := crowd(t, 50)
	asked := s.assets.asked
	s.do(t, func() { edit.Change(s.tx, last, name("other")) })
	s.checker.Problems()
	leveltest.Same(t, "questions", [2]int{asked, s.assets.asked}, [2]int{1, 1})
}

func BenchmarkOneEdit(b *testing.B) {
	for _, count := range []int{1000, 100_000} {
		s, last := crowd(b, count)
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				s.do(b, func() { edit.Change(s.tx, last, name(fmt.Sprint("m", i))) })
				s.checker.Problems()
			}
		})
	}
}

func TestTheExamplesHaveNoProblems(t *testing.T) {
	files, err := filepath.Glob("../../../examples/*.fio")
	if err != nil || len(files) == 0 {
		t.Fatalf("no examples: %v", err)
	}
	for _, file := range files {
		opened, err := levelfile.Open(file)
		if err != nil {
			t.Fatal(err)
		}
		disk := check.Files{Source: assets.New(), Prefabs: prefab.NewLibrary(levelfile.ReadPrefab, fio.EncodePrefab)}
		leveltest.Same(t, file, lines(check.New(opened.Level, disk, check.Context{Warnings: opened.Warnings}).Problems(), false), nil)
	}
}

func TestAGamesOwnModelIsNotMissed(t *testing.T) {
	s := newSite(t)
	s.do(t, func() {
		s.tx.Add(&document.Class{
			Node: document.Node{ID: document.NewID(), Name: "item_cells"}, Marker: true, Model: document.NamedMaterial("maps/lost.bsp"),
		})
		s.add("item_cells")
	})
	if got := lines(s.checker.Problems(), false); len(got) > 0 {
		t.Errorf("got %q", got)
	}
}
