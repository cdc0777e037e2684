package map2d_test

import (
	"image"
	"path/filepath"
	"testing"

	"github.com/tidwall/gjson"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/preset"
	"fio-editor/internal/export/formats"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/internal/testkit/leveltest"
)

func TestTheJSONOfLayersMeasuresAllFromTheCornerOfThePictures(t *testing.T) {
	s := drawtest.New(t)
	drawtest.Change(s, s.Level.Settings(), func(s *document.Settings) { s.Bounds = image.Rect(-1, -2, 2, 1) })
	walls := s.Layer(document.ValueLayer, func(l *document.Layer) {
		l.Name, l.Values = "Walls", []document.NamedValue{{Value: 4, Name: "Rock"}}
	})
	s.Fill(walls, walls.Bounds, document.ValueCell(4))
	s.Paint(walls, 0, -1, 0)
	things := s.Layer(document.ObjectLayer, func(l *document.Layer) { l.Name, l.Hidden = "../Things", true })
	s.Sprite(things.ID, "red", document.Vec3{8, 8, 0}, func(e *document.Entity) {
		e.Name = awkward
		e.Fields = document.Fields{{Name: "to", Value: document.Value{Kind: document.PointValue, Vector: document.Vec3{8, -4, 0}}}}
	})
	job := format.Job{Level: s.Level, Assets: s, File: filepath.Join(t.TempDir(), "a.json"), Options: preset.Options{Collision: true}}
	_, err := tryExport(job)
	leveltest.WantError(t, err, "cannot be drawn here", "fio-editor convert")

	job.Draw = func(level *document.Level, frame image.Rectangle) (*image.RGBA, []string, error) {
		if level.Layer(things.ID).Hidden || !level.Layer(walls.ID).Hidden {
			t.Error("the layer is not drawn alone")
		}
		return image.NewRGBA(image.Rectangle{Max: frame.Size()}), nil, nil
	}
	if _, err := tryExport(job); err != nil {
		t.Fatal(err)
	}
	if f, err := format.ForReading(formats.Builtin().Readable(), job.File, "level"); err == nil {
		t.Errorf("a project would take the file for a level in the format %s", f.Name)
	}
	text := leveltest.ReadFile(t, job.File)
	for path, want := range map[string]string{
		"[format,version,width,height,origin]": `["layer-pictures",1,48,48,[16,32]]`,
		"stack.0.values":                       `{"column":-1,"row":-2,"columns":3,"rows":3,"names":{"4":"Rock"},"data":[4,4,4,4,-1,4,4,4,4]}`,
		"stack.0.grid":                         `{"cell":[16,16],"first":[16,32],"column_step":[16,0],"row_step":[0,16]}`,
		"stack.1.[image,hidden]":               `["a.json.art/Things.png",true]`,
		"stack.1.entities.0.[x,y,fields]":      `[24,24,{"to":[8,4]}]`,
		"collision": `[{"kind":"solid","points":[[0,0],[48,0],[48,48],[0,48]],` +
			`"holes":[[[16,16],[16,32],[32,32],[32,16]]]}]`,
	} {
		leveltest.Same(t, path, gjson.Get(text, path+"|@ugly").Raw, want)
	}
	leveltest.Same(t, "the name", gjson.Get(text, "stack.1.entities.0.name").Str, awkward)
	leveltest.Same(t, "the picture", readImage(t, job.File+".art/Things.png").Rect.Size(), image.Pt(48, 48))
}
