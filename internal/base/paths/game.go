package paths

import (
	"bytes"
	"os"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/gamefs"
)

// gameSetup is all that decides where a level's game is.
type gameSetup struct {
	gamefs.Game
	// near is the folder of a Quake map, around which its game is looked for, and mods what the map asks for.
	near document.Path
	mods []string
}

func (g gameSetup) equal(other gameSetup) bool {
	return g.Equal(other.Game) && g.near == other.near && slices.Equal(g.mods, other.mods)
}

// GameFiles is what a level's game has come to.
type GameFiles struct {
	// Layout has the faults of the game's archives too.
	gamefs.Layout
	// Libraries has the game's materials.
	Libraries []document.Path
}

func (g GameFiles) equal(other GameFiles) bool {
	return slices.Equal(g.Folders, other.Folders) && slices.Equal(g.Faults, other.Faults) && slices.Equal(g.Libraries, other.Libraries)
}

// WithGame names the game of a home that has not been asked anything yet, and returns the home.
func (h *Home) WithGame(game gamefs.Game) *Home {
	h.setup.Game = game
	return h
}

// Game returns the level's game, which has no folders if there is none. It takes nil.
func (h *Home) Game() GameFiles {
	if h == nil {
		return GameFiles{}
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.mount()
	return h.game
}

// mount finds the game when it is first needed.
func (h *Home) mount() *gamefs.FS {
	if h.mounted != nil {
		return h.mounted
	}
	note := func(place document.Path) { h.tried[place] = true }
	for _, named := range []document.Path{h.setup.Folder, h.setup.Config} {
		if named != "" {
			note(named)
		}
	}
	layout := h.setup.Locate(&h.finder, h.setup.near, h.setup.mods)
	h.mounted = &gamefs.FS{Folders: layout.Folders, Finder: &h.finder, OnLook: note}
	h.game = GameFiles{Layout: layout, Libraries: h.mounted.Libraries()}
	h.game.Faults = append(h.game.Faults, h.mounted.Faults()...)
	return h.mounted
}

// LocateModel implements [classes.ModelLocator]. The game's files come before the level's other folders.
func (h *Home) LocateModel(m gamefs.Model) (document.Path, bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if _, known := h.models[m.File]; !known {
		h.models[m.File] = h.searchModel(m.File)
	}
	m.File, m.Folders = h.models[m.File], h.game.Folders
	return m.Path(), m.File != ""
}

func (h *Home) searchModel(p document.Path) document.Path {
	game := h.mount()
	name, named := p.Named()
	if !named {
		name = string(p)
	}
	file, found := game.Find(name)
	switch {
	case found:
	case isRelative(name):
		file = h.search(name, false)
	default:
		h.tried[p] = true
		file, _ = h.finder.Find(p)
	}
	if _, err := os.Stat(gamefs.OnDisk(file).File()); err != nil || !IsFile(file) {
		return ""
	}
	// Half-Life's models are named as Quake's are, but have skeletons. They are not damaged, and keep their boxes.
	if data, _ := game.Read(file); bytes.HasPrefix(data, []byte("IDST")) {
		return ""
	}
	return file
}
