package edit

import (
	"fio-editor/document"
	"fio-editor/undo"
)

// CopyOntoSameLayers is [CopyFrom] into a level that has the layers of from, by their IDs.
// Each copy goes where its original is.
func CopyOntoSameLayers(tx *undo.Tx, from *document.Level, ids []document.ID) {
	copyObjects(tx, from, ids, document.Vec3{}, func(o document.Object) document.ID { return o.Head().Parent })
}

// FindSheetLike returns the sheet of a level that has the tiles of a sheet of another, or nil.
func FindSheetLike(level, from *document.Level, key document.SheetKey) *document.Sheet {
	source := from.Sheet(key)
	if source == nil {
		return nil
	}
	for _, s := range level.Sheets() {
		if s.ID == source.ID || s.File != "" && s.File == source.File || sameCut(level.Tileset(s.Key), from.Tileset(key)) {
			return s
		}
	}
	return nil
}
