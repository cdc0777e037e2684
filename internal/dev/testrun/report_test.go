package main

import (
	"encoding/json"
	"strings"
	"testing"
)

func play(t *testing.T, strict bool, events ...event) (string, error) {
	t.Helper()
	allowed, err := parseSkips("# a comment\nio.TestOld: too old\n*: no corpus\n")
	if err != nil {
		t.Fatal(err)
	}
	var in, out strings.Builder
	for _, e := range events {
		if err := json.NewEncoder(&in).Encode(e); err != nil {
			t.Fatal(err)
		}
	}
	err = newReport(&out, allowed, strict).read(strings.NewReader(in.String()))
	return out.String(), err
}

func TestOnlyListedSkipsPassInCI(t *testing.T) {
	for _, c := range []struct {
		test, reason string
		listed       bool
	}{
		{"TestOld", "the judge is too old", true},
		{"TestAny", "no corpus here", true},
		{"TestOld", "a shader is broken", false},
		{"TestOther", "the judge is too old", false},
	} {
		events := []event{{"output", "module/io", c.test, c.reason + "\n"}, {"skip", "module/io", c.test, ""}}
		if out, err := play(t, true, events...); (err == nil) != c.listed || strings.Contains(out, c.reason) == c.listed {
			t.Errorf("%+v: got %v and %q", c, err, out)
		}
		if out, err := play(t, false, events...); err != nil || !strings.HasSuffix(out, "0 passed, 0 failed, 1 skipped\n") {
			t.Errorf("%+v outside CI: got %v and %q", c, err, out)
		}
	}
}

func TestOnlyFailedAndCrashedTestsShowTheirOutput(t *testing.T) {
	out, _ := play(t, true,
		event{"output", "m/a", "TestGood", "chatter\n"}, event{"pass", "m/a", "TestGood", ""},
		event{"output", "m/a", "TestBad", "wrong\n"}, event{"fail", "m/a", "TestBad", ""},
		event{"output", "m/a", "TestCrash", "panic\n"}, event{"fail", "m/a", "", ""})
	if want := "wrong\npanic\n1 passed, 1 failed, 0 skipped\n"; out != want {
		t.Errorf("got %q, want %q", out, want)
	}
}
