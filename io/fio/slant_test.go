package fio_test

import (
	"image"
	"testing"

	"fio-editor/internal/testkit/leveltest"
)

func TestSkewAndFadeOfVersion2MeanWhatTheyDid(t *testing.T) {
	text := leveltest.ReadFile(t, "../../testdata/v2/slant.fio")
	level, _ := decode(t, text)
	leveltest.Same(t, "text", encode(t, level), text)
	things := level.Layers()[0]
	leveltest.Same(t, "the corner of a cell", things.Grid.AppendOutline(nil, image.Pt(1, 1))[0], [2]float64{40, 14})
	leveltest.Same(t, "fade", level.Entity(level.Children(things.ID)[0]).Fade, 0.25)
}
