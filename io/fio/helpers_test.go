package fio_test

import (
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/fio"
)

// home is where test files pretend to be.
var home = leveltest.Folder.Resolve("levels")

func encode(t rapid.TB, level *document.Level) string {
	t.Helper()
	var b strings.Builder
	if err := fio.Encode(&b, level, home); err != nil {
		t.Fatalf("%v", err)
	}
	return b.String()
}

func decode(t rapid.TB, text string) (*document.Level, []string) {
	t.Helper()
	level, warnings, err := fio.Decode([]byte(text), home.Resolve("a.fio"))
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return level, warnings
}

// fixture returns a frozen file of version 1, however git checked it out.
func fixture(t testing.TB, name string) []byte {
	t.Helper()
	text := leveltest.ReadFile(t, filepath.Join("..", "..", "testdata", "v1", name))
	return []byte(strings.ReplaceAll(text, "\r\n", "\n"))
}

// levelWith returns the text of a level whose further keys start on line 2.
func levelWith(keys string) string {
	return "{\"format\": \"fio-level\", \"version\": 1,\n" + keys + "}"
}

func cellsOf(lines string) string {
	return levelWith(`"layers": [{"type": "tileLayer", "cells": [` + lines + `]}]`)
}

func entityWith(keys string) string {
	return levelWith(`"layers": [{"type": "objectLayer", "children": [{"type": "entity", ` + keys + `}]}]`)
}

// changedLines returns the lines that differ once the common start and end are taken off.
func changedLines(before, after string) (removed, added []string) {
	removed, added = strings.Split(before, "\n"), strings.Split(after, "\n")
	for len(removed) > 0 && len(added) > 0 && removed[0] == added[0] {
		removed, added = removed[1:], added[1:]
	}
	for len(removed) > 0 && len(added) > 0 && removed[len(removed)-1] == added[len(added)-1] {
		removed, added = removed[:len(removed)-1], added[:len(added)-1]
	}
	return removed, added
}
