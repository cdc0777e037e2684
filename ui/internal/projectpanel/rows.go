package projectpanel

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/project/contents"
	"fio-editor/internal/project/search"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

const rowHeight = 34

type rowKind uint8

const (
	headingRow rowKind = iota // of the kind of its file
	fileRow
	hitRow
	noteRow
)

type row struct {
	kind rowKind
	file contents.File
	hit  search.Hit
	// text and detail are its two lines, and tip says the rest.
	text, detail, tip string
}

// rowKey finds a row again after the list has been made anew.
type rowKey struct {
	kind   rowKind
	file   document.Path
	object document.ID
	text   string
}

func (r row) key() rowKey { return rowKey{r.kind, r.file.Path, r.hit.Object, r.text} }

// kinds is indexed by [contents.Kind].
var kinds = [...]struct {
	title string
	icon  themes.Icon
}{
	{"Worlds", themes.IconWorld}, {"Levels", themes.IconLevel}, {"Prefabs", themes.IconGroup},
	{"Tilesets", themes.IconTileset}, {"Rules", themes.IconRules}, {"Classes", themes.IconSettings},
}

// topicIcons is indexed by [search.Topic].
var topicIcons = [...]themes.Icon{
	search.Name: themes.IconSelect, search.Class: themes.IconEntity, search.Field: themes.IconEdit,
	search.Tile: themes.IconTileLayer, search.Material: themes.IconBrush, search.File: themes.IconLink,
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}

// subfolder returns the way from a project's folder to that of a file, or "" if they are one.
func subfolder(file, folder document.Path) string {
	if file.Dir() == folder {
		return ""
	}
	return file.Dir().RelativeTo(folder)
}

func (p *Panel) rebuild() {
	p.rows = nil
	if p.answered == (search.Query{}) {
		p.addFiles()
	} else {
		p.addHits()
	}
	if p.project.listing.Partial {
		const why = "The folder is too deep or too large, or a part of it cannot be read."
		p.rows = append(p.rows, row{kind: noteRow, text: "Some files are left out", detail: why, tip: why})
	}
	p.list.Update()
}

func (p *Panel) addFile(f contents.File, detail string) {
	p.rows = append(p.rows, row{kind: fileRow, file: f, text: f.Path.Base(), detail: detail, tip: f.Path.File()})
}

func (p *Panel) addFiles() {
	list := p.project.listing
	for kind := range contents.Project {
		files := slices.DeleteFunc(slices.Clone(list.Files), func(f contents.File) bool { return f.Kind != kind })
		if len(files) > 0 {
			p.rows = append(p.rows, row{kind: headingRow, file: files[0], text: kinds[kind].title, detail: fmt.Sprint(len(files))})
		}
		for i := 0; i < len(files) && !p.folded[kind]; i++ {
			p.addFile(files[i], subfolder(files[i].Path, list.Folder))
		}
	}
}

func (p *Panel) addHits() {
	hits := map[document.Path][]search.Hit{}
	for _, hit := range p.result.Hits {
		hits[hit.File.Path] = append(hits[hit.File.Path], hit)
	}
	for _, f := range p.project.listing.Files {
		found := hits[f.Path]
		if len(found) > 0 {
			p.addFile(f, count(len(found), "match", "matches"))
		} else if p.answered.Topic == search.Anything && kit.Matches(f.Path.Base(), p.answered.Text) {
			p.addFile(f, subfolder(f.Path, p.project.listing.Folder))
		}
		for _, hit := range found {
			p.rows = append(p.rows, rowOfHit(hit))
		}
	}
	if more := p.result.Total - len(p.result.Hits); more > 0 {
		p.rows = append(p.rows, row{kind: noteRow, text: count(more, "more match", "more matches"), detail: "Type more to narrow them."})
	}
	for _, err := range p.result.Unread {
		cause := shortened(err, p.project.listing.Folder)
		p.rows = append(p.rows, row{kind: noteRow, text: "Not searched", detail: cause, tip: cause})
	}
}

// shortened returns the text of an error, with the files in it named from a folder.
func shortened(err error, folder document.Path) string {
	return strings.ReplaceAll(err.Error(), strings.TrimSuffix(folder.Resolve("x").File(), "x"), "")
}

func rowOfHit(hit search.Hit) row {
	where := []string{hit.RoomName, hit.Owner}
	switch {
	case hit.Topic == search.Name:
		where[1] = cmp.Or(hit.Class, hit.Noun)
	case hit.Topic == search.Class && hit.Owner == hit.Text:
		where[1] = hit.Noun
	case hit.Topic == search.Material:
		where[1] = count(hit.Count, "face", "faces")
	case hit.Count > 0:
		where = append(where, count(hit.Count, "cell", "cells"))
	}
	detail := strings.Join(slices.DeleteFunc(where, func(s string) bool { return s == "" }), " · ")
	return row{kind: hitRow, file: hit.File, hit: hit, text: hit.Text, detail: detail, tip: hit.Text + "\n" + detail}
}

func (p *Panel) line(i int) kit.Line {
	r := p.rows[i]
	line := kit.Line{Tip: r.tip, Selected: r.kind != headingRow && r.key() == p.chosen}
	var open *workspace.Doc
	if r.kind == fileRow {
		open = docOf(p.env.Work, r.file.Path)
		line.Active = open != nil && open == p.env.Doc()
	}
	line.Draw = func(pen *kit.Pen, box kit.Rect) {
		switch r.kind {
		case headingRow:
			p.drawHeading(pen, box, r)
			return
		case fileRow:
			p.drawPicture(pen, box.CutLeft(float32(thumbnailSize.X)/2+6).Inset(0, 2), &r)
			if open != nil && open.History.Modified() {
				r.detail = strings.TrimPrefix(r.detail+" · unsaved", " · ")
			}
		case hitRow:
			box.CutLeft(6)
			pen.Icon(box.CutLeft(22), topicIcons[r.hit.Topic], kit.Muted)
		case noteRow:
			pen.Icon(box.CutLeft(22), themes.IconWarning, kit.Muted)
		}
		if r.detail != "" {
			box = box.Inset(0, 2)
			pen.Text(box.CutBottom(13), r.detail, kit.Style{Size: 11, Color: kit.Muted})
		}
		pen.Text(box, r.text, kit.Style{Bold: line.Active})
	}
	return line
}

func (p *Panel) drawHeading(pen *kit.Pen, box kit.Rect, r row) {
	arrow := themes.IconChevronDown
	if p.folded[r.file.Kind] {
		arrow = themes.IconChevronRight
	}
	pen.Icon(box.CutLeft(16), arrow, kit.Muted)
	muted := kit.Style{Color: kit.Muted}
	pen.Text(box.CutRight(muted.Width(r.detail)+2), r.detail, muted)
	pen.Text(box, r.text, kit.Style{Bold: true})
}

func (p *Panel) drawPicture(pen *kit.Pen, box kit.Rect, r *row) {
	box.CutRight(6)
	pen.Fill(box, kit.InputBackground)
	switch t := p.thumbs.of(r.file); {
	case t.err != nil:
		pen.Icon(box, themes.IconWarning, kit.Muted)
		r.detail = "cannot be read"
	case t.picture != nil:
		pen.Picture(box, t.picture)
	default:
		pen.Icon(box, kinds[r.file.Kind].icon, kit.Muted)
	}
}

// docOf returns the open level that is in a file, or the room in hand of the world that is; nil if there is none.
func docOf(w *workspace.Workspace, file document.Path) *workspace.Doc {
	for _, d := range slices.Concat(w.Tabs(), w.Docs()) {
		if d.TabFile() == file.File() || d.Source == file.File() {
			return d
		}
	}
	return nil
}
