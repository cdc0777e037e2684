package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"fio-editor/internal/testkit/leveltest"
)

// asProgram, in the environment, makes the test binary act as fio-editor.
const asProgram = "FIO_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		os.Exit(Run(Root("", nil), os.Args[1:]))
	}
	m.Run()
}

var assetPaths = []string{"../../../../../../../../art/a.png", "/srv/art/b.png", "builtin:c.png", "near/d.png"}

func yard(cells string, gold, keys int) string {
	return fmt.Sprintf(
		`{"format": "fio-level", "version": 1, "libraries": ["%s"], "layers": [{"type": "valueLayer", "name": "Walls", "cells": ["0 0: %s"]},
		{"type": "objectLayer", "children": [{"type": "entity", "name": "chest", "fields": {"gold": %d, "keys": %d}}]}]}`,
		strings.Join(assetPaths, `", "`), cells, gold, keys)
}

func spacedTiles(margin, spacing int) string {
	return fmt.Sprintf(`{"format": "fio-tileset", "version": 1, "image": "../a.png", "tileSize": [8, 8], "margin": %d, "spacing": %d}`,
		margin, spacing)
}

// repository is a new git repository in the current folder, which none of the user's settings reach.
type repository struct{ t *testing.T }

func newRepository(t *testing.T) repository {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "GIT_") {
			t.Setenv(name, "") // restores it afterwards
			_ = os.Unsetenv(name)
		}
	}
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CONFIG_HOME", home)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("GIT_ATTR_NOSYSTEM", "1")
	t.Setenv(asProgram, "1")
	t.Chdir(t.TempDir())
	r := repository{t}
	r.git(true, "init")
	return r
}

func (r repository) git(wantOK bool, args ...string) string {
	r.t.Helper()
	identity := []string{"-c", "user.name=test", "-c", "user.email=test@example.invalid"}
	out, err := exec.Command("git", append(identity, args...)...).CombinedOutput()
	if (err == nil) != wantOK {
		r.t.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return string(out)
}

func (r repository) commit(file, text string) {
	r.t.Helper()
	leveltest.WriteFile(r.t, ".", file, text)
	r.git(true, "add", ".")
	r.git(true, "commit", "-m", "Edit")
}

// setUpByHand gives git the driver's command and nothing else.
func (r repository) setUpByHand() {
	self, err := os.Executable()
	if err != nil {
		r.t.Fatal(err)
	}
	r.git(true, "config", "merge.fio.driver", "'"+filepath.ToSlash(self)+"' merge %O %A %B")
	leveltest.WriteFile(r.t, ".", ".gitattributes", "*.fio merge=fio\n*.fiotiles merge=fio\n")
}

func (r repository) install() result {
	r.t.Helper()
	got := run("merge --install")
	if got.code != exitOK {
		r.t.Fatal(got.stderr)
	}
	return got
}

func TestGitMergesBranchesThroughTheDriver(t *testing.T) {
	repo := newRepository(t)
	git := repo.git
	const file = "levels/yard.fio"
	commit := func(level string) { repo.commit(file, level) }
	branch := func(name, level string) {
		git(true, "checkout", "-b", name, "start")
		commit(level)
	}
	repo.setUpByHand()
	commit(yard("1 1 1", 1, 1))
	git(true, "tag", "start")
	branch("clashing", yard("4 1 1", 9, 1))
	branch("theirs", yard("1 1 3", 1, 3))
	branch("ours", yard("2 1 1", 2, 1))

	git(true, "merge", "--no-edit", "theirs")
	got := leveltest.ReadFile(t, file)
	contains(t, got, `"0 0: 2 1 3"`, `{"gold": 2, "keys": 3}`)
	for _, path := range assetPaths {
		contains(t, got, `"`+path+`"`)
	}

	contains(t, git(false, "merge", "--no-edit", "clashing"), `entity "chest"`, "gold is 2 in ours and 9 in theirs", `layer "Walls"`,
		"the cell (0, 0)")
	contains(t, git(true, "status", "--short"), "UU "+file)
	r := run("check " + file)
	leveltest.Same(t, "check", []int{r.code, strings.Count(r.stdout, "merge conflict")}, []int{exitFault, 2})
}

// Two branches change a value of 1, merge each other's change, and settle it.
func TestACrissCrossMergeConflictsUnlessBothSettledAlike(t *testing.T) {
	gold := func(n int) string { return yard("1", n, 1) }
	for name, c := range map[string]struct {
		file         string
		text         func(int) string
		ours, theirs int
		install      bool
	}{
		"each keeps its own":    {"a.fio", gold, 10, 20, false},
		"each takes the other":  {"a.fio", gold, 20, 10, true},
		"one goes back":         {"a.fio", gold, 1, 20, true},
		"both settle alike":     {"a.fio", gold, 20, 20, true},
		"a cell":                {"a.fio", func(n int) string { return yard(fmt.Sprint(n), 1, 1) }, 10, 20, false},
		"a tileset's own value": {"a.fiotiles", func(n int) string { return spacedTiles(n, 1) }, 10, 20, true},
	} {
		t.Run(name, func(t *testing.T) {
			repo := newRepository(t)
			if c.install {
				repo.install()
			} else {
				repo.setUpByHand()
			}
			repo.commit(c.file, c.text(1))
			repo.git(true, "tag", "start")
			for branch, value := range map[string]int{"a": 10, "b": 20} {
				repo.git(true, "checkout", "-b", branch, "start")
				repo.commit(c.file, c.text(value))
				repo.git(true, "tag", branch+"1")
			}
			settle := func(branch, other string, value int) {
				repo.git(true, "checkout", branch)
				repo.git(false, "merge", other)
				repo.commit(c.file, c.text(value))
			}
			settle("b", "a1", c.theirs)
			settle("a", "b1", c.ours)
			repo.git(c.ours == c.theirs, "merge", "--no-edit", "b")
			want := 1
			if c.ours == c.theirs {
				want = 0
			}
			leveltest.Same(t, "conflicts in the file", strings.Count(leveltest.ReadFile(t, c.file), `"merge:`), want)
		})
	}
}

func TestInstallKeepsWhatIsThereAndCanBeRepeated(t *testing.T) {
	const ours = "*.fio merge=fio\n*.fioprefab merge=fio\n*.fiotiles merge=fio\n*.fioworld merge=fio\n*.fiorules merge=fio\n"
	for name, c := range map[string]struct{ before, after, warning string }{
		"no file":         {"", ours, ""},
		"no last newline": {"*.png binary", "*.png binary\n" + ours, ""},
		"CRLF and a BOM": {"\ufeff*.fio text merge=fio\r\n",
			"\ufeff*.fio text merge=fio\r\n*.fioprefab merge=fio\r\n*.fiotiles merge=fio\r\n*.fioworld merge=fio\r\n*.fiorules merge=fio\r\n", ""},
		"a comment":    {"# *.fio merge=fio\n", "# *.fio merge=fio\n" + ours, ""},
		"an exception": {"* text=auto\nbig/*.fio -merge\n", "* text=auto\n" + ours + "big/*.fio -merge\n", ""},
		"another driver": {"*.fio merge=lfs\n",
			"*.fioprefab merge=fio\n*.fiotiles merge=fio\n*.fioworld merge=fio\n*.fiorules merge=fio\n*.fio merge=lfs\n",
			"*.fio files do not use the driver"},
	} {
		t.Run(name, func(t *testing.T) {
			repo := newRepository(t)
			if c.before != "" {
				leveltest.WriteFile(t, ".", ".gitattributes", c.before)
			}
			t.Chdir(filepath.Dir(leveltest.WriteFile(t, ".", "levels/a.fio", "")))
			for range 2 {
				got := repo.install()
				leveltest.Same(t, "attributes", leveltest.ReadFile(t, "../.gitattributes"), c.after)
				leveltest.Same(t, "warns", got.stderr != "", c.warning != "")
				contains(t, got.stderr, c.warning)
				drivers := repo.git(true, "config", "--get-all", "merge.fio.driver")
				leveltest.Same(t, "drivers", strings.Count(drivers, " merge %O %A %B\n"), 1)
			}
		})
	}
}

func TestInstallKeepsTheUsersOwnCommand(t *testing.T) {
	repo := newRepository(t)
	repo.git(true, "config", "merge.fio.driver", "wrapper %O %A %B")
	contains(t, repo.install().stdout, "wrapper %O %A %B")
	leveltest.Same(t, "driver", repo.git(true, "config", "merge.fio.driver"), "wrapper %O %A %B\n")
}

func TestInstallSaysWhyItCannot(t *testing.T) {
	repo := newRepository(t)
	leveltest.Same(t, "with files", run("merge --install a b c").code, exitUsage)
	leveltest.WriteFile(t, ".", ".gitattributes", "\xff\xfe*\x00")
	contains(t, run("merge --install").stderr, ".gitattributes", "UTF-8")
	repo.git(false, "config", "merge.fio.driver")
	outside := t.TempDir()
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(outside))
	t.Setenv("LC_ALL", "C")
	t.Chdir(outside)
	got := run("merge --install")
	leveltest.Same(t, "exit code", got.code, exitFault)
	contains(t, got.stderr, "not a git repository")
}

func TestMergeTellsFilesByTheirContent(t *testing.T) {
	prefab := func(cells string) string { return strings.Replace(yard(cells, 1, 1), "fio-level", "fio-prefab", 1) }
	tiles := spacedTiles
	for name, c := range map[string]struct {
		base, ours, theirs string
		code               int
		want               []string
	}{
		"prefab":  {prefab("1 1"), prefab("2 1"), prefab("1 3"), exitOK, []string{"fio-prefab", "0 0: 2 3"}},
		"tileset": {tiles(1, 1), tiles(2, 1), tiles(1, 3), exitOK, []string{`"../a.png"`, `"margin": 2`, `"spacing": 3`}},
		"tileset conflict": {
			tiles(1, 1), tiles(2, 1), tiles(3, 1), exitFault, []string{`"margin": 2`, "margin is 2 in ours and 3 in theirs"},
		},
		"both added it": {"", yard("1 .", 1, 1), yard(". 2", 1, 1), exitOK, []string{"0 0: 1 2"}},
	} {
		t.Run(name, func(t *testing.T) {
			leveltest.Same(t, "exit code", mergeTexts(t, c.base, c.ours, c.theirs).code, c.code)
			contains(t, leveltest.ReadFile(t, "b"), c.want...)
		})
	}
}

func mergeTexts(t *testing.T, base, ours, theirs string) result {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"a": base, "b": ours, "c": theirs} {
		leveltest.WriteFile(t, ".", name, text)
	}
	return run("merge a b c")
}

func TestAnUnreadableSideLeavesOursUntouched(t *testing.T) {
	ours := yard("2", 1, 1)
	r := mergeTexts(t, yard("1", 1, 1), ours, "{\n<<<<<<< HEAD")
	contains(t, r.stderr, "c:2: ", "(in theirs)")
	missing := run("merge a b gone")
	contains(t, missing.stderr, "gone: ")
	leveltest.Same(t, "result", []any{r.code, missing.code, leveltest.ReadFile(t, "b")}, []any{exitFault, exitFault, ours})
}
