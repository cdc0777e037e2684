package compiled

import (
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/corpus"
	"fio-editor/internal/testkit/leveltest"
)

const portals = "PRT1\n2\n1\n1\n3 0 1 0 (0 0 0 ) (8 0 0 ) (0 8.5 0 )\n3 0 (0 0 0 ) (1 0 0 ) (0 1 0 )\n"

func TestLinesAndPortalsAreReadAsPeopleSaveThem(t *testing.T) {
	dir := t.TempDir()
	for _, saved := range []func(string) string{
		func(s string) string { return s },
		func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", " \r\n") + "\r\n" },
	} {
		line, err := Read(leveltest.WriteFile(t, dir, "a.pts", saved("0 0 0\n2 0 0\n4 0 0\n4 0 0\n4 -2.5 0\n")))
		leveltest.Same(t, "error", err, nil)
		leveltest.Same(t, "line", line.Line, []document.Vec3{{}, {4, 0, 0}, {4, -2.5, 0}})
		found, err := Read(leveltest.WriteFile(t, dir, "a.PRT", saved(portals)))
		leveltest.Same(t, "error", err, nil)
		leveltest.Same(t, "portals", found.Portals, [][]document.Vec3{{{}, {8, 0, 0}, {0, 8.5, 0}}})
	}
}

func TestAFaultNamesItsLine(t *testing.T) {
	for _, c := range [][3]string{
		{"a.lin", "1 2 3\n4 5\n", "a.lin:2: a point is three numbers"},
		{"a.pts", "1 2 3\n4 5 NaN\n", `a.pts:2: "NaN" is not a coordinate`},
		{"a.pts", "", "at least two points"},
		{"a.prt", "1 2 3", "a.prt:1: a portal file starts"},
		{"a.prt", "PRT1\n4 0 1 (0 0 0) (1 0 0) (0 1 0)", "a.prt:2: a portal is"},
	} {
		_, err := decode(c[0], c[1])
		leveltest.WantError(t, err, c[2])
	}
}

func TestTheCompilersOwnFilesAreRead(t *testing.T) {
	found, err := Read(corpus.Path(t, "games/compiled/lqdm2.prt"))
	if err != nil || len(found.Portals) != 124 {
		t.Errorf("%d portals: %v", len(found.Portals), err)
	}
	found, err = Read(corpus.Path(t, "games/compiled/lqdm2-without-brush-0.pts"))
	if err != nil || len(found.Line) > 30 || found.Line[0] != (document.Vec3{-448, -32, 0}) {
		t.Errorf("the line is %v: %v", found.Line, err)
	}
}

func TestOutputIsToldApart(t *testing.T) {
	type reading struct {
		Place           document.Vec3
		Warning, Failed bool
	}
	for line, want := range map[string]reading{
		`*** WARNING 10: Reached occupant "light" at (280 -232 34.5), no filling performed.`: {document.Vec3{280, -232, 34.5}, true, false},
		"Entity 12, Brush 0: warning: bad face near 1, 2, 3":                                 {document.Vec3{1, 2, 3}, true, false},
		"************ ERROR ************":                                                    {Failed: true},
		"**** leaked ****":                                                                   {Warning: true},
		"   106 12 64 leafs, 0 errors":                                                       {},
	} {
		at, _ := Place(line)
		leveltest.Same(t, line, reading{at, IsWarning(line), IsError(line)}, want)
	}
}

func FuzzMarks(f *testing.F) {
	f.Add(portals)
	f.Add("0 0 0\n1 1 1\n")
	f.Fuzz(func(t *testing.T, text string) {
		Place(text)
		for _, file := range []string{"a.pts", "a.prt"} {
			if _, err := decode(file, text); err != nil && !strings.HasPrefix(err.Error(), file) {
				t.Errorf("%v does not name the file", err)
			}
		}
	})
}
