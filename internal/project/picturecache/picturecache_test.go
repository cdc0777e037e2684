package picturecache_test

import (
	"image"
	"image/color"
	"image/draw"
	"os"
	"sync"
	"testing"
	"time"

	"fio-editor/document"
	"fio-editor/internal/project/picturecache"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/levelfile"
)

func TestAPictureLastsWhileTheContentOfItsFilesDoes(t *testing.T) {
	const level = `{"format":"fio-level","version":1,"layers":[{"type":"imageLayer","image":"sky.png"}]}`
	dir, folder, age := t.TempDir(), t.TempDir(), time.Hour
	write := func(name, text string) document.Path {
		file := leveltest.WriteFile(t, dir, name, text)
		age -= time.Second
		leveltest.Same(t, "error", os.Chtimes(file, time.Time{}, time.Now().Add(-age)), nil)
		return document.PathOf(file)
	}
	file := write("a.fio", level)
	write("sky.png", "blue")
	opened, err := levelfile.Open(file.File())
	leveltest.Same(t, "error", err, nil)
	picture := image.NewRGBA(image.Rect(0, 0, 3, 2))
	draw.Draw(picture, picture.Rect, image.NewUniform(color.RGBA{R: 9, A: 255}), image.Point{}, draw.Src)
	first := picturecache.New(folder)
	var writers sync.WaitGroup
	for range 3 {
		writers.Go(func() { first.Put(first.Key(file, "small"), first.SourcesOf(file, opened, nil), picture) })
	}
	writers.Wait()

	c := picturecache.New(folder)
	get := func(variant string) *image.RGBA { return c.Get(c.Key(file, variant), picture.Rect.Size()) }
	leveltest.Same(t, "as drawn, and drawn otherwise", []*image.RGBA{get("small"), get("large")}, []*image.RGBA{picture, nil})
	var found []bool
	for _, change := range [][2]string{
		{"sky.png", "grey"}, {"sky.png", "blue"}, {"a.fio", level + " "}, {"a.fio", level}, {"project.fioproj", "{}"},
	} {
		write(change[0], change[1])
		found = append(found, get("small") != nil)
	}
	leveltest.Same(t, "after changes and their undoing", found, []bool{false, true, false, true, false})

	leveltest.WriteFile(t, dir, "sky.png", "just now")
	leveltest.Same(t, "sources that may not have been reloaded", c.SourcesOf(file, opened, nil), nil)
}
