package thumbnail_test

import (
	"image"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/content/starter"
	"fio-editor/internal/project/contents"
	"fio-editor/internal/project/thumbnail"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/projecttest"
	"fio-editor/io/assets"
	"fio-editor/io/levelfile"
)

var size = image.Pt(96, 60)

func colors(m image.Image) int {
	seen := map[any]bool{}
	for i := range size.X * size.Y {
		seen[m.At(i%size.X, i/size.X)] = true
	}
	return len(seen)
}

func TestAProjectIsListedByKindAndItsFilesAreDrawn(t *testing.T) {
	dir, formats := projecttest.New(t), levelfile.Formats()
	reader := contents.NewReader(dir, formats)
	var names, drawn []string
	for _, f := range contents.Scan(dir, formats).Files {
		names = append(names, f.Path.Base())
		m, err := thumbnail.File(reader, f, assets.New(), size)
		leveltest.Same(t, "error", err, nil)
		if m != nil && colors(m) > 8 {
			drawn = append(drawn, f.Path.Base())
		}
	}
	leveltest.Same(t, "files", names, []string{
		"land.fioworld", "hall.fio", "yard.fio", "cave.fio", "beach.tmx", "pile.fioprefab", "shell.tx", "rock.fiotiles", "shore.tsx",
		"rules.txt", "project.fioproj",
	})
	leveltest.Same(t, "those with art", drawn, []string{"land.fioworld", "hall.fio", "rock.fiotiles"})
}

func TestEveryTemplateFillsItsPicture(t *testing.T) {
	for _, template := range starter.Templates() {
		level, err := template.New()
		leveltest.Same(t, "error", err, nil)
		if m := thumbnail.Level(level, level, assets.New(), size); colors(m) < 5 || m.RGBAAt(size.X/2, size.Y/2).A == 0 {
			t.Errorf("%s has %d colours, and %v in the middle", template.Name, colors(m), m.At(size.X/2, size.Y/2))
		}
	}
}

func TestALayerOfTinyCellsShowsTheirColours(t *testing.T) {
	settings := document.NewSettings(document.NewID())
	b, _ := document.NewBuilder(settings)
	values := document.NewLayer(document.NewID(), document.ValueLayer, "values", settings)
	values.Values = []document.NamedValue{{Value: 1, Color: document.Color{R: 255, A: 255}}}
	leveltest.Same(t, "error", b.Add(values), nil)
	for i := range 400 * 400 {
		b.SetCell(values.ID, image.Pt(i%400, i/400), document.ValueCell(1))
	}
	m := thumbnail.Level(b.Level(), b.Level(), assets.New(), size)
	leveltest.Same(t, "red at the middle and the side", []uint8{m.RGBAAt(48, 30).R, m.RGBAAt(2, 30).R}, []uint8{255, 0})
}
