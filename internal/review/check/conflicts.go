package check

import (
	"fio-editor/document"
	"fio-editor/internal/review/merge"
	"fio-editor/undo"
)

// conflicts reports what a merge left to be chosen.
func (x *objectCheck) conflicts() {
	n, checker := x.object.Head(), x.Checker
	for _, c := range merge.Recorded(n.ID, n.Extra) {
		choice := func(verb string, apply func(*undo.Tx)) Fix {
			return Fix{Title: verb, Step: verb + ": " + c.Subject(title(x.object)), Apply: apply}
		}
		x.report(Error, Conflict, choice("Take theirs", func(tx *undo.Tx) { c.TakeTheirs(tx, checker.context.Folder) }),
			"merge conflict: %s", c.What)
		p := &x.problems[len(x.problems)-1]
		p.Other, p.Cells = choice("Keep ours", c.KeepOurs), c.Cells()
	}
	if sheet, ok := x.object.(*document.Sheet); ok && sheet.File != "" {
		if ts := x.level.Tileset(sheet.Key); ts != nil {
			for _, c := range merge.Recorded(n.ID, ts.Extra) {
				choice := func(verb string, choose func(merge.Conflict, *undo.Tx)) Fix {
					return Fix{
						Title: verb, Step: verb + ": " + c.Subject(title(sheet)), Tileset: sheet.File,
						Apply: func(tx *undo.Tx) { c.InTileset(tx, choose) },
					}
				}
				theirs := choice("Take theirs", func(c merge.Conflict, tx *undo.Tx) { c.TakeTheirs(tx, sheet.File.Dir()) })
				x.report(Error, Conflict, theirs, "merge conflict in %s: %s", sheet.File.Base(), c.What)
				x.problems[len(x.problems)-1].Other = choice("Keep ours", merge.Conflict.KeepOurs)
			}
		}
	}
}
