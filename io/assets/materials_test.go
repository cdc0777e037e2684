package assets

import (
	"errors"
	"image/png"
	"io/fs"
	"slices"
	"sync"
	"syscall"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/content/starter"
	"fio-editor/internal/testkit/corpus"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/quake"
)

// wad2 returns an archive whose textures are all the same 2×2 picture.
func wad2(names ...string) string {
	lump := zeros(16) + words(2, 2, 40, 0, 0, 0) + "\x01\x01\x01\x01"
	content := "WAD2" + words(uint32(len(names)), uint32(12+len(lump))) + lump
	for _, name := range names {
		content += words(12, uint32(len(lump)), uint32(len(lump)), 0x44) + name + zeros(16-len(name))
	}
	return content
}

// game returns a folder and three libraries in it. Their images are empty files.
func game(t *testing.T) (dir document.Path, libraries []document.Path) {
	dir = document.PathOf(t.TempDir())
	for name, content := range map[string]string{
		"Base.WAD": wad2("Wall", "*lava", "door"), "palette.lmp": "\x00\x00\x00\x09\x08\x07" + zeros(254*3),
		"art/wall.png": "", "art/#Water.tga": "", "art/e1/Floor.jpg": "", "art/e1/Floor.png": "", "art/e1/rock.wal": "",
		"art/notes.txt": "", "art/.git/old.png": "", "mod/textures/gothic/arch.webp": "", "mod/more.wad": wad2("rock"),
	} {
		leveltest.WriteFile(t, dir.File(), name, content)
	}
	return dir, []document.Path{dir.Resolve("base.wad"), dir.Resolve("art"), dir.Resolve("mod")}
}

func TestNamesAreFoundInTheFirstLibraryThatHasThem(t *testing.T) {
	dir, libraries := game(t)
	l := New()
	for name, want := range map[string]string{
		"WALL":               "base.wad#Wall",
		"*LAVA":              "base.wad#*lava",
		"*water":             "art/#Water.tga",
		"E1/floor":           "art/e1/Floor.png",
		`textures\e1\floor`:  "art/e1/Floor.png",
		"e1/floor.tga":       "art/e1/Floor.png",
		"floor":              "art/e1/Floor.png",
		"rock":               "mod/more.wad#rock",
		"gothic/arch":        "mod/textures/gothic/arch.webp",
		"textures/e1/rock":   "art/e1/rock.wal",
		"other/floor":        "",
		"old":                "",
		"../art/e1/Floor":    "",
		"notes":              "",
		"":                   "",
		"gothic/arch/beyond": "",
	} {
		got, err := l.Material(name, libraries)
		leveltest.Same(t, name, got, dir.Resolve(want))
		if errors.Is(err, fs.ErrNotExist) != (want == "") {
			t.Errorf("%q: %v", name, err)
		}
	}
}

func TestTheListHasWhatNamesFindAndSaysWhatIsWrong(t *testing.T) {
	dir, libraries := game(t)
	grey := document.PathOf(leveltest.WriteFile(t, t.TempDir(), "grey.wad", wad2("door")))
	libraries = append(libraries, dir.Resolve("gone.wad"), dir.Resolve("nowhere"), grey)
	l := New()
	list, faults := l.Materials(libraries)
	var names []string
	for _, m := range list {
		found, _ := l.Material(m.Name, libraries)
		leveltest.Same(t, m.Name, found, m.Path)
		names = append(names, m.Name)
	}
	leveltest.Same(t, "names", names, []string{"*lava", "door", "Wall", "*Water", "e1/Floor", "e1/rock", "gothic/arch", "rock"})
	leveltest.Same(t, "faults", len(faults), 3)
	leveltest.WantError(t, errors.Join(faults...), "gone.wad: "+syscall.ENOENT.Error(), "nowhere: "+syscall.ENOENT.Error(),
		"grey.wad: its textures are shown in grey")
}

func TestATextureOfAWADIsDecodedOnceForAllGoroutines(t *testing.T) {
	_, libraries := game(t)
	l := New()
	var (
		group  sync.WaitGroup
		images [8]*asset.Image
	)
	for i := range images {
		group.Go(func() {
			p, _ := l.Material("*lava", libraries)
			images[i], _ = l.Image(p)
		})
	}
	group.Wait()
	for _, m := range images {
		if m == nil || m != images[0] || m.RGBA.NRGBAAt(1, 1) != (document.Color{R: 9, G: 8, B: 7, A: 255}) {
			t.Fatalf("got %v", images)
		}
	}
}

func TestForgettingAFileListsItsLibraryAgain(t *testing.T) {
	dir, libraries := game(t)
	l := New()
	found := func(name string) bool {
		_, err := l.Material(name, libraries)
		return err == nil
	}
	leveltest.Same(t, "before", []bool{found("fresh"), found("moss")}, []bool{false, false})
	l.Forget(document.PathOf(leveltest.WriteFile(t, dir.File(), "art/fresh.png", encoded(t, 1, png.Encode))))
	l.Forget(document.PathOf(leveltest.WriteFile(t, dir.File(), "mod/more.wad", wad2("moss"))))
	leveltest.Same(t, "after", []bool{found("fresh"), found("moss")}, []bool{true, true})
}

func TestBuiltInMaterialsAreALibraryToo(t *testing.T) {
	list, faults := New().Materials([]document.Path{starter.Materials()[0].Dir()})
	var paths []document.Path
	for _, m := range list {
		paths = append(paths, m.Path)
	}
	leveltest.Same(t, "paths", paths, starter.Materials())
	leveltest.Same(t, "faults", len(faults), 0)
}

func TestAFolderWithAnotherWADMakesUpForAMissingOne(t *testing.T) {
	file := corpus.Path(t, "quake/librequake/lqdm2.map")
	level, _, err := quake.Read(file)
	if err != nil {
		t.Fatal(err)
	}
	libraries := slices.Concat(level.Settings().Libraries, []document.Path{document.PathOf(file).Dir()})
	l, shown := New(), map[*asset.Image]bool{}
	for o := range level.Walk(document.ID{}) {
		if b, ok := o.(*document.Brush); ok {
			for _, f := range b.Solid.Faces() {
				name, _ := f.Material.Named()
				p, _ := l.Material(name, libraries)
				m, err := l.Image(p)
				shown[m] = true
				if err != nil {
					t.Fatalf("%s: %v", name, err)
				}
			}
		}
	}
	if len(shown) < 2 {
		t.Errorf("%d images", len(shown))
	}
}
