package wad_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/corpus"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/quake"
	"fio-editor/io/wad"
)

type entry struct {
	name string
	kind byte
	data []byte
}

func words(values ...int) (out []byte) {
	for _, v := range values {
		out = binary.LittleEndian.AppendUint32(out, uint32(v))
	}
	return out
}

func archive(magic string, entries ...entry) []byte {
	var lumps, list []byte
	for _, e := range entries {
		list = slices.Concat(list, words(12+len(lumps), len(e.data), len(e.data), int(e.kind)), []byte(e.name),
			make([]byte, 16-len(e.name)))
		lumps = append(lumps, e.data...)
	}
	return slices.Concat([]byte(magic), words(len(entries), 12+len(lumps)), lumps, list)
}

// texture is 16×8, of index 7 but for 255 at 1,1.
func texture() []byte {
	pixels := bytes.Repeat([]byte{7}, 128+32+8+2)
	pixels[17] = 255
	return slices.Concat(make([]byte, 16), words(16, 8, 40, 168, 200, 208), pixels)
}

// colors gives index i the colour i, green, 0.
func colors(green byte) (out []byte) {
	for i := range 256 {
		out = append(out, byte(i), green, 0)
	}
	return out
}

func wad3() []byte {
	return archive("WAD3", entry{"{Fence", 0x43, slices.Concat(texture(), []byte{0, 1}, colors(3))})
}

func open(t *testing.T, data []byte) *wad.Archive {
	t.Helper()
	a, err := wad.Open(data, "a.wad")
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestTextureTakesTheNearestPalette(t *testing.T) {
	dir := t.TempDir()
	leveltest.WriteFile(t, dir, "GFX/palette.lmp", string(colors(1)))
	found := wad.FindPalette(filepath.Join(dir, "wads", "a.wad"))
	fence := entry{"{Fence", 0x44, texture()}
	for name, c := range map[string]struct {
		data     []byte
		given    color.Palette
		want     color.NRGBA
		warnings int
	}{
		"none":          {archive("WAD2", fence), nil, color.NRGBA{7, 7, 7, 255}, 1},
		"given":         {archive("WAD2", fence), found, color.NRGBA{7, 1, 0, 255}, 0},
		"the archive's": {archive("WAD2", fence, entry{"PALETTE", 0x40, colors(2)}), found, color.NRGBA{7, 2, 0, 255}, 0},
		"its own":       {wad3(), found, color.NRGBA{7, 3, 0, 255}, 0},
	} {
		a := open(t, c.data)
		img, warnings, err := a.Image("{fENCE", c.given)
		if err != nil {
			t.Fatal(err)
		}
		size, _ := a.Size("{FENCE")
		leveltest.Same(t, name, []any{a.Names(), size, img.At(0, 0), img.At(1, 1), len(warnings)},
			[]any{[]string{"{Fence"}, image.Pt(16, 8), c.want, color.NRGBA{}, c.warnings})
	}
	img, _, _ := open(t, archive("WAD2", entry{"wall", 0x44, texture()})).Image("wall", found)
	leveltest.Same[color.Color](t, "index 255 without {", img.At(1, 1), color.NRGBA{255, 1, 0, 255})
}

func TestBadArchiveIsRefusedWithTheCause(t *testing.T) {
	sized := func(w, h int) []byte {
		return archive("WAD2", entry{"x", 0x44, slices.Concat(make([]byte, 16), words(w, h), texture()[24:])})
	}
	for want, data := range map[string][]byte{
		"not a WAD2 or WAD3":         []byte("IWAD\x00\x00\x00\x00\x00\x00\x00\x00"),
		"entries reaches past":       slices.Concat([]byte("WAD2"), words(1<<30, 12)),
		"not in this archive":        archive("WAD2"),
		"it is cut short":            archive("WAD2", entry{"x", 0x44, make([]byte, 8)}),
		"not between 1 and 8192":     sized(1<<30, 1<<30),
		"does not hold the pixels":   sized(4096, 4096),
		"palette is missing or cut ": archive("WAD3", entry{"x", 0x43, texture()}),
	} {
		a, err := wad.Open(data, "a.wad")
		if err == nil {
			_, _, err = a.Image("x", nil)
		}
		leveltest.WantError(t, err, "a.wad: ", want)
	}
}

func TestCorpusArchiveHasEveryTextureOfItsMap(t *testing.T) {
	file := corpus.Path(t, "quake/librequake/lq_dev_legacy.wad")
	a, palette := open(t, []byte(leveltest.ReadFile(t, file))), wad.FindPalette(file)
	level, _, err := quake.Read(corpus.Path(t, "quake/librequake/lqdm2.map"))
	if err != nil {
		t.Fatal(err)
	}
	names := map[string]bool{}
	for o := range level.Walk(document.ID{}) {
		if b, ok := o.(*document.Brush); ok {
			for _, f := range b.Solid.Faces() {
				name, _ := f.Material.Named()
				names[name] = true
			}
		}
	}
	for name := range names {
		if _, warnings, err := a.Image(name, palette); err != nil || len(warnings) > 0 {
			t.Errorf("%s: %v %v", name, err, warnings)
		}
	}
	img, _, err := a.Image("floor_blue_c", palette)
	if err != nil || !names["floor_blue_c"] {
		t.Fatalf("the map's blue floor is missing: %v", err)
	}
	if r, g, b, _ := img.At(9, 9).RGBA(); b <= max(r, g) {
		t.Errorf("the blue floor is %v", img.At(9, 9))
	}
}

func FuzzOpen(f *testing.F) {
	f.Add(wad3())
	f.Add(archive("WAD2", entry{"wall", 0x44, texture()}, entry{"PALETTE", 0x40, colors(2)}))
	f.Fuzz(func(t *testing.T, data []byte) {
		a, err := wad.Open(data, "a.wad")
		if err != nil {
			return
		}
		for _, name := range a.Names() {
			img, _, err := a.Image(name, nil)
			if size, _ := a.Size(name); err == nil && (img.Rect.Size() != size || len(img.Pix) > len(data) || len(img.Palette) != 256) {
				t.Errorf("%q decodes to %v, and its size is %v", name, img.Rect, size)
			} else if err != nil && !strings.HasPrefix(err.Error(), "a.wad: ") {
				t.Errorf("the error %q does not name the file", err)
			}
		}
	})
}
