package ldtk_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	d "fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/ldtk/internal/jsonpatch"
	"fio-editor/undo"
)

const manorFile = "testdata/manor/manor.ldtk"

// forms are the ways in which [manor] can store its project.
var forms = []string{"plain", "minified", "reformatted", "apart", "worlds"}

// manor returns a copy of a small project, whose rooms are Hall and, below it, Cellar.
func manor(t *testing.T, form string) string {
	file := copied(t, manorFile)
	text := []byte(leveltest.ReadFile(t, file))
	printed := func(v any) []byte {
		data, _ := json.Marshal(v)
		return jsonpatch.Usual.Print(data)
	}
	var project map[string]any
	_ = json.Unmarshal(text, &project)
	levels := project["levels"].([]any)
	switch form {
	case "minified":
		text = jsonpatch.Style{}.Print(text)
	case "reformatted":
		var indented bytes.Buffer
		_ = json.Indent(&indented, text, "", "  ")
		text = []byte("\ufeff" + strings.ReplaceAll(indented.String(), "\n", " \r\n") + "\r\n")
	case "apart":
		project["externalLevels"] = true
		for _, l := range levels {
			level := l.(map[string]any)
			name := fmt.Sprint("manor/", level["identifier"], ".ldtkl")
			leveltest.WriteFile(t, filepath.Dir(file), name, string(printed(level)))
			level["externalRelPath"], level["layerInstances"] = name, nil
		}
		text = printed(project)
	case "worlds":
		var worlds []any
		for i, level := range levels {
			level.(map[string]any)["__neighbours"] = []any{}
			worlds = append(worlds, map[string]any{
				"identifier": fmt.Sprint("World", i), "iid": numbered(t, i+1).String(), "levels": []any{level}, "worldLayout": "Free",
				"worldGridWidth": 8, "worldGridHeight": 8, "defaultLevelWidth": 8, "defaultLevelHeight": 8,
			})
		}
		project["levels"], project["worlds"] = []any{}, worlds
		text = printed(project)
	}
	return leveltest.WriteFile(t, filepath.Dir(file), filepath.Base(file), string(text))
}

// changedLines saves, and returns the lines of the project's file that have come, after +, and gone, after -.
func (e *editor) changedLines() (lines []string) {
	e.Helper()
	before := strings.Split(leveltest.ReadFile(e, e.file), "\n")
	e.save()
	after := strings.Split(leveltest.ReadFile(e, e.file), "\n")
	for _, side := range []struct {
		mark       string
		own, other []string
	}{{"-", before, slices.Clone(after)}, {"+", after, slices.Clone(before)}} {
		for _, line := range side.own {
			if i := slices.Index(side.other, line); i >= 0 {
				side.other = slices.Delete(side.other, i, i+1)
			} else {
				lines = append(lines, side.mark+strings.TrimSpace(line))
			}
		}
	}
	return lines
}

// expectText checks that the project's file has some text, whatever its blanks.
func (e *editor) expectText(parts ...string) {
	e.Helper()
	text := string(jsonpatch.Style{}.Print([]byte(leveltest.ReadFile(e, e.file))))
	for _, part := range parts {
		if !strings.Contains(text, part) {
			e.Errorf("the project lacks %s", part)
		}
	}
}

func (e *editor) setField(room int, name string, v d.Value) {
	e.edit(room, func(tx *undo.Tx) {
		edit.Change(tx, e.entities(room)[0].ID, func(entity *d.Entity) { entity.Fields = entity.Fields.With(name, v) })
	})
}
