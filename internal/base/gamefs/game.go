package gamefs

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"fio-editor/document"
)

// searchReach is how many folders above a file are searched for its game.
const searchReach = 5

// baseFolders are those in which the usual games keep their own files.
var baseFolders = []string{"id1", "baseq2", "baseq3", "baseoa", "valve", "data1"}

// Game is what a project or a command line says of a game. Any part may be empty.
type Game struct {
	// Folder holds the game's own folder, such as id1, and its mods. It may also be one of those.
	Folder document.Path
	Mods   []string
	// Config is a GameConfig.cfg of TrenchBroom.
	Config document.Path
}

// Equal reports whether both say the same.
func (g Game) Equal(other Game) bool {
	return g.Folder == other.Folder && g.Config == other.Config && slices.Equal(g.Mods, other.Mods)
}

// Layout is where a game was found.
type Layout struct {
	// Root is the folder that holds the mods, and is empty if there is no game.
	Root document.Path
	// Folders is for an [FS].
	Folders []document.Path
	// Faults says what was named and is not there, each as "file: cause".
	Faults []string
}

type search struct {
	Layout
	finder Finder
	bases  []string
}

// Locate finds the game's folders. Without a Folder it looks in near and the folders above it,
// unless near is empty. levelMods are the mods that a level asks for, which it may do without.
func (g Game) Locate(finder Finder, near document.Path, levelMods []string) Layout {
	s := &search{finder: finder, bases: baseFolders}
	if g.Config != "" {
		if config, err := ReadConfig(g.Config); err != nil {
			s.Faults = append(s.Faults, err.Error())
		} else {
			s.bases = []string{config.SearchPath}
		}
	}
	if g.Folder != "" {
		s.useNamed(g.Folder, levelMods)
		s.addModAround(near)
	} else if near != "" {
		s.detect(near, slices.Concat(g.Mods, levelMods))
	}
	if s.Root == "" {
		return s.Layout
	}
	for _, mod := range g.Mods {
		if !s.add(mod) {
			s.Faults = append(s.Faults, fmt.Sprintf("%s: it has no mod %q, so that mod's files are missing", s.Root.File(), mod))
		}
	}
	for _, mod := range levelMods {
		s.add(mod)
	}
	return s.Layout
}

// child returns a folder inside another.
func (s *search) child(folder document.Path, name string) (document.Path, bool) {
	if !fs.ValidPath(name) {
		return "", false
	}
	found, ok := s.finder.Find(folder.Resolve("./" + name))
	return found, ok && isFolder(found)
}

// add mounts a folder of the root after all others, and reports whether it is there.
func (s *search) add(name string) bool {
	folder, ok := s.child(s.Root, name)
	if ok {
		s.Folders = append(slices.DeleteFunc(s.Folders, func(p document.Path) bool { return p == folder }), folder)
	}
	return ok
}

// useRoot takes a folder for the root if it holds a game's own folder.
func (s *search) useRoot(folder document.Path) bool {
	for _, base := range s.bases {
		if found, ok := s.child(folder, base); ok {
			s.Root, s.Folders = folder, []document.Path{found}
			return true
		}
	}
	return false
}

func (s *search) useNamed(folder document.Path, mods []string) {
	folder, _ = s.finder.Find(folder)
	isMod := func(name string) bool { _, ok := s.child(folder, name); return ok }
	switch {
	case !isFolder(folder):
		s.Faults = append(s.Faults, folder.File()+": the game's folder is not there, so its models and textures are missing")
	case s.useRoot(folder):
	case !slices.ContainsFunc(mods, isMod) && s.useRoot(folder.Dir()):
		s.add(folder.Base())
	default:
		s.Root, s.Folders = folder, []document.Path{folder}
	}
}

// addModAround mounts the folder of the root that a level lies in, unless it is mounted.
func (s *search) addModAround(near document.Path) {
	rest, inside := strings.CutPrefix(string(near), strings.TrimSuffix(string(s.Root), "/")+"/")
	name, _, _ := strings.Cut(rest, "/")
	if folder, ok := s.child(s.Root, name); s.Root != "" && inside && ok && !slices.Contains(s.Folders, folder) {
		s.add(name)
	}
}

// detect takes the nearest folder that holds a game's own folder, or else the nearest that looks like a mod.
func (s *search) detect(near document.Path, mods []string) {
	var lone document.Path
	for folder, n := near, 0; n <= searchReach; folder, n = folder.Dir(), n+1 {
		if s.useRoot(folder) {
			s.addModAround(near)
			return
		}
		if lone == "" && (slices.Contains(mods, folder.Base()) || s.looksLikeMod(folder)) {
			lone = folder
		}
	}
	if lone != "" {
		s.Root, s.Folders = lone.Dir(), []document.Path{lone}
	}
}

func (s *search) looksLikeMod(folder document.Path) bool {
	return slices.ContainsFunc([]string{"pak0.pak", "pak0.pk3", "gfx/palette.lmp", "pics/colormap.pcx"}, func(name string) bool {
		_, ok := s.finder.Find(folder.Resolve(name))
		return ok
	})
}

// ModsOf returns the mods that a map's worldspawn names for TrenchBroom.
func ModsOf(settings *document.Settings) []string {
	mods, _ := settings.Fields.Get("_tb_mod")
	return strings.FieldsFunc(mods.Text, func(r rune) bool { return r == ';' })
}
