package inspector

import (
	"cmp"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/panics"
	"fio-editor/internal/project/index"
	"fio-editor/io/levelfile"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// arrival is an entity at which a level changer could bring the player in.
type arrival struct {
	index.Entry
	// place names its room or its level.
	place string
}

func (a arrival) title() string {
	return fmt.Sprintf("%s, in %s", cmp.Or(a.Name, a.Class, "Entity"), a.place)
}

// arrivalPicker chooses the arrival of a level changer among the entities of other levels.
type arrivalPicker struct {
	page  *page
	value kit.Binding[document.ID]
	// file is the last level that was asked for from the disk. Once it has been read, it has its entries or its err.
	file    document.Path
	reading bool
	entries []index.Entry
	err     error
}

// addArrivalRow appends the row of a field if that is a level changer's arrival, and reports whether it is.
func addArrivalRow(g *page, def document.FieldDef, reset kit.ButtonSpec) bool {
	if def.Name != classes.ArrivalField || !classes.Read(g.level(), g.level().Entity(g.ids[0])).Has(behavior.Exit) {
		return false
	}
	p := &arrivalPicker{page: g, value: part(g.fieldSlot(def.Name, def.Default), func(v *document.Value) *document.ID { return &v.Ref })}
	g.Row(Label(def), kit.Row(0, kit.Grow(p.button()), g.Kit.Button(reset))).Help(tooltip(def))
	return true
}

func (p *arrivalPicker) button() fyne.CanvasObject {
	return p.page.Kit.Button(kit.ButtonSpec{Look: kit.Raised, Icon: themes.IconLink, Title: p.title, Run: p.choose})
}

// level returns the file that the level changer leads to, which may be empty.
func (p *arrivalPicker) level() document.Path {
	g := p.page
	e := g.level().Entity(g.ids[0])
	if e == nil {
		return ""
	}
	return document.PathOf(g.doc.Source).Dir().Resolve(string(classes.Read(g.level(), e).File("level")))
}

// arrivals lists the entities of the level that it names. Without one, those are of the whole world, or of its own level.
func (p *arrivalPicker) arrivals() (all []arrival) {
	add := func(place string, entries []index.Entry) {
		for _, entry := range entries {
			all = append(all, arrival{entry, place})
		}
	}
	g, file, inWorld := p.page, p.level(), false
	if wd := g.doc.World; wd != nil {
		for _, room := range wd.World().Rooms {
			if file == "" || room.File == file {
				inWorld = true
				add(room.Name, wd.Index.Entries(room.ID))
			}
		}
	}
	open := slices.IndexFunc(g.work.Docs(), func(d *workspace.Doc) bool { return d.Source == file.File() })
	switch {
	case inWorld:
	case file == "":
		add("this level", index.Scan(g.level()))
	case open >= 0:
		add(file.Base(), index.Scan(g.work.Docs()[open].Level()))
	default:
		p.read(file)
		add(file.Base(), p.entries)
	}
	return all
}

// read starts to read a level on a worker, unless it is the last that was asked for.
func (p *arrivalPicker) read(file document.Path) {
	if p.file == file {
		return
	}
	*p = arrivalPicker{page: p.page, value: p.value, file: file, reading: true}
	p.page.work.Jobs.Run("Reading "+file.Base(), func() func() {
		var entries []index.Entry
		err := panics.Catch(func() error {
			opened, err := levelfile.Open(file.File())
			if err == nil {
				entries = index.Scan(opened.Level)
			}
			return err
		})
		return func() {
			if p.file == file {
				*p = arrivalPicker{page: p.page, value: p.value, file: file, entries: entries, err: err}
				p.page.Update()
			}
		}
	})
}

func (p *arrivalPicker) title() string {
	id, uniform := p.value.Get()
	if !uniform {
		return "mixed"
	}
	if id.IsZero() && p.level() == "" {
		return "None"
	}
	all := p.arrivals() // which also has the level read by the time that the user chooses
	switch i := slices.IndexFunc(all, func(a arrival) bool { return a.ID == id }); {
	case id.IsZero():
		return "None"
	case i >= 0:
		return all[i].title()
	case p.reading:
		return "Reading…"
	}
	return "Missing"
}

func (p *arrivalPicker) choose() {
	all := p.arrivals()
	if p.err != nil && len(all) == 0 {
		p.page.Kit.Alert("Cannot list the entities of "+p.file.Base(), p.err)
		p.file = "" // the next try reads it again
		return
	}
	slices.SortStableFunc(all, func(a, b arrival) int { return cmp.Compare(min(len(b.Name), 1), min(len(a.Name), 1)) }) // named ones first
	items := []kit.Item{{Title: "None", Run: func() { p.value.Set(document.ID{}) }}}
	for _, a := range all {
		items = append(items, kit.Item{
			Title: a.title(), Detail: whereabouts(p.page.doc.Frame(document.ID{}), a.Class, a.Pos),
			Run: func() { p.value.Set(a.ID) },
		})
	}
	p.page.Kit.Pick("Search for the entity at which the player comes in", items)
}
