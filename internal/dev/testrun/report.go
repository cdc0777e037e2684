package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

// event is one line of "go test -json".
type event struct{ Action, Package, Test, Output string }

// report prints what "go test" prints without -v, and the skips that are not listed.
type report struct {
	out     io.Writer
	allowed skipList
	strict  bool
	// running has the output of each test that has not ended, by its package and name.
	running map[string]map[string]string

	passed, failed, skipped, unlisted int
}

func newReport(out io.Writer, allowed skipList, strict bool) *report {
	return &report{out: out, allowed: allowed, strict: strict, running: map[string]map[string]string{}}
}

func (r *report) printf(format string, a ...any) { _, _ = fmt.Fprintf(r.out, format, a...) }

// read follows a run to its end. Its error does not cover failed tests, for which "go test" fails.
func (r *report) read(events io.Reader) error {
	decoder := json.NewDecoder(events)
	for {
		var e event
		err := decoder.Decode(&e)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			_, _ = io.Copy(io.Discard, events) // so that the tests can end
			return err
		}
		if e.Test == "" {
			r.packageEvent(e)
		} else {
			r.testEvent(e)
		}
	}
	r.printf("%d passed, %d failed, %d skipped\n", r.passed, r.failed, r.skipped)
	if r.strict && r.unlisted > 0 {
		return fmt.Errorf("%d of the skips are not listed in %s", r.unlisted, listFile)
	}
	return nil
}

func (r *report) packageEvent(e event) {
	if e.Output != "PASS\n" && !strings.HasSuffix(e.Output, "[no test files]\n") {
		r.printf("%s", e.Output)
	}
	if e.Action == "fail" { // a crash or a timeout leaves tests without an end
		tests := r.running[e.Package]
		for _, name := range slices.Sorted(maps.Keys(tests)) {
			r.printf("%s", tests[name])
		}
	}
}

func (r *report) testEvent(e event) {
	if r.running[e.Package] == nil {
		r.running[e.Package] = map[string]string{}
	}
	tests := r.running[e.Package]
	switch e.Action {
	case "pass":
		r.passed++
	case "fail":
		r.failed++
		r.printf("%s", tests[e.Test])
	case "skip":
		r.skip(e, tests[e.Test])
	default:
		if !strings.HasPrefix(e.Output, "=== ") {
			tests[e.Test] += e.Output
		}
		return
	}
	delete(tests, e.Test)
}

func (r *report) skip(e event, output string) {
	_, folder, _ := strings.Cut(e.Package, "/")
	name := folder + "." + e.Test
	if r.allowed.allows(name, output) {
		r.skipped++
		return
	}
	r.unlisted++
	if r.strict {
		r.failed++
	} else {
		r.skipped++
	}
	r.printf("%s is skipped, and %s does not list it:\n%s", name, listFile, output)
}
