package tileset

import (
	"fmt"
	"image"
	"math"
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/autotile"
	"fio-editor/internal/editing/edit"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/tileedit/internal/parts"
)

// autotileEditor edits the autotile sets.
type autotileEditor struct {
	*editor
	index int                  // of the set
	shown document.AutotileSet // a copy of it; zero if the tileset has none
	// usable is shown with the flipped and turned tiles that the brush may use.
	usable document.AutotileSet
	// chosen is what is marked, from 1, and outside what surrounds it in a layout, or 0.
	chosen, outside uint8
	// placing is the layout that the next click marks.
	placing *autotile.Layout
	// ghost is what a click would mark.
	ghost        []document.AutotileMark
	markPictures map[markKey]*image.NRGBA
}

func kindNames() []string { return []string{"Corners", "Edges", "Corners and edges"} }

func (e *editor) autotilePage() *page {
	m := &autotileEditor{editor: e}
	list := e.Kit.List(func() int { return len(m.shown.Terrains) }, func(i int) kit.Line {
		missing, total := edit.MissingShapes(&m.usable, uint8(i+1))
		t := m.shown.Terrains[i]
		return kit.Line{
			Text: t.Name, Swatch: t.Color, Selected: i+1 == int(m.chosen),
			Detail: fmt.Sprintf("%d of %d shapes", total-len(missing), total),
		}
	})
	list.Empty = func() string { return "Add an autotile with +, then mark its tiles on the sheet." }
	list.OnClick = func(c kit.Click) {
		m.chosen = uint8(max(c.Index, 0) + 1)
		e.refresh()
	}
	form := e.form(func() string { return fmt.Sprint(len(e.set.Terrains) > 0, len(m.shown.Terrains)) }, func(f *kit.Form) {
		m.rows(f, list)
	})
	return &page{
		title: "Autotile", content: form.Scrolling(), unselected: true, hint: m.hint, press: m.press, hover: m.hover, decorate: m.decorate,
		show: func() {
			m.follow()
			form.Show()
			list.Update()
		},
		key: func(name fyne.KeyName) bool {
			if name != fyne.KeyEscape || m.placing == nil {
				return false
			}
			m.placing, m.ghost = nil, nil
			return true
		},
	}
}

func (m *autotileEditor) follow() {
	m.index = max(min(m.index, len(m.set.Terrains)-1), 0)
	m.shown = document.AutotileSet{}
	m.markPictures = map[markKey]*image.NRGBA{}
	if len(m.set.Terrains) > 0 {
		m.shown = m.set.Terrains[m.index]
	}
	m.usable = autotile.WithTransformed(m.shown, m.set.Transformations)
	count := uint8(min(len(m.shown.Terrains), math.MaxUint8))
	m.chosen = min(max(m.chosen, 1), count)
	if m.outside > count || m.outside == m.chosen {
		m.outside = 0
	}
}

func (m *autotileEditor) changeSet(step string, change func(*document.AutotileSet)) {
	m.change(step, func(set *document.Tileset) { edit.ChangeAutotileSet(set, m.index, change) })
}

// newAutotile returns an autotile for the end of a set, in a colour that few others of the tileset have.
func (m *autotileEditor) newAutotile() document.Autotile {
	n := 1
	for _, s := range m.set.Terrains {
		n += len(s.Terrains)
	}
	return document.Autotile{Name: fmt.Sprint("Autotile ", n), Color: edit.ValueColor(n), Weight: 1}
}

func (m *autotileEditor) newSet(kind document.AutotileSetKind) document.AutotileSet {
	return document.AutotileSet{Name: fmt.Sprint("Set ", len(m.set.Terrains)+1), Kind: kind, Terrains: []document.Autotile{m.newAutotile()}}
}

func (m *autotileEditor) addSet(step string, s document.AutotileSet) {
	m.index, m.chosen = len(m.set.Terrains), 1
	m.change(step, func(set *document.Tileset) { set.Terrains = append(slices.Clone(set.Terrains), s) })
}

func (m *autotileEditor) newSetItems() (items []kit.Item) {
	for kind, detail := range []string{"ground and water", "paths and fences", "47-tile blobs"} {
		items = append(items, kit.Item{
			Title: kindNames()[kind], Detail: detail,
			Run: func() { m.addSet("Add autotile set", m.newSet(document.AutotileSetKind(kind))) },
		})
	}
	return items
}

func ofAutotile[T any](m *autotileEditor, name string, at func(*document.Autotile) *T) kit.Binding[T] {
	return kit.Accessors(func() T {
		if m.chosen == 0 {
			return *at(&document.Autotile{})
		}
		return *at(&m.shown.Terrains[m.chosen-1])
	}, func(v T) {
		m.changeSet("Set autotile "+name, func(s *document.AutotileSet) { *at(&s.Terrains[m.chosen-1]) = v })
	})
}

func (m *autotileEditor) rows(f *kit.Form, list *kit.List) {
	k := m.Kit
	if len(m.set.Terrains) == 0 {
		f.Heading("Autotile sets")
		f.Note("An autotile set says which tiles join which, so that the autotile brush can choose them for you. " +
			"Start one and mark its tiles by hand, or place a layout on the sheet.")
		f.Add(k.Button(kit.ButtonSpec{Look: kit.Raised, Icon: themes.IconAdd, Text: "New autotile set", Menu: m.newSetItems}))
		m.layoutRows(f)
		return
	}
	f.Row("Autotile set", kit.Row(2,
		kit.Grow(k.Button(kit.ButtonSpec{Look: kit.Raised, Title: func() string { return m.shown.Name }, Menu: func() (items []kit.Item) {
			for i, s := range m.set.Terrains {
				items = append(items, kit.Item{Title: s.Name, Detail: kindNames()[s.Kind], Checked: i == m.index, Run: func() {
					m.index = i
					m.refresh()
				}})
			}
			return items
		}})),
		k.Button(kit.ButtonSpec{Icon: themes.IconAdd, Tip: "New autotile set", Menu: m.newSetItems}),
		k.Button(kit.ButtonSpec{Icon: themes.IconDelete, Tip: "Delete the set", Run: func() {
			m.change("Delete autotile set", func(set *document.Tileset) {
				set.Terrains = slices.Delete(slices.Clone(set.Terrains), m.index, m.index+1)
			})
		}})))
	f.Text("Name", kit.Accessors(func() string { return m.shown.Name }, func(name string) {
		m.changeSet("Rename autotile set", func(s *document.AutotileSet) { s.Name = name })
	}))
	f.Choice("Marks", kit.Index(kit.Accessors(func() document.AutotileSetKind { return m.shown.Kind }, func(kind document.AutotileSetKind) {
		m.changeSet("Set autotile kind", func(s *document.AutotileSet) { edit.SetAutotileSetKind(s, kind) })
	})), kindNames()...)
	f.Heading("Autotiles",
		kit.ButtonSpec{
			Icon: themes.IconAdd, Tip: "Add an autotile",
			Enabled: func() bool { return len(m.shown.Terrains) < math.MaxUint8 },
			Run: func() {
				m.chosen = uint8(len(m.shown.Terrains) + 1)
				m.changeSet("Add autotile", func(s *document.AutotileSet) { s.Terrains = append(s.Terrains, m.newAutotile()) })
			},
		},
		kit.ButtonSpec{
			Icon: themes.IconDelete, Tip: "Delete the autotile and its marks",
			Enabled: func() bool { return m.chosen > 0 },
			Run: func() {
				m.changeSet("Delete autotile", func(s *document.AutotileSet) { edit.RemoveAutotile(s, m.chosen) })
			},
		})
	if m.chosen > 0 {
		f.Add(kit.Sized(0, float32(min(max(len(m.shown.Terrains), 2), 6))*kit.RowHeight+2, parts.Framed(list.Object())))
		f.Text("Name", ofAutotile(m, "name", func(t *document.Autotile) *string { return &t.Name }))
		f.Color("Colour", ofAutotile(m, "colour", func(t *document.Autotile) *document.Color { return &t.Color }), "")
		weight := ofAutotile(m, "weight", func(t *document.Autotile) *float64 { return &t.Weight })
		f.Number("Weight", weight, kit.Range{Max: 1e6, Step: 0.1}).
			Help("How likely the brush is to choose tiles that show it, where several fit")
		m.missingRows(f)
	}
	m.transformationRows(f)
	m.layoutRows(f)
}

// missingRows shows the shapes of the chosen autotile that no tile has yet.
func (m *autotileEditor) missingRows(f *kit.Form) {
	const side, gap = 16, 4
	var missing []document.Wang
	f.Row("Missing", kit.Painted(kit.Fixed(0, kit.RowHeight), func(p *kit.Pen, r kit.Rect) {
		missing, _ = edit.MissingShapes(&m.usable, m.chosen)
		if len(missing) == 0 {
			p.Text(r, "Nothing: every shape has a tile", kit.Style{})
		}
		for i, shape := range missing {
			if r.W < 2*side+2*gap+side && i < len(missing)-2 {
				p.Text(r, fmt.Sprint("+", len(missing)-i), kit.Style{Color: kit.Muted})
				break
			}
			box := r.CutLeft(side+gap).Centered(side, side)
			p.Outline(box.Inset(-1, -1), kit.Border)
			p.Picture(box, m.picture(m.shown.Kind, shape, image.Pt(side, side), false))
		}
	})).Help("Where a shape has no tile, the brush uses the closest one")
}

func (m *autotileEditor) layoutRows(f *kit.Form) {
	if m.set.IsCollection() {
		return
	}
	f.Heading("Layouts")
	if len(m.shown.Terrains) > 1 {
		name := func(t uint8) string {
			if t == 0 {
				return "Nothing"
			}
			return m.shown.Terrains[t-1].Name
		}
		f.Row("Surrounded by", m.Kit.Button(kit.ButtonSpec{
			Look:  kit.Raised,
			Title: func() string { return name(m.outside) },
			Menu: func() (items []kit.Item) {
				for n := range len(m.shown.Terrains) + 1 {
					items = append(items, kit.Item{
						Title: name(uint8(n)), Checked: uint8(n) == m.outside, Disabled: uint8(n) == m.chosen,
						Run: func() {
							m.outside = uint8(n)
							m.refresh()
						},
					})
				}
				return items
			},
		})).Help("The autotile that a layout marks around the chosen one")
	}
	layouts := autotile.Layouts()
	pictures := make([]image.Image, len(layouts))
	for i, l := range layouts {
		pictures[i] = layoutPicture(l)
	}
	grid := m.Kit.Grid(fyne.NewSize(150, 70), func() int { return len(layouts) }, func(i int) kit.Thumb {
		l := layouts[i]
		return kit.Thumb{
			Picture: pictures[i], Text: l.Name, Tip: l.Name + ": click it, then its top left tile on the sheet",
			Selected: m.placing != nil && m.placing.Name == l.Name,
		}
	})
	grid.OnClick = func(c kit.Click) {
		m.placing = &layouts[c.Index]
		m.refresh()
	}
	f.Add(kit.Painted(kit.Fixed(0, 282), func(p *kit.Pen, r kit.Rect) {
		p.Child(r, grid.Object())
		grid.Update()
	}))
}
