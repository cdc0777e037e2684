// Package unpack opens a bundle for the simulation and the renderer. The paths in
// its levels lie under the bundle's own, as if that were a folder, and lead to
// nothing but its files.
package unpack

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/textfile"
	"fio-editor/internal/base/world"
	"fio-editor/internal/terrain"
	"fio-editor/io/assets"
	"fio-editor/io/bundle"
	"fio-editor/io/fio"
)

// Game is an open bundle. It is safe for concurrent use.
type Game struct {
	*bundle.Bundle
	root    document.Path
	library *assets.Library
	world   *world.World // nil if it has none
}

// IsFile reports whether a file is named as a bundle.
func IsFile(file string) bool { return strings.EqualFold(filepath.Ext(file), bundle.Extension) }

// Open opens a bundle. An export may replace the file meanwhile.
func Open(file string) (*Game, error) {
	b, err := open(file)
	if err != nil {
		return nil, err
	}
	g := &Game{Bundle: b, root: document.PathOf(file), library: assets.New()}
	g.library.Read = g.Read
	g.world, err = g.readWorld()
	if err != nil {
		_ = b.Close() // nothing was written
		return nil, fmt.Errorf("%s: its world cannot be played: %w", file, err)
	}
	return g, nil
}

func open(file string) (*bundle.Bundle, error) {
	if runtime.GOOS != "windows" {
		return bundle.Open(file, bundle.Options{})
	}
	// There a file that is open cannot be replaced.
	data, err := textfile.Read(file, 4<<30)
	if err != nil {
		return nil, err
	}
	return bundle.Read(bytes.NewReader(data), int64(len(data)), file, bundle.Options{})
}

// Entry returns the name in the bundle's [fs.FS] of a path that one of its levels holds.
func (g *Game) Entry(p document.Path) (name string, ok bool) {
	name, ok = strings.CutPrefix(string(p), string(g.root)+"/")
	if !ok {
		name, ok = g.Links[string(p)]
	}
	return name, ok
}

// Read returns a file of the bundle, or the program's own icon for a built-in class.
func (g *Game) Read(p document.Path) ([]byte, error) {
	if p.Builtin() {
		return assets.ReadFile(p)
	}
	name, ok := g.Entry(p)
	if !ok {
		return nil, fmt.Errorf("%s: it is not in %s: %w", p.File(), g.root.Base(), fs.ErrNotExist)
	}
	data, err := g.ReadFile(name)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("%s: %w", p.File(), pathErr.Err)
	}
	return data, err
}

// First returns the path of the level that the game starts in.
func (g *Game) First() document.Path { return g.root.Resolve("./" + g.Levels[0].Native) }

// Level is one level of a game, and the source of its art.
type Level struct {
	Level    *document.Level
	Warnings []string
	// File is where it is in the bundle.
	File document.Path

	game      *Game
	materials map[string]string
}

func (g *Game) find(p document.Path) int {
	name, _ := g.Entry(p)
	return slices.IndexFunc(g.Levels, func(l bundle.LevelInfo) bool { return l.Native == name })
}

// Has reports whether there is a level at a path.
func (g *Game) Has(p document.Path) bool { return g.find(p) >= 0 }

// Load reads the level at a path: [Game.First], or where a level changer leads.
func (g *Game) Load(p document.Path) (*Level, error) {
	i := g.find(p)
	if i < 0 {
		return nil, fmt.Errorf("%s: it has no level %q", g.root.File(), p.Base())
	}
	data, err := g.Read(p)
	if err != nil {
		return nil, err
	}
	level, warnings, err := fio.Decode(data, p)
	if err != nil {
		return nil, err
	}
	level.ShareClasses(classes.Builtin())
	return &Level{Level: level, Warnings: warnings, File: p, game: g, materials: g.Levels[i].Materials}, nil
}

// Game returns the bundle that the level is in.
func (l *Level) Game() *Game { return l.game }

// Image implements [asset.Source].
func (l *Level) Image(p document.Path) (*asset.Image, error) { return l.game.library.Image(p) }

// Model implements [asset.Source].
func (l *Level) Model(p document.Path) (*asset.Model, error) { return l.game.library.Model(p) }

// Material implements [asset.Source]. It serves the other levels too, for a run that goes on into them.
func (l *Level) Material(name string, _ []document.Path) (document.Path, error) {
	file, ok := l.materials[name]
	for i := 0; !ok && i < len(l.game.Levels); i++ {
		file, ok = l.game.Levels[i].Materials[name]
	}
	if !ok {
		return "", fmt.Errorf("the material %q is not in %s: %w", name, l.game.root.Base(), fs.ErrNotExist)
	}
	return l.game.root.Resolve("./" + file), nil
}

// Terrain implements [terrain.Provider].
func (l *Level) Terrain() *terrain.Pool { return l.game.library.Terrain() }
