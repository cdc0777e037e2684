package cli

import (
	"encoding/json"
	"math"
	"testing"

	"fio-editor/internal/testkit/leveltest"
)

const (
	playHall = "play ../../../../testdata/replay/hall.map --headless --json "
	hallRun  = "--replay ../../../../testdata/replay/hall-v1.fioreplay "
)

func played(t *testing.T, flags string) (o outcome) {
	t.Helper()
	if err := json.Unmarshal([]byte(succeed(t, playHall+flags).stdout), &o); err != nil {
		t.Fatal(err)
	}
	return o
}

func TestPlayLandsThePlayerOnTheFloor(t *testing.T) {
	if o := played(t, "--ticks 0"); o.OnGround || o.Player.Z != 16 {
		t.Errorf("at the start: %+v", o)
	}
	if o := played(t, "--ticks 60"); !o.OnGround ||
		math.Abs(o.Player.Z) > 0.01 || o.Ticks != 60 || o.StateHash != played(t, "--ticks 60").StateHash {
		t.Errorf("after a second: %+v", o)
	}
}

func TestPlayRunsAReplayToItsEndOrForTheTicksGiven(t *testing.T) {
	leveltest.Same(t, "ticks", played(t, hallRun).Ticks, 122)
	leveltest.Same(t, "ticks", played(t, hallRun+"--ticks 200").Ticks, 200)
}

func TestPlaySetsTheExitCode(t *testing.T) {
	for line, want := range map[string]struct {
		code int
		text string
	}{
		playHall + hallRun + "--ticks 30":    {exitFault, `hall-v1.fioreplay: "goal" was not reached within 30 ticks`},
		playHall + "--replay lost.fioreplay": {exitFault, "lost.fioreplay: "},
		playHall + "--ticks -1":              {exitUsage, "negative"},
		"play level.fio":                     {exitUsage, "--headless"},
	} {
		r := run(line)
		leveltest.Same(t, line, r.code, want.code)
		contains(t, r.stderr, want.text)
	}
}
