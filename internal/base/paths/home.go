package paths

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"fio-editor/document"
	"fio-editor/internal/base/gamefs"
	"fio-editor/internal/base/textfile"
)

// gameFolderLevels is how many folders above a level its game's folder may be.
const gameFolderLevels = 3

// Home is the [document.Locator] of a level on the disk, and the one rule for where
// a path counts from. A path in a file counts from that file's folder, and is absolute
// once it is read. A path that is given as text means the first file that exists in:
//
//  1. the level's folder,
//  2. the project's asset folders, and the project's own,
//  3. the level's folders of materials, and the folder that holds one named textures,
//  4. the three folders above the level,
//  5. the level's game.
//
// The current folder never counts. A Home remembers its answers.
type Home struct {
	folders []document.Path
	// saved is set if the first of folders is the level's own.
	saved bool
	setup gameSetup

	mu      sync.Mutex
	finder  Finder
	located map[document.Path]document.Path
	models  map[document.Path]document.Path // "" for one that is not found
	tried   map[document.Path]bool
	mounted *gamefs.FS // nil until it is needed
	game    GameFiles
}

func blankHome(saved bool) *Home {
	type answers = map[document.Path]document.Path
	return &Home{saved: saved, located: answers{}, models: answers{}, tried: map[document.Path]bool{}}
}

// ProjectFolders returns the folders that a project adds to a [Home].
func ProjectFolders(project document.Path, assetFolders []document.Path) []document.Path {
	return append(slices.Clip(assetFolders), project.Dir())
}

// NewHome returns the home of a level that is kept in file, which a new level lacks.
func NewHome(level *document.Level, file string, projectFolders []document.Path) *Home {
	h := blankHome(file != "")
	own := document.PathOf(file).Dir()
	if h.saved {
		h.add(own)
	}
	if h.saved && level.Settings().Class == "worldspawn" {
		h.setup.near = own
	}
	h.setup.mods = gamefs.ModsOf(level.Settings())
	for _, folder := range projectFolders {
		h.add(folder)
	}
	for _, library := range level.Settings().Libraries {
		if !strings.EqualFold(filepath.Ext(library.File()), ".wad") && !gamefs.IsArchive(library) {
			h.add(library)
		}
		if strings.EqualFold(library.Base(), "textures") {
			h.add(library.Dir())
		}
	}
	for n := 0; h.saved && n < gameFolderLevels; n++ {
		own = own.Dir()
		h.add(own)
	}
	return h
}

func (h *Home) add(folder document.Path) {
	if IsFile(folder) && !slices.Contains(h.folders, folder) {
		h.folders = append(h.folders, folder)
	}
}

// HomeOf returns a level's home, or nil if it has none.
func HomeOf(level *document.Level) *Home {
	h, _ := level.Locator().(*Home)
	return h
}

// SameFolders reports whether both search the same places. Either may be nil.
func (h *Home) SameFolders(other *Home) bool {
	return h != nil && other != nil && h.saved == other.saved && slices.Equal(h.folders, other.folders) && h.setup.equal(other.setup)
}

// Locate implements [document.Locator]. A file that is nowhere is taken to be missing
// from the level's folder; a name, or a text of a level without a folder, stays a name.
func (h *Home) Locate(p document.Path) document.Path {
	name, named := p.Named()
	if !named {
		name = string(p)
	}
	if !isRelative(name) {
		return document.Path("").Resolve(string(p))
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.located[p] == "" {
		h.located[p] = h.search(name, h.saved && !named)
	}
	return h.located[p]
}

func isRelative(ref string) bool {
	hasDrive := len(ref) > 2 && ref[1] == ':' && strings.ContainsAny(ref[2:3], `/\`)
	return IsFile(document.Path(ref)) && !hasDrive && !strings.ContainsAny(ref[:1], `/\`)
}

func (h *Home) search(name string, orBeside bool) document.Path {
	for _, folder := range h.folders {
		h.tried[folder.Resolve(name)] = true
		found, _ := h.finder.Find(folder.Resolve(name))
		if info, err := os.Stat(found.File()); err == nil && !info.IsDir() {
			return found
		}
	}
	if found, ok := h.mount().Find(name); ok {
		return found
	}
	if orBeside {
		return h.folders[0].Resolve(name)
	}
	return document.NamedMaterial(name)
}

// Tried lists the places that have been looked at. A file that comes or goes at
// one of them may change an answer. It takes nil.
func (h *Home) Tried() []document.Path {
	if h == nil {
		return nil
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Sorted(maps.Keys(h.tried))
}

// Outdated reports whether an answer would be another now that some files have changed. It takes nil.
func (h *Home) Outdated(changed []document.Path) bool {
	folded := map[string]bool{}
	for _, file := range changed {
		folded[textfile.Fold(string(file))] = true
	}
	if !slices.ContainsFunc(h.Tried(), func(p document.Path) bool { return folded[textfile.Fold(string(p))] }) {
		return false
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	fresh := blankHome(h.saved)
	fresh.folders, fresh.setup = h.folders, h.setup
	if h.mounted != nil && (!fresh.Game().equal(h.game) || slices.ContainsFunc(changed, gamefs.IsArchive)) {
		return true
	}
	for p, was := range h.models {
		if fresh.searchModel(p) != was {
			return true
		}
	}
	for p, was := range h.located {
		if fresh.Locate(p) != was {
			return true
		}
	}
	return false
}
