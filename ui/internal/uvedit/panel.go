// Package uvedit is the UV editor: a panel in which the material of the selected faces is dragged,
// scaled, turned and sheared, and the dialog that names the strips of a trim sheet.
package uvedit

import (
	"fmt"
	"math"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/uv"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/inspector"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

const panelID = "uv"

// Descriptor describes the UV editor.
var Descriptor = app.Panel{
	ID: panelID, Title: "UV", Side: app.UpperRight, Enlarges: true, New: newPanel,
	Serves: func(d *workspace.Doc) bool { return !d.Flat() },
}

// Commands adds the UV editor and its commands to the Brushes menu.
func Commands(e *app.Env) {
	const needsFaces = "Select faces: Shift-click one, and Ctrl+Shift-click the others"
	faces := func() int { return len(e.Doc().Selection.Faces()) }
	e.Actions.Add("Brushes", func() bool { return e.Work.HasDoc() && e.In3D() },
		action.Action{
			ID: "uv.edit", Title: "UV Editor", Keys: action.Keys("Shift+L"), Checked: func() bool { return e.Panels.Shown(panelID) },
			Run: action.NoError(func() {
				if !e.Panels.Shown(panelID) {
					e.Panels.Show(panelID)
				} else {
					e.Panels.Show(inspector.Descriptor.ID)
				}
			}),
		},
		action.Action{
			ID: "uv.select-adjoining", Title: "Select Adjoining Faces", Icon: themes.IconWand, Keys: action.Keys("Ctrl+Shift+U"),
			Enabled: func() bool { return faces() > 0 }, Needs: needsFaces,
			Run: func() error { return command.SelectAdjoiningFaces(e.Doc().Session) },
		},
	).Needs(app.Needs3D)
}

// panel shows the selected faces on a canvas, above the strips of their material.
type panel struct {
	app.Content

	env     *app.Env
	subject *subject
	canvas  *faceCanvas
	strips  *kit.List
	// labels are the widgets that only need a refresh.
	labels []fyne.CanvasObject
}

func newPanel(e *app.Env) app.View {
	k := e.Kit
	p := &panel{env: e, subject: &subject{work: e.Work}}
	p.canvas = newFaceCanvas(k, p.subject, p.update)
	p.strips = k.List(func() int { return len(p.subject.scene.Guides.Strips) }, p.stripLine)
	p.strips.OnClick = func(c kit.Click) { p.fit(p.subject.scene.Guides.Strips[c.Index]) }
	bar, numbers, heading := p.toolbar(), p.label(p.numbers), p.stripsHeading()
	body := kit.Painted(kit.Fixed(0, 0), func(pen *kit.Pen, r kit.Rect) {
		pen.Child(r.CutTop(kit.RowHeight+6), bar)
		if n := len(p.subject.scene.Guides.Strips); n > 0 {
			rows := min(n, max(int(r.H/4/kit.RowHeight), 2))
			pen.Child(r.CutBottom(float32(rows)*kit.RowHeight), p.strips.Object())
		}
		if p.subject.shown() {
			pen.Child(r.CutBottom(kit.RowHeight+4), heading)
			pen.Child(r.CutBottom(kit.RowHeight-2).Inset(6, 0), numbers)
		}
		pen.Child(r, p.canvas)
	})
	p.labels = append(p.labels, body)
	p.Object, p.OnShow = kit.Column(0, kit.Grow(body)), p.update
	e.Work.Listen(session.Objects|session.Selected|session.Resources|workspace.Tabs|workspace.Art, func(session.Aspect) { p.update() })
	return p
}

func (p *panel) label(text func() string) fyne.CanvasObject {
	label := kit.NewLabel(text, kit.Style{Color: kit.Muted, Size: 11})
	p.labels = append(p.labels, label)
	return label
}

func (p *panel) button(spec kit.ButtonSpec) fyne.CanvasObject {
	b := p.env.Kit.Button(spec)
	p.labels = append(p.labels, b)
	return b
}

func (p *panel) toolbar() fyne.CanvasObject {
	s := p.subject
	several := func() bool { return s.shown() && len(s.faces) > 1 }
	needsSeveral := func() string { return "Select two or more faces" }
	return kit.Pad(4, 3, kit.Row(2,
		p.button(kit.ButtonSpec{
			Icon: themes.IconWand, Tip: "Select the adjoining faces too, flat or round a bend ({uv.select-adjoining})",
			Enabled: func() bool { return p.env.Work.HasDoc() && len(p.env.Doc().Selection.Faces()) > 0 },
			Run:     func() { p.env.Actions.Run("uv.select-adjoining") },
		}),
		p.button(kit.ButtonSpec{
			Text: "Wrap", Look: kit.Raised, Tip: "Let the material of the outlined face run on over the others, without a seam",
			Enabled: several, Needs: needsSeveral,
			Run: func() {
				p.env.Work.Log.Report(command.WrapMaterial(p.env.Doc().Session, s.faces, s.scene.Lead, s.straight))
			},
		}),
		p.button(kit.ButtonSpec{
			Text: "Straighten", Tip: "Show an arch or a mitred frame as one straight band, so that Wrap and drags follow its bends",
			Enabled: s.shown, On: func() bool { return s.shown() && s.straight },
			Run: func() { p.straighten(!s.straight) },
		}),
		kit.Spacer(),
		p.button(kit.ButtonSpec{Icon: themes.IconFrame, Tip: "Show all the faces", Enabled: s.shown, Run: p.canvas.frame}),
	))
}

func (p *panel) stripsHeading() fyne.CanvasObject {
	title := p.label(func() string {
		if len(p.subject.scene.Guides.Strips) == 0 {
			return "Not a trim sheet"
		}
		return "Click a strip to fit it"
	})
	edit := p.button(kit.ButtonSpec{
		Text: "Strips…", Icon: themes.IconEdit, Tip: "Name the strips of this material, to fit faces to them",
		Run: func() { p.env.Work.Log.Report(editStrips(p.env, p.subject.lead().Material)) },
	})
	return kit.On(kit.Bar, kit.Pad(6, 2, kit.Row(2, kit.Grow(title), edit)))
}

func (p *panel) update() {
	if !p.Object.Visible() || !p.env.Panels.Shown(panelID) {
		return
	}
	if p.subject.update() {
		p.canvas.frame()
	}
	p.canvas.redraw()
	p.strips.Update()
	for _, label := range p.labels {
		label.Refresh()
	}
}

func (p *panel) straighten(straight bool) {
	if straight != p.subject.straight {
		p.subject.setStraight(straight)
		p.canvas.frame()
	}
	p.update()
}

func (p *panel) fit(strip document.TrimStrip) {
	s := p.subject
	strip.Material = s.lead().Material // as this level spells it
	err := command.FitToStrip(p.env.Doc().Session, s.faces, strip, s.scene.Guides.Size)
	p.env.Work.Log.Report(err)
	if err == nil {
		p.straighten(true)
	}
}

// numbers gives the mapping of the leading face, since the inspector is out of sight.
func (p *panel) numbers() string {
	if !p.subject.shown() {
		return ""
	}
	short := func(v, steps float64) string { return kit.FormatNumber(math.Round(v*steps)/steps + 0) }
	m := p.subject.lead().Mapping
	return fmt.Sprintf("Offset %s, %s   Scale %s, %s   %s°",
		short(m.Offset[0], 10), short(m.Offset[1], 10), short(m.Scale[0], 1000), short(m.Scale[1], 1000), short(m.Rotation, 10))
}

func (p *panel) stripLine(i int) kit.Line {
	scene := p.subject.scene
	strip, lead := scene.Guides.Strips[i], p.subject.lead()
	low, high := uv.Bounds(lead.Outline)
	axis, period := uv.AcrossAxis(strip), scene.Guides.Size[uv.AcrossAxis(strip)]
	within := lead.Texels().At(low.Add(high).Mul(0.5))[axis] - float64(strip.Start)
	picture := p.subject.picture(lead.Material)
	return kit.Line{
		Tip:      fmt.Sprintf("Lay %s along the faces. It is %d texels wide", strip.Name, strip.Size),
		Selected: within-math.Floor(within/period)*period < float64(strip.Size),
		Draw: func(pen *kit.Pen, r kit.Rect) {
			pen.Picture(r.CutLeft(64).Inset(0, 3), p.subject.sample(picture, strip))
			r.CutLeft(6)
			pen.Text(r, strip.Name, kit.Style{})
		},
	}
}
