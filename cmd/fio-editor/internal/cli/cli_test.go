package cli

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
	"time"

	"fio-editor/internal/export/formats"
	"fio-editor/internal/export/mappicture"
	"fio-editor/internal/testkit/leveltest"
)

// inSample moves into a copy of the folder of frozen files.
func inSample(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../../../testdata/v1")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
}

type result struct {
	code           int
	stdout, stderr string
	windows        [][]string // the files of each window that was opened
}

// noDrawing serves the commands of tests that write no picture.
func noDrawing() Drawing {
	return Drawing{Start: func() (mappicture.DrawView, func()) { return nil, func() {} }}
}

func run(line string) (r result) {
	root := Root("1.2.3", func(files []string) error {
		r.windows = append(r.windows, files)
		return nil
	})
	root.AddCommand(Convert(formats.Builtin(), noDrawing()), Build(formats.Builtin(), noDrawing()))
	var stdout, stderr strings.Builder
	root.SetOut(&stdout)
	root.SetErr(&stderr)
	r.code = Run(root, strings.Fields(line))
	r.stdout, r.stderr = stdout.String(), stderr.String()
	return r
}

func succeed(t *testing.T, line string) result {
	t.Helper()
	r := run(line)
	if r.code != exitOK {
		t.Fatalf("%s: exit %d: %s", line, r.code, r.stderr)
	}
	return r
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func TestFilesAloneOpenTheWindow(t *testing.T) {
	leveltest.Same(t, "two files", succeed(t, "a.fio b.tmx").windows, [][]string{{"a.fio", "b.tmx"}})
	leveltest.Same(t, "windows with no file", len(succeed(t, "").windows), 1)
	contains(t, succeed(t, "--version").stdout, "fio-editor version 1.2.3")
	contains(t, succeed(t, "--help").stdout, "convert", "export-map")
}

func TestExitCodeTellsBadInputFromWrongUsage(t *testing.T) {
	inSample(t)
	leveltest.WriteFile(t, ".", "cut.fio", "{\n\"format\": ")
	leveltest.WriteFile(t, ".", "empty.fio", `{"format": "fio-level", "version": 1}`)
	for _, c := range []struct {
		line string
		code int
		want string
	}{
		{"info gone.fio", exitFault, "gone.fio: "},
		{"info cut.fio --json", exitFault, "cut.fio:2: the file ends too early"},
		{"convert cut.fio out.fio", exitFault, "cut.fio:2: "},
		{"convert keep.fio gone/out.fio", exitFault, "out.fio: cannot be written"},
		{"import-map keep.fio -o out.fio", exitFault, "keep.fio: it is not a PNG"},
		{"export-map keep.fio --layer Things -o a.png", exitFault, `there are "Walls", "Danger"`},
		{"export-map empty.fio -o a.png", exitFault, "no tile or value layer"},
		{"conver keep.fio out.fio", exitUsage, `did you mean "convert"?`},
		{"--frobnicate", exitUsage, "unknown flag"},
		{"info", exitUsage, "missing FILE"},
		{"info a.fio b.fio", exitUsage, `unexpected argument "b.fio"`},
		{"convert keep.fio out.txt", exitUsage, "can only be written as .fio"},
		{"import-map a.png", exitUsage, `"output" not set`},
		{"export-map keep.fio -o a.jpg", exitUsage, "only be written as .png"},
		{"export-map keep.fio -o a.png --catalog a.txt", exitUsage, "only be written as .fiocat"},
		{"export-map keep.fio -o a.png", exitUsage, "choose one of its layers with --layer"},
	} {
		r := run(c.line)
		leveltest.Same(t, c.line, []any{r.code, r.stdout, len(r.windows)}, []any{c.code, "", 0})
		contains(t, r.stderr, c.want)
	}
	if _, err := os.Stat("out.fio"); err == nil {
		t.Error("a failed command left a file")
	}
}

func TestInfoCountsTilesApartFromValues(t *testing.T) {
	inSample(t)
	var got map[string]any
	if err := json.Unmarshal([]byte(succeed(t, "info keep.fio --json").stdout), &got); err != nil {
		t.Fatal(err)
	}
	for key, want := range map[string]any{
		"tile_layers": 1.0, "tiles": 8.0, "value_cells": 3.0, "brushes": 1.0, "entities": 4.0, "warnings": []any{},
	} {
		leveltest.Same(t, key, got[key], want)
	}
	contains(t, succeed(t, "info keep.fio").stdout, "tiles        8\n", `    "Sky": image`, `"Danger": values (3), hidden`)
}

func TestInfoCountsScatteredThings(t *testing.T) {
	const info = "info ../../../../testdata/v2/grove.fio"
	contains(t, succeed(t, info).stdout, "scattered    5\n", ", 5 scattered")
	contains(t, succeed(t, info+" --json").stdout, `"scattered": 5`)
}

func TestWarningsGoToStandardErrorOrIntoTheJSON(t *testing.T) {
	inSample(t)
	leveltest.WriteFile(t, ".", "cave.fiotiles", "")
	const warning = "cave.fiotiles:1: the file is empty"
	contains(t, succeed(t, "info keep.fio").stderr, "warning: ", warning)
	contains(t, succeed(t, "convert keep.fio out.fio").stderr, warning)
	contains(t, succeed(t, "info keep.fio --json").stdout, warning)
}

func TestConvertWritesLevelsAndTilesets(t *testing.T) {
	inSample(t)
	for in, out := range map[string]string{"keep.fio": "copy.FIO", "cave.fiotiles": "copy.fiotiles"} {
		succeed(t, "convert "+in+" "+out)
		leveltest.Same(t, out, leveltest.ReadFile(t, out), strings.ReplaceAll(leveltest.ReadFile(t, in), "\r", ""))
	}
}

func TestProgressShowsOnlyOnceWorkIsLongAndClearsItsLine(t *testing.T) {
	var out strings.Builder
	start, ticks := time.Now(), make(chan time.Time)
	showProgress(&out, "Reading", new(progressText), start, ticks)()
	leveltest.Same(t, "quick work", out.String(), "")

	stop := showProgress(&out, "Reading", new(progressText), start, ticks)
	ticks <- start.Add(1500 * time.Millisecond)
	stop()
	leveltest.Same(t, "long work", out.String(), "\rReading... 1.5 s\r"+strings.Repeat(" ", 16)+"\r")

	var g progressText
	out.Reset()
	_ = g.share(0.429) // it never fails
	stop = showProgress(&out, "Reading", &g, start, ticks)
	ticks <- start.Add(time.Second)
	stop()
	leveltest.Same(t, "a share", out.String(), "\rReading... 42%, 1.0 s\r"+strings.Repeat(" ", 21)+"\r")
}
