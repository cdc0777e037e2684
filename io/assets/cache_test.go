package assets

import (
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
)

func TestATextureFollowsItsWADAndItsPaletteAndOnlyWhatDiffersIsNew(t *testing.T) {
	dir, libraries := game(t)
	l, lava := New(), dir.Resolve("base.wad#*lava")
	red := func() uint8 {
		m, err := l.Image(lava)
		if err != nil {
			t.Fatal(err)
		}
		return m.RGBA.NRGBAAt(0, 0).R
	}
	write := func(name, content string) []document.Path {
		return l.Refresh([]document.Path{document.PathOf(leveltest.WriteFile(t, dir.File(), name, content))})
	}
	l.Materials(libraries)
	leveltest.Same(t, "at first", red(), 9)
	leveltest.Same(t, "renewed by the palette", write("palette.lmp", "\x00\x00\x00\x05\x00\x00"+zeros(254*3)), []document.Path{lava})
	leveltest.Same(t, "renewed by half a file", write("Base.WAD", "WAD2"), nil)
	leveltest.Same(t, "meanwhile", red(), 5)
	leveltest.WantError(t, l.Stale(lava), "base.wad")
	leveltest.Same(t, "renewed by another texture", write("Base.WAD", wad2("*lava", "moss")), libraries[:1])
	leveltest.Same(t, "stale once mended", l.Stale(lava), nil)
}
