package input_test

import (
	"image"
	"testing"

	"fio-editor/document"
	"fio-editor/io/internal/input"
)

func TestASpriteIsAsWideAsAllItsFrames(t *testing.T) {
	size, ok := input.ImageSize(document.PathOf("../aseprite/testdata/palettes.aseprite"))
	if !ok || size != image.Pt(32, 16) {
		t.Errorf("got %v, %v", size, ok)
	}
}
