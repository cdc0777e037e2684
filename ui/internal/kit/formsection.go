package kit

import (
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/themes"
)

// Section is the rows of a form from one heading to the next.
type Section struct {
	// Detail, if set, gives a muted text after the title, such as a count.
	Detail func() string

	form       *Form
	key, title string
	buttons    []ButtonSpec
	heading    fyne.CanvasObject
	rows       []fyne.CanvasObject
}

// Heading appends a title, with small buttons at its right. In a form with [Form.Folded] it starts a section.
func (f *Form) Heading(title string, buttons ...ButtonSpec) {
	if f.Folded != nil {
		f.Section(title, title, buttons...)
		return
	}
	row := Row(0, Grow(Text(title, Style{Bold: true})))
	for _, b := range buttons {
		row.Add(f.Kit.Button(b))
	}
	if len(f.Object.Objects) > 0 {
		f.Add(Painted(Fixed(0, 5), func(p *Pen, r Rect) { p.Fill(r.CutBottom(1), Rule) }))
	}
	f.Add(row)
}

// Section appends a heading that folds the rows after it away, in a form with [Form.Folded].
// Sections with one key fold together, whatever their titles.
func (f *Form) Section(key, title string, buttons ...ButtonSpec) *Section {
	s := &Section{form: f, key: key, title: title, buttons: buttons}
	s.heading = s.newHeading(func() { s.setFolded(!s.folded()) })
	if len(f.sections) > 0 {
		f.Add(Painted(Fixed(0, 1), func(*Pen, Rect) {}))
	}
	f.Object.Objects = append(f.Object.Objects, s.heading)
	f.sections = append(f.sections, s)
	return s
}

// Pin keeps the heading at the bottom of a form that scrolls for as long as it would be below it. A click there leads to the section.
func (s *Section) Pin() {
	f := s.form
	f.pinned = s
	f.pin.Objects = []fyne.CanvasObject{On(Panel, Pad(formMarginX, 2, s.newHeading(func() {
		s.setFolded(false)
		f.scrollTo(s.heading)
	})))}
}

// EditLast scrolls to the last row of the section with a key, and gives it the keyboard.
func (f *Form) EditLast(key string) {
	for i, s := range f.sections {
		rows := s.rows
		if i+1 < len(f.sections) {
			rows = rows[:len(rows)-1] // the gap before the next heading
		}
		if s.key == key && len(rows) > 0 {
			f.scrollTo(rows[max(len(rows)-4, 0)])
			EditFirst(rows[len(rows)-1])
		}
	}
}

func (s *Section) folded() bool { return slices.Contains(*s.form.Folded, s.key) }

func (s *Section) setFolded(folded bool) {
	f := s.form
	if folded == s.folded() {
		return
	}
	*f.Folded = slices.DeleteFunc(*f.Folded, func(key string) bool { return key == s.key })
	if folded {
		*f.Folded = append(*f.Folded, s.key)
	}
	f.Update()
	f.Rescroll(false)
}

func (s *Section) newHeading(tapped func()) fyne.CanvasObject {
	title := &sectionTitle{Hover: Hover{Kit: s.form.Kit}, section: s, tapped: tapped}
	title.TipAt = func(fyne.Position) string {
		if (Style{Bold: true}).Width(s.title) > title.Size().Width-foldMarkWidth {
			return s.title
		}
		return ""
	}
	title.Init(title, Fixed(0, RowHeight), title.draw)
	row := Row(0, Grow(title))
	for _, b := range s.buttons {
		if run := b.Run; run != nil && b.Icon == themes.IconAdd {
			b.Run = func() {
				s.setFolded(false) // or what is added could not be seen
				run()
			}
		}
		row.Add(s.form.Kit.Button(b))
	}
	band := Painted(Fixed(0, 0), func(p *Pen, r Rect) { p.Fill(r.Inset(-formMarginX, 0), Bar) })
	return Sized(0, RowHeight, Free(func(r Rect) {
		r.Place(band)
		r.Place(row)
	}, band, row))
}

const foldMarkWidth = 15

type sectionTitle struct {
	Hover
	section *Section
	tapped  func()
}

func (t *sectionTitle) draw(p *Pen, r Rect) {
	mark, ink := themes.IconChevronDown, Muted
	if t.section.folded() {
		mark = themes.IconChevronRight
	}
	if t.Part() == 0 {
		ink = Foreground
	}
	r.X, r.W = r.X-3, r.W+3
	p.Icon(r.CutLeft(foldMarkWidth+1), mark, ink)
	r.CutLeft(2)
	bold := Style{Bold: true}
	p.Text(r.CutLeft(min(bold.Width(t.section.title)+8, r.W)), t.section.title, bold)
	if t.section.Detail != nil && r.W > 16 {
		p.Text(r, t.section.Detail(), Style{Color: Muted})
	}
}

// Tapped implements [fyne.Tappable].
func (t *sectionTitle) Tapped(*fyne.PointEvent) {
	t.Kit.Commit()
	t.tapped()
}
