package pack_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/export/pack"
	"fio-editor/internal/game/unpack"
	"fio-editor/internal/testkit/leveltest"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func binaryOf(values ...any) string {
	var data []byte
	for _, v := range values {
		data = must(binary.Append(data, binary.LittleEndian, v))
	}
	return string(data)
}

func pngOf(width, height int) string {
	m := image.NewPaletted(image.Rect(0, 0, width, height), color.Palette{color.NRGBA{R: 90, G: 160, B: 70, A: 255}, color.White})
	m.Pix[0] = 1
	var data bytes.Buffer
	_ = png.Encode(&data, m) // a buffer takes all
	return data.String()
}

// wadOf returns a WAD2 with a palette and a texture of 16×16 for each name.
func wadOf(names ...string) string {
	padded := func(name string) (b [16]byte) { copy(b[:], name); return b }
	body, directory := strings.Repeat("\x80\x60\x40", 256), binaryOf([]uint32{12, 768, 768, 0x40}, padded("palette"))
	for _, name := range names {
		texture := binaryOf(padded(name), []uint32{16, 16, 40, 0, 0, 0}, make([]byte, 256))
		directory += binaryOf([]uint32{uint32(12 + len(body)), uint32(len(texture)), uint32(len(texture)), 0x44}, padded(name))
		body += texture
	}
	return "WAD2" + binaryOf([]uint32{uint32(len(names) + 1), uint32(12 + len(body))}) + body + directory
}

// mill makes a project that has one of every kind of asset, and returns its folder.
// The files that it names under unused/ are not there.
func mill(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/mill")); err != nil {
		t.Fatal(err)
	}
	tga := binaryOf([]uint16{0, 2, 0, 0, 0, 0, 1, 1}, []byte{24, 0, 10, 20, 30})
	for name, content := range map[string]string{
		"art/ground.png": pngOf(64, 16), "art/hero.png": pngOf(16, 16), "art/Chest.PNG": pngOf(16, 12), "art/rat.tga": tga,
		"art/cloth.tga":         tga,
		"walls/wood/planks.png": pngOf(32, 32), "walls/wood/beams.png": pngOf(32, 32), "cellar.wad": wadOf("slab", "*pool", "moss"),
		"models/wheel data.bin": binaryOf([]float32{0, 0, 0, 1, 0, 0, 0, 1, 0}),
		"sound/bell.wav": "RIFF" + binaryOf(uint32(38)) + "WAVEfmt " + binaryOf([]uint32{
			16, 1<<16 | 1, 8000, 8000, 8<<16 | 1,
		}) + "data" + binaryOf(uint32(2), []byte{0, 255}),
	} {
		leveltest.WriteFile(t, dir, name, content)
	}
	return dir
}

func yardOf(dir string) document.Path {
	return document.PathOf(filepath.Join(dir, "levels", "yard.fio"))
}

// export writes a package away from its source, and opens it.
func export(t testing.TB, p *pack.Package) *unpack.Game {
	t.Helper()
	file := filepath.Join(t.TempDir(), "game.fiogame")
	if err := atomicfile.Write(file, p.Write); err != nil {
		t.Fatal(err)
	}
	game := must(unpack.Open(file))
	t.Cleanup(func() { _ = game.Close() })
	return game
}

func build(t testing.TB, file document.Path) *pack.Package {
	t.Helper()
	p, err := pack.Build(file, pack.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func bytesOf(p *pack.Package) []byte {
	var data bytes.Buffer
	must(0, p.Write(&data))
	return data.Bytes()
}
