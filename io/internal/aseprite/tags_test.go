package aseprite

import (
	"image/png"
	"slices"
	"testing"

	"fio-editor/internal/base/asset"
	"fio-editor/internal/testkit/leveltest"
)

func tag(name string, from, to int, direction byte) []byte {
	return slices.Concat(words(from, to), []byte{direction}, make([]byte, 12), words(len(name)), []byte(name))
}

func timedFrame(millis int, chunks ...[]byte) []byte {
	return sized(words(frameMagic, len(chunks), millis, 0, 0, 0), slices.Concat(chunks...))
}

func tagged() []byte {
	tags := sized(words(tagsChunk, 3), make([]byte, 8), tag("Idle", 0, 0, 0), tag("run", 1, 3, pingPong), tag("die", 2, 9, reverse))
	return file(1, rgba, 0, timedFrame(100, tags), timedFrame(40), timedFrame(50), timedFrame(60))
}

func TestTagsGiveTheirFramesInTheirDirectionsAlsoFromAPNG(t *testing.T) {
	picture, animation, err := DecodeAnimated(tagged())
	if err != nil {
		t.Fatal(err)
	}
	converted, err := asset.EncodePNG(picture, animation, png.DefaultCompression)
	if err != nil {
		t.Fatal(err)
	}
	m := asset.NewImage(picture)
	m.Animation, err = asset.AnimationOfPNG(converted, 4)
	if err != nil {
		t.Fatal(err)
	}
	leveltest.Same(t, "the frames' lengths", m.Animation.Millis, []int{100, 40, 50, 60})
	for name, want := range map[string][]int{"idle": {0}, "walk": {1, 2, 3, 2}, "death": {3, 2}} {
		found, _ := m.Tag(name)
		leveltest.Same(t, name, found.Frames(), want)
	}
}

func FuzzAnimations(f *testing.F) {
	picture, animation, _ := DecodeAnimated(tagged())
	converted, _ := asset.EncodePNG(picture, animation, png.DefaultCompression)
	f.Add(tagged())
	f.Add(converted)
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, a, err := DecodeAnimated(data); err == nil && a != nil && !a.Fits(m.Bounds().Dx()) {
			t.Fatalf("a sprite gives %+v", a)
		}
		if a, _ := asset.AnimationOfPNG(data, 4); a != nil && !a.Fits(4) {
			t.Fatalf("a PNG gives %+v", a)
		}
	})
}
