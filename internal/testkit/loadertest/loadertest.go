// Package loadertest holds the loaders for JavaScript and Lua to the one for Go.
//
// Each loader describes a bundle in lines, through describe.js or describe.lua, and facts.go makes the same lines
// with io/bundle. A line is a text, a tab and some numbers. A bundle that is refused gives one line with the error.
package loadertest

import (
	"archive/zip"
	"bytes"
	_ "embed"
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"fio-editor/io/bundle"
)

var (
	//go:embed describe.js
	describeJS string
	//go:embed describe.lua
	describeLua string
)

// Case is a bundle that a loader must read as the Go loader does, or else refuse.
type Case struct {
	// File is its name, and Files those of its entries.
	File  string   `json:"file"`
	Files []string `json:"files"`
	// Points are where the height of each terrain is asked for.
	Points []bundle.Vec2 `json:"points"`
	Data   []byte        `json:"-"`

	facts facts
	// refusal, if set, has the words that the error must have.
	refusal []string
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// Sound returns the case of a bundle that the Go loader reads.
func Sound(t testing.TB, file string, data []byte) Case {
	t.Helper()
	c := Case{File: file, Data: data, Points: []bundle.Vec2{}}
	for _, entry := range must(zip.NewReader(bytes.NewReader(data), int64(len(data)))).File {
		if entry.UncompressedSize64 > 0 || len(c.Files) < 3 { // a few empty ones show enough
			c.Files = append(c.Files, entry.Name)
		}
	}
	if err := c.describe(); err != nil {
		t.Fatal(err)
	}
	return c
}

// Damaged returns the case of a bundle that must be refused with some words. The Go loader must refuse it too.
func Damaged(t testing.TB, file string, data []byte, words ...string) Case {
	t.Helper()
	c := Case{File: file, Data: data, Files: []string{}, Points: []bundle.Vec2{}, refusal: append(words, "error: "+file+": ")}
	if c.describe() == nil {
		t.Errorf("the Go loader reads %s", file)
	}
	return c
}

// Write puts the bundles into a folder, with cases.json, which lists them, and with describe.js and describe.lua.
func Write(t testing.TB, dir string, cases []Case) {
	t.Helper()
	files := map[string][]byte{"cases.json": must(json.Marshal(cases)), "describe.js": []byte(describeJS), "describe.lua": []byte(describeLua)}
	for _, c := range cases {
		files[c.File] = c.Data
	}
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// Judge compares what a loader says of each case, in their order, with what it should say.
// Numbers may differ by slack, or by a millionth of their size.
func Judge(t testing.TB, cases []Case, descriptions []string, slack float64) {
	t.Helper()
	if len(descriptions) != len(cases) {
		t.Fatalf("%d descriptions of %d bundles", len(descriptions), len(cases))
	}
	compared := 0
	for i, c := range cases {
		for _, words := range c.refusal {
			if !strings.Contains(descriptions[i], words) {
				t.Errorf("%s gives %.300q, without %q", c.File, descriptions[i], words)
			}
		}
		if c.refusal != nil {
			continue
		}
		if strings.HasPrefix(descriptions[i], "error: ") {
			t.Error(descriptions[i])
		} else if diff := cmp.Diff(c.facts, parseFacts(descriptions[i]), cmpopts.EquateApprox(1e-6, slack), cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%s (-Go +this loader):\n%.3000s", c.File, diff)
		}
		compared += len(c.facts)
	}
	t.Logf("compared %d facts of %d bundles", compared, len(cases))
}

func parseFacts(description string) facts {
	parsed := facts{}
	for line := range strings.Lines(description) {
		text, numbers, _ := strings.Cut(line, "\t")
		parsed[text] = nil
		for word := range strings.FieldsSeq(numbers) {
			parsed[text] = append(parsed[text], must(strconv.ParseFloat(word, 64)))
		}
	}
	return parsed
}
