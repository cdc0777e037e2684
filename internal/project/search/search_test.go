package search_test

import (
	"fmt"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/project/contents"
	"fio-editor/internal/project/search"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/projecttest"
	"fio-editor/io/levelfile"
)

// update returns how many files it has read.
func update(t *testing.T, c *search.Catalog, dir document.Path, open map[search.Place]*document.Level) (read int) {
	t.Helper()
	formats := levelfile.Formats()
	leveltest.Same(t, "error", c.Update(contents.Scan(dir, formats), open, formats, func(float64) error {
		read++
		return nil
	}), nil)
	return read
}

func found(c *search.Catalog, text string, topic search.Topic) string {
	var hits []string
	for _, h := range c.Find(search.Query{Text: text, Topic: topic}).Hits {
		hits = append(hits, strings.TrimSuffix(fmt.Sprintf("%s %s %d", h.File.Path.Base(), h.Owner, h.Count), " 0"))
	}
	return strings.Join(hits, ", ")
}

func TestEachTopicIsFoundInClosedFiles(t *testing.T) {
	dir, c := projecttest.New(t), &search.Catalog{}
	leveltest.WriteFile(t, dir.File(), "box.map", `{
"classname" "worldspawn"
{
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) brick 0 0 0 1 1
( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) brick 0 0 0 1 1
( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) moss 0 0 0 1 1
( 64 0 0 ) ( 0 0 64 ) ( 0 64 0 ) moss 0 0 0 1 1
}
}`)
	update(t, c, dir, nil)
	for _, q := range []struct {
		text  string
		topic search.Topic
		want  string
	}{
		{"RUBY", search.Anything, "hall.fio Ruby"},
		{"cave", search.Name, "land.fioworld Cave"},
		{"opal", search.Anything, "hall.fio Chest, cave.fio Opal"},
		{"chest", search.Class, "hall.fio Chest"},
		{"worth = 2", search.Field, "beach.tmx gem"},
		{"worth = 1", search.Field, "project.fioproj Class gem"},
		{"sidescroller.png (1, 0)", search.Tile, "hall.fio ground 3"},
		{"gem", search.Tile, "beach.tmx gem"},
		{"brick", search.Material, "box.map  2"},
		{"cave.fio", search.File, "land.fioworld Room Cave, hall.fio Exit"},
		{"ruby", search.Class, ""},
	} {
		leveltest.Same(t, q.text, found(c, q.text, q.topic), q.want)
	}
}

func TestOnlyChangedFilesAreReadAgainAndOpenLevelsCountAsTheyAre(t *testing.T) {
	dir, c := projecttest.New(t), &search.Catalog{}
	update(t, c, dir, nil)
	leveltest.WriteFile(t, dir.File(), "rooms/cave.fio", "{")
	edited := document.NewSettings(document.NewID())
	edited.Name = "Opal yard"
	read := update(t, c, dir, map[search.Place]*document.Level{{File: dir.Resolve("yard.fio")}: document.NewLevel(edited)})
	leveltest.Same(t, "files read", read, 1)
	leveltest.Same(t, "hits", found(c, "opal", search.Anything), "yard.fio Opal yard")
	leveltest.WantError(t, c.Find(search.Query{}).Unread[0], "cave.fio")
}
