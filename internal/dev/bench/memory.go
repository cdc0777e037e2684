//go:build linux

package main

import (
	"image"
	"runtime"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/toolset"
	"fio-editor/io/assets"
	"fio-editor/io/levelfile"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/pick"
)

const strokeCells = 32

// undoMemory returns the bytes by which a stroke down a map grows the heap. It
// cannot be seen from outside, so the stroke is made with the editor's tool in this process.
func (b *bench) undoMemory(side, cells int) int {
	const strokes = 50
	opened, err := levelfile.Open(b.file(noiseMap(side, asZlib)))
	if !b.ok(err) {
		return 0
	}
	s := tool.NewController(session.New(opened.Level, assets.New()), toolset.Builtin())
	layer, view := s.Layer(), pick.View{Tables: s.Tables, Camera: camera.New(camera.Top, screenSize)}
	at := func(x, y int) tool.Pointer {
		pixel, _ := view.Camera.Project(s.Level().Placement(layer).ToWorld(layer.Grid.Center(image.Pt(x, y))))
		return tool.Pointer{View: view, Pos: pixel}
	}
	s.Stamp.Set(edit.Single(document.TileCell(s.Level().Sheets()[0].Key, document.TileAt(0, 0))))
	before := liveBytes()
	for x := range strokes {
		b.ok(s.Press(at(x, 10), tool.Left))
		b.ok(s.Release(at(x, 10+cells-1)))
	}
	grown := liveBytes() - before
	runtime.KeepAlive(s)
	return grown / strokes
}

func liveBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // empties the pools too
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}
