package uvedit

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/uv"
	"fio-editor/themes"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// stripsDialog edits a copy of the strips of one material.
type stripsDialog struct {
	env      *app.Env
	doc      *workspace.Doc
	material document.Path
	strips   []document.TrimStrip
	vertical bool
	sheet    *sheetView
	rows     *kit.Form
}

// editStrips opens the dialog. The error says why the material has no picture to mark them on.
func editStrips(e *app.Env, material document.Path) error {
	picture, err := e.Work.MaterialImage(e.Doc(), material)
	if err != nil {
		return fmt.Errorf("strips are marked on the material's picture, and there is none: %w", err)
	}
	k := e.Kit
	d := &stripsDialog{env: e, doc: e.Doc(), material: material, strips: stripsOf(e.Doc(), material), rows: k.Form()}
	d.vertical = len(d.strips) > 0 && d.strips[0].Vertical
	d.sheet = newSheetView(d, picture.RGBA)
	direction := kit.Among(kit.Bind(&d.vertical, d.turn), false, true)
	top := kit.Row(4,
		kit.Grow(k.Choice(direction, "Strips run across", "Strips run down")),
		k.Button(kit.ButtonSpec{Icon: themes.IconAdd, Text: "Add", Look: kit.Raised, Tip: "Add a strip after the last", Run: d.addNext}),
	)
	const howTo = "Drag over the picture to mark a strip, and drag its edges to adjust it."
	hint := kit.Note(func() string { return howTo }, kit.Style{Color: kit.Muted})
	side := kit.Column(6, top, kit.Sized(0, 2*kit.RowHeight, hint), kit.Grow(d.rows.Scrolling()))
	d.rebuild()
	k.Dialog(kit.DialogSpec{
		Title: "Strips of " + workspace.MaterialName(material), Size: fyne.NewSize(780, 520),
		Body: kit.Row(10, kit.Grow(d.sheet), kit.Sized(330, 0, side)),
		Answers: []kit.Answer{
			kit.Cancel(), {Title: "Save in the Project", Run: d.saveInProject}, {Title: "Keep in This Level", Run: d.keep},
		},
	})
	return nil
}

// extent returns the texels of the picture across the strips.
func (d *stripsDialog) extent() int {
	if d.vertical {
		return d.sheet.picture.Rect.Dx()
	}
	return d.sheet.picture.Rect.Dy()
}

func (d *stripsDialog) turn() {
	for i := range d.strips {
		d.strips[i].Vertical = d.vertical
	}
	d.rebuild()
}

// add appends a strip with a name that is free, and returns its index.
func (d *stripsDialog) add(start, size int) int {
	strip := document.TrimStrip{Material: d.material, Start: start, Size: size, Vertical: d.vertical}
	taken := func(t document.TrimStrip) bool { return t.Name == strip.Name }
	for n := len(d.strips) + 1; strip.Name == "" || slices.ContainsFunc(d.strips, taken); n++ {
		strip.Name = fmt.Sprint("Strip ", n)
	}
	d.strips = append(d.strips, strip)
	d.rebuild()
	return len(d.strips) - 1
}

func (d *stripsDialog) addNext() {
	d.env.Kit.Commit()
	start, size := 0, max(d.extent()/4, 1)
	if n := len(d.strips); n > 0 {
		start, size = (d.strips[n-1].Start+d.strips[n-1].Size)%d.extent(), d.strips[n-1].Size
	}
	d.editName(d.add(start, min(size, d.extent()-start)))
}

func (d *stripsDialog) editName(i int) { kit.EditFirst(d.rows.Object.Objects[i]) }

func (d *stripsDialog) rebuild() {
	k, extent := d.env.Kit, float64(d.extent())
	d.rows.Clear()
	for i := range d.strips {
		strip := &d.strips[i]
		start := k.Number(kit.Float(kit.Bind(&strip.Start, d.sheet.Refresh)), kit.Range{Max: extent - 1, Whole: true})
		size := k.Number(kit.Float(kit.Bind(&strip.Size, d.sheet.Refresh)), kit.Range{Min: 1, Max: extent, Whole: true})
		start.Prefix, size.Prefix = "From", "Size"
		remove := k.Button(kit.ButtonSpec{Icon: themes.IconDelete, Tip: "Remove this strip", Run: func() {
			k.Commit()
			d.strips = slices.Delete(d.strips, i, i+1)
			d.rebuild()
		}})
		name := k.Field(kit.Bind(&strip.Name, d.sheet.Refresh))
		name.OnKey, start.OnKey, size.OnKey = d.keepOpen, d.keepOpen, d.keepOpen
		d.rows.Add(kit.Row(3, kit.Grow(name), kit.Sized(78, 0, start), kit.Sized(72, 0, size), remove))
	}
	d.rows.Rescroll(false)
	d.sheet.Refresh()
}

// keepOpen has Enter end only the field, since more strips usually follow.
func (d *stripsDialog) keepOpen(e *fyne.KeyEvent) bool {
	enter := e.Name == fyne.KeyReturn || e.Name == fyne.KeyEnter
	if enter {
		d.env.Kit.Commit()
	}
	return enter
}

func (d *stripsDialog) keep() error { return command.SetStrips(d.doc.Session, d.material, d.strips) }

// saveInProject writes the project's file, and drops the level's own strips, which would hide the project's.
func (d *stripsDialog) saveInProject() error {
	w := d.env.Work
	if err := uv.CheckStrips(d.strips); err != nil {
		return err
	}
	classes, err := w.Projects.ClassesOf(d.doc)
	if err != nil {
		return err
	}
	project := classes.Project()
	project.Trims = uv.WithStrips(project.Trims, d.material, d.strips)
	save := func() error {
		if err := w.Projects.Save(project); err != nil {
			return err
		}
		w.Touch(workspace.Tabs)
		if len(uv.StripsOf(d.material, d.doc.Level().Settings().Trims)) == 0 {
			return nil
		}
		return command.SetStrips(d.doc.Session, d.material, nil)
	}
	changed := w.Overwrites(project.File)
	if len(changed) == 0 {
		return save()
	}
	d.env.Kit.Later(func() { d.env.Kit.UnlessOverwriting(changed, func() { w.Log.Report(save()) }) })
	return nil
}
