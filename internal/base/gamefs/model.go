package gamefs

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"fio-editor/document"
)

// modelMark stands between a model's file and how it is shown.
const modelMark = "#pose="

var modelExtensions = []string{".mdl", ".md2", ".md3", ".bsp", ".spr"}

// IsModelFile reports whether a file is named as a model of the Quake family.
func IsModelFile(file document.Path) bool {
	return slices.Contains(modelExtensions, strings.ToLower(path.Ext(string(file))))
}

// Model is a model of a game that has been found, with all that decides how it looks.
type Model struct {
	File        document.Path
	Skin, Frame int
	Scale       document.Vec3 // zero for its own size
	// Folders are those of the game, which has its palette and its skins.
	Folders []document.Path
}

// Path returns the one path that stands for all of m, by which it is asked for and
// cached. No file stores such a path.
func (m Model) Path() document.Path {
	var b strings.Builder
	fmt.Fprintf(&b, "%s%s%d %d %g %g %g", m.File, modelMark, m.Skin, m.Frame, m.Scale[0], m.Scale[1], m.Scale[2])
	for _, folder := range m.Folders {
		b.WriteString("&" + url.QueryEscape(string(folder)))
	}
	return document.Path(b.String() + "&") // so that it never ends as a file's name does
}

// ModelOf is the inverse of [Model.Path]. It reports false for any other path.
func ModelOf(p document.Path) (m Model, ok bool) {
	i := strings.LastIndex(string(p), modelMark)
	if i < 0 || !IsModelFile(p[:i]) {
		return Model{}, false
	}
	m.File = p[:i]
	parts := strings.Split(strings.TrimSuffix(string(p[i+len(modelMark):]), "&"), "&")
	if _, err := fmt.Sscan(parts[0], &m.Skin, &m.Frame, &m.Scale[0], &m.Scale[1], &m.Scale[2]); err != nil {
		return Model{}, false
	}
	for _, part := range parts[1:] {
		folder, err := url.QueryUnescape(part)
		if err != nil {
			return Model{}, false
		}
		m.Folders = append(m.Folders, document.Path(folder))
	}
	return m, true
}
