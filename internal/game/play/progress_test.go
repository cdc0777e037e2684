package play

import (
	"encoding/json"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/world"
)

const courtyard = `
	..............................
	..............................
	..............................
	..............................
	..............................
	..............................
	..............................
	..............................
	.@............................
	##############################`

// onFloor is a point of the courtyard's floor.
func onFloor(x float64) v3 { return v3{x, 0, -140} }

var using = Input{Use: true}

func (l *lab) press(keys ...Input) {
	for _, in := range keys {
		l.hold(2, in)
		l.hold(1)
	}
}

func (l *lab) variable(name string) string { return l.Progress().Variables.Get(name).String() }

// restored returns the game as it comes back from the JSON of a save.
func (l *lab) restored() *Game {
	l.t.Helper()
	data, err := json.Marshal(l.State())
	l.must(err)
	var state State
	l.must(json.Unmarshal(data, &state))
	o := l.options
	o.Source.Read = func(world.Room) (*document.Level, error) { return l.builder.Level().Snapshot(), nil }
	g, err := Restore(&state, o)
	l.must(err)
	return g
}

func TestADialogueIsReadAndAnsweredWithTheOrdinaryKeys(t *testing.T) {
	l := side(t, courtyard)
	l.entity("game_dialogue", "smith", onFloor(36), "speaker=Smith", "text=You have {ore} ore. | Trade?", "choices=Yes|No|Later",
		"variable=answer")
	second, closed := l.tally("smith.OnChoice2"), l.tally("smith.OnClosed")
	l.do("give ore 3")
	is(l, "the prompt", l.Prompt(0), "Talk")
	l.press(using)
	page, _ := l.Dialogue(0)
	is(l, "the first page", page.Text, "You have 3 ore.")
	is(l, "its choices", len(page.Choices), 0)
	l.near("a reader's position", l.hold(20, right).Pos[0], 24, 0)

	l.press(using, up, up)
	page, _ = l.Dialogue(0)
	is(l, "the marked choice", page.Choices[page.Chosen], "No")
	saved, copied := l.restored(), l.Copy()
	l.hold(1, using)
	is(l, "the answer", l.variable("answer"), "No")
	is(l, "outputs", [2]int64{second(), closed()}, [2]int64{1, 1})
	for _, g := range []*Game{saved, copied} {
		g.Step(using)
		is(l, "the hash of a copy", g.Hash(), l.Hash())
	}
	l.hold(5, using)
	_, open := l.Dialogue(0)
	is(l, "open again while the key is held", open, false)
}

func TestABranchTestsVariablesAndItems(t *testing.T) {
	for _, c := range []struct {
		fields []string
		want   int64
	}{
		{[]string{"variable=score"}, 1},
		{[]string{"variable=other"}, 0},
		{[]string{"variable=score", "test=equals", "value=12"}, 1},
		{[]string{"variable=score", "test=is less", "value=9"}, 0},
		{[]string{"variable=other", "test=is at most", "value=0"}, 1},
		{[]string{"variable=other", "test=equals", "value=false"}, 1},
		{[]string{"variable=other", "test=differs", "value=red"}, 1},
		{[]string{"of=item", "variable=gem", "test=is at least", "value=2"}, 1},
		{[]string{"of=item", "variable=gem", "test=is more", "value=2"}, 0},
	} {
		l := side(t, courtyard)
		l.entity("logic_variable", "score", v3{}, "initial=10")
		l.entity("logic_branch", "branch", v3{}, c.fields...)
		l.link("score.OnChanged branch.Test")
		yes, no := l.tally("branch.OnTrue"), l.tally("branch.OnFalse")
		l.do("give gem 2")
		l.do("fire score Add 2")
		l.hold(2)
		if yes() != c.want || no() != 1-c.want {
			t.Errorf("%v fired OnTrue %d times and OnFalse %d times", c.fields, yes(), no())
		}
	}
}

func TestItemsAreCollectedOncePaidWithAndCarriedOn(t *testing.T) {
	l := side(t, courtyard)
	l.entity("game_item", "gems", onFloor(60), "amount=3")
	l.entity("game_item", "price", onFloor(60), "amount=2", "activation=wire")
	paid, lacking := l.tally("price.OnTaken"), l.tally("price.OnLacking")
	is(l, "the message", l.hold(60, right).Message, "Got: gem ×3")
	l.do("fire price Take")
	l.do("fire price Take")
	is(l, "outputs", [2]int64{paid(), lacking()}, [2]int64{1, 1})
	next := side(t, courtyard).begin(Options{Progress: l.restored().Progress()})
	is(l, "what is left", next.progress.Count("gem"), 1)
}

func TestAJumpInTheAirIsAnAbility(t *testing.T) {
	for airJumps, want := range []float64{52, 104} {
		l := side(t, courtyard).begin(Options{Carried: []Inventory{{Health: 1, Abilities: behavior.Abilities{AirJumps: airJumps}}}})
		floor, top := l.hold(5).Pos[2], 0.0
		for range 3 {
			top = max(top, l.peak(21, jumping(idle))-floor)
			l.hold(1)
		}
		l.near("the height", top, want, 2)
	}
}

func TestACameraZoneHoldsTheCameraWhileThePlayerIsInIt(t *testing.T) {
	l := side(t, courtyard)
	zone := l.entity("game_camera_zone", "zone", v3{64, 0, -16}, "zoom=2")
	zone.Shape = document.Shape{Kind: document.RectShape, Size: document.Vec2{160, 128}}
	l.hold(60, right)
	framing := l.Framing(0, 1)
	is(l, "the zoom", [3]float64{framing.From.Zoom, framing.To.Zoom, framing.Part}, [3]float64{1, 2, 1})
	l.near("the left edge", framing.To.Within.Min[0], 64, 0.01)
	l.near("the lower edge", framing.To.Within.Min[2], -144, 0.01)
	is(l, "after a save", l.restored().Framing(0, 1), framing)
	l.do("fire zone Kill")
	is(l, "without the zone", l.Framing(0, 1).To, Shot{Zoom: 1})
}
