package tiled

import (
	"bytes"
	"io"

	"fio-editor/document"
	"fio-editor/internal/base/textfile"
)

// The largest file, and the most chunks of cells, that are compared with what a
// save would replace. Comparing takes as long as opening and saving again.
const (
	maxComparedSize   = 4 << 20
	maxComparedChunks = 1024
)

// writeIfChanged writes the bytes that the file has now if they mean what w would
// write, so that a file in another layout than Tiled's is not rewritten for nothing.
// recompose reads those bytes and composes them anew, or returns nil.
func (w *writer) writeIfChanged(to io.Writer, recompose func(old []byte) *writer) error {
	old, err := textfile.Read(w.file.File(), maxComparedSize)
	if err != nil {
		return w.write(to)
	}
	var text, before bytes.Buffer
	if err := w.write(&text); err != nil {
		return err
	}
	result := text.Bytes()
	if !bytes.Equal(old, result) {
		if was := recompose(old); was != nil && was.print(&before) == nil && bytes.Equal(before.Bytes(), result) {
			result = old
		}
	}
	_, err = to.Write(result)
	return err
}

func isSmall(level *document.Level) bool {
	chunks := 0
	for _, l := range level.Layers() {
		chunks += max(len(level.ChunkPositions(l.ID)), chunksIn(l.Bounds))
	}
	return chunks <= maxComparedChunks
}

func recomposeMap(text []byte, file document.Path) *writer {
	r := newMapReader("", document.ID{}.Derive("tiled map"))
	r.chunksLeft = 2 * maxComparedChunks
	level, _, err := r.decode(text, file.File(), r.meter)
	if err != nil {
		return nil
	}
	m := composeMap(level, file)
	if m.err != nil {
		return nil
	}
	m.reusePacked()
	return &m.writer
}

func recomposeTileset(file document.Path) *writer {
	name, ts, _, err := ReadTileset(file.File())
	if err != nil {
		return nil
	}
	return composeTileset(name, ts, file)
}
