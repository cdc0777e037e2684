package batch

import (
	"testing"

	"fio-editor/document"
	"fio-editor/viewport/overlay"
)

func TestAPaleOutlineIsDarkenedOnlyOnAPaleGround(t *testing.T) {
	mint, navy := document.Color{R: 120, G: 230, B: 210, A: 255}, document.Color{B: 128, A: 255}
	if got := legible(mint, overlay.Light().Background); got.G > 128 || got.G <= got.B || got.B <= got.R || got.A != 255 {
		t.Errorf("mint on a light ground is %v", got)
	}
	if legible(mint, overlay.Dark().Background) != mint || legible(navy, overlay.Light().Background) != navy {
		t.Error("a colour that could be seen has changed")
	}
}
