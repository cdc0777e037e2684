package replay_test

import (
	"math"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/foreign"
	"fio-editor/internal/game/play/move"
	"fio-editor/internal/game/play/replay"
	"fio-editor/internal/testkit/leveltest"
)

// The hashes in these replays come from the last release, in which the keys angles and mangle turned nothing.
// In turned.map they turn the start and a door, and in ornaments.map only what takes no part in play.
const (
	turned    = "../../../../testdata/replay/turned"
	ornaments = "../../../../testdata/replay/ornaments"
)

func TestVersion1WithExpectationsIgnoresAngles(t *testing.T) {
	g, failures := run(open(turned+".map"), read(t, turned+"-v1.fioreplay"), 1)
	leveltest.Same(t, "failures", strings.Join(failures, "; "), "")
	leveltest.Same(t, "yaw", g.Player(0).Yaw, 0)
}

func TestARunWithoutExpectationsFollowsAnglesAndIsRecordedAsVersion2(t *testing.T) {
	_, steps, _ := strings.Cut(leveltest.ReadFile(t, turned+"-v1.fioreplay"), "\n")
	r := must(replay.Decode([]byte(`{"format":"fio-replay","version":1}`+steps), "run"))
	g, _ := run(open(turned+".map"), r, 1)
	pos := g.Player(0).Pos
	leveltest.Same(t, "walked north", pos[1] > 100 && math.Abs(pos[0]) < 1e-6, true)

	r.NeedsVersion2, r.Expect.StateHash = g.NeedsVersion2(), g.Hash()
	var text strings.Builder
	leveltest.Same(t, "error", r.Encode(&text), nil)
	_, failures := run(open(turned+".map"), must(replay.Decode([]byte(text.String()), "run")), 1)
	leveltest.Same(t, "failures", strings.Join(failures, "; "), "")
}

func TestAnglesThatDoNothingInPlayStayOutOfTheHash(t *testing.T) {
	r := read(t, ornaments+"-v1.fioreplay")
	for _, old := range []bool{true, false} {
		r.Options.Version1Rules = old
		level := open(ornaments + ".map")
		s := document.Copy(level.Settings())
		s.Play.Speed = foreign.WalkingSpeed // so that only the angles differ between the rules
		level.Apply(document.ChangeSet{Objects: []document.ObjectChange{{ID: s.ID, New: s}}})
		_, failures := run(level, r, 1)
		leveltest.Same(t, "failures", strings.Join(failures, "; "), "")
	}
}

func TestAQuakeMapIsPlayedAtQuakesSpeedExceptInVersion1(t *testing.T) {
	r := read(t, ornaments+"-v1.fioreplay")
	slow, failures := run(open(ornaments+".map"), r, 1)
	leveltest.Same(t, "failures", strings.Join(failures, "; "), "")
	r.Options.Version1Rules = false
	fast, _ := run(open(ornaments+".map"), r, 1)
	leveltest.Same(t, "is recorded as version 2", fast.NeedsVersion2(), true)
	leveltest.Same(t, "goes differently", fast.Hash() != slow.Hash(), true)
	leveltest.Same(t, "speed", move.Tuning(open(ornaments+".map")).Speed, 320)
}
