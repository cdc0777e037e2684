package projectpanel

import (
	"errors"

	"fio-editor/document"
	"fio-editor/internal/project/contents"
	"fio-editor/internal/project/rename"
)

// ReplaceMaterial previews the replacing of a material in all files of the project, and then does it as a rename is done.
func (p *Panel) ReplaceMaterial(from, to document.Path) error {
	e, r := p.env, p.renamer
	change := rename.Material{From: from, To: to}
	if err := change.Check(); err != nil {
		return err
	}
	if e.Doc().TabFile() == "" {
		return errors.New("save the level first, since its project is found by its folder")
	}
	folder := contents.FolderOf(e.Doc().TabFile())
	e.Kit.Later(func() { r.onceSaved(folder, func() { r.prepare(change, folder) }) })
	return nil
}

// verb is what the user is told of a kind of rename.
type verb struct{ present, past, noun string }

func verbOf(r rename.Rename) verb {
	if _, ok := r.(rename.Material); ok {
		return verb{"replace", "Replaced", "replacement"}
	}
	return verb{"rename", "Renamed", "rename"}
}
