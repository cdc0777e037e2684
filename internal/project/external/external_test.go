package external_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fio-editor/internal/project/external"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/fio"
)

// TestMain lets the test program stand in for a user's tool.
func TestMain(m *testing.M) {
	if len(os.Args) < 3 || os.Args[1] != "tool" {
		os.Exit(m.Run())
	}
	switch os.Args[2] {
	case "echo":
		folder, _ := os.Getwd()
		fmt.Printf("%s %q\n", filepath.Base(folder), os.Args[3:])
	case "fail":
		fmt.Fprint(os.Stderr, "leak found")
		os.Exit(3)
	case "launch":
		child := exec.Command(os.Args[0], "tool", "beat", os.Args[3])
		child.Stdout = os.Stdout
		_ = child.Run()
	case "beat":
		for i := range 6000 {
			_ = os.WriteFile(os.Args[3], fmt.Append(nil, i), 0o600)
			fmt.Println("alive")
			time.Sleep(5 * time.Millisecond)
		}
	}
}

func plan(t *testing.T, level string, steps ...[]string) *external.Plan {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	for i := range steps {
		steps[i] = append([]string{self, "tool"}, steps[i]...)
	}
	project := filepath.Join(t.TempDir(), "castle")
	if err := os.Mkdir(project, 0o700); err != nil {
		t.Fatal(err)
	}
	p, err := external.Prepare(fio.Command{Steps: steps}, external.Place{Project: project, Level: filepath.Join(project, level)})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func printed(out *external.Lines) []string {
	return slices.DeleteFunc(out.Take(), func(line string) bool { return strings.HasPrefix(line, "> ") })
}

func TestEachWordIsOneArgumentWhateverItHolds(t *testing.T) {
	var out external.Lines
	err := plan(t, "my keep; $(x) ${project} & 'y'.fio", []string{"echo", "${name}", "*", "$HOME", "$${name}"}).Run(t.Context(), &out)
	leveltest.Same(t, "output", fmt.Sprint(printed(&out), err), `[castle ["my keep; $(x) ${project} & 'y'" "*" "$HOME" "${name}"]] <nil>`)
}

func TestAFailingStepEndsTheCommand(t *testing.T) {
	var out external.Lines
	leveltest.WantError(t, plan(t, "a.fio", []string{"echo"}, []string{"fail"}, []string{"echo", "late"}).Run(t.Context(), &out),
		"exit status 3")
	leveltest.Same(t, "output", printed(&out), []string{"castle []", "leak found"})
	missing := external.Plan{Folder: t.TempDir(), Steps: [][]string{{"no-such-map-compiler"}}}
	leveltest.WantError(t, missing.Run(t.Context(), &out), "no-such-map-compiler is not a program on the PATH")
}

func TestStoppingReachesWhatAProgramHasStarted(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var out external.Lines
	out.Ready = func() {
		if slices.Contains(out.Take(), "alive") {
			stop()
		}
	}
	pulse := filepath.Join(t.TempDir(), "pulse")
	if err := plan(t, "a.fio", []string{"launch", pulse}).Run(ctx, &out); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	last := leveltest.ReadFile(t, pulse)
	time.Sleep(100 * time.Millisecond)
	leveltest.Same(t, "pulse", leveltest.ReadFile(t, pulse), last)
}

func TestVariables(t *testing.T) {
	in := func(path string) string { return filepath.Join(os.TempDir(), "game", path) }
	at := external.Place{Project: in(""), Level: in("maps/e1.fio"), Exports: []string{".map", ".fio"}}
	p, err := external.Prepare(fio.Command{
		Folder: "${folder}", Steps: [][]string{{"tools/qbsp", "${export.map}", "-o=${build}"}, {"vis", "${export.map}", "${level}"}},
	}, at)
	if err != nil {
		t.Fatal(err)
	}
	exported := in("build/e1.map")
	leveltest.Same(t, "plan", *p, external.Plan{
		Folder: in("maps"), UsesLevel: true, Build: in("build"), Exports: []string{exported},
		Steps: [][]string{{in("tools/qbsp"), exported, "-o=" + in("build")}, {"vis", exported, at.Level}},
	})
	at.Level = in("build/e1.fio")
	for word, want := range map[string]string{
		"${stage}": "no variable ${stage}", "${export.bsp}": "are .map, .fio", "${level": "lacks its }", "": "names no program",
		"${export.fio}": "over the level itself",
	} {
		_, err := external.Prepare(fio.Command{Steps: [][]string{{word}}}, at)
		leveltest.WantError(t, err, "step 1", want)
	}
}

func TestEveryChangeOfACommandChangesTheDigest(t *testing.T) {
	seen := map[string]bool{}
	for _, c := range []fio.Command{
		{}, {Name: "a"}, {Folder: "a"}, {Steps: [][]string{{"a b"}}}, {Steps: [][]string{{"a", "b"}}}, {Steps: [][]string{{"a"}, {"b"}}},
	} {
		seen[external.Digest([]fio.Command{c})] = true
	}
	leveltest.Same(t, "different digests", len(seen), 6)
}

func TestOutputBecomesPlainLinesAndStaysBounded(t *testing.T) {
	told := 0
	out := external.Lines{Ready: func() { told++ }}
	_, _ = fmt.Fprint(&out, "10%\r50%\r100%\r\n\x1b[31mred\x1b[0m\t\xff\n", strings.Repeat("é", 501), "\nunfinished")
	leveltest.Same(t, "lines", out.Take(), []string{"100%", "red    \ufffd", strings.Repeat("é", 500), "é"})
	for range 2500 {
		_, _ = fmt.Fprintln(&out)
	}
	lines := out.Take()
	leveltest.Same(t, "flood", fmt.Sprint(len(lines), lines[0], told), "2001(500 lines came too fast to be shown)2")
}

func TestSplit(t *testing.T) {
	words, err := external.Split(` "C:\My Tools\qbsp.exe"  -o="a b" "" "say ""hi""" it's`)
	leveltest.Same(t, "words", fmt.Sprintf("%q %v", words, err), `["C:\\My Tools\\qbsp.exe" "-o=a b" "" "say \"hi\"" "it's"] <nil>`)
	_, err = external.Split(`a "b`)
	leveltest.WantError(t, err, "not closed")
	leveltest.Same(t, "shown", external.Show([]string{"a b", "c\nd\u202e"}), `"a b" "c\nd\u202e"`)
}

func FuzzSplitUndoesJoin(f *testing.F) {
	f.Add(`a "b`, "")
	f.Add(`"`, "\xff\t")
	f.Fuzz(func(t *testing.T, a, b string) {
		if words, err := external.Split(external.Join([]string{a, b})); err != nil || !slices.Equal(words, []string{a, b}) {
			t.Errorf("%q, %v", words, err)
		}
	})
}
