package merge

import (
	"errors"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
)

func isRecord(x document.Extra) bool { return strings.HasPrefix(x.Key, extraPrefix) }

// InTileset settles a conflict that is recorded in a tileset file, by one of the
// choices of a [Conflict]. The level of tx holds that tileset as its one sheet.
func (c Conflict) InTileset(tx *undo.Tx, choose func(Conflict, *undo.Tx)) {
	sheets := tx.Level().Sheets()
	if len(sheets) != 1 || sheets[0].Tileset == nil {
		tx.Fail(errors.New("the conflict is not one of this tileset"))
		return
	}
	// The records were made on the sheet, which a tileset's file does not have.
	c.Object = sheets[0].ID
	edit.Change(tx, c.Object, func(s *document.Sheet) {
		set := *s.Tileset
		s.Extra, set.Extra = filter(set.Extra, isRecord), slices.DeleteFunc(slices.Clone(set.Extra), isRecord)
		s.Tileset = &set
	})
	choose(c, tx)
	edit.Change(tx, c.Object, func(s *document.Sheet) {
		set := *s.Tileset
		set.Extra = slices.Concat(set.Extra, s.Extra)
		s.Tileset, s.Extra = &set, nil
	})
}
