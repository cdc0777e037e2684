// Package share keeps the rooms of an LDtk project on one set of definitions: tilesets, classes,
// enums, rule sets, layers and the settings for play. Each room holds a copy of them, under the
// same IDs. The package touches no disk.
package share

import (
	"reflect"
	"sync"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/rules"
	"fio-editor/io/ldtk/internal/identity"
	"fio-editor/undo"
)

// Sharer gives one room the definitions of another. The zero Sharer is ready, and any goroutine may use it.
type Sharer struct {
	mu sync.Mutex
	// removed has what each room had on a layer that was deleted in another, so that undoing that brings it back.
	removed map[place]content
}

type place struct{ room, layer document.ID }

// content is a layer with all that is on it.
type content struct {
	layer   *document.Layer
	objects []document.Object
	chunks  map[document.ChunkPos]*document.Chunk
}

// Share returns the changes that give the level to the definitions of the level from, with what follows
// from those: entities keep up with renamed classes and fields, and rule layers with their rules.
func (s *Sharer) Share(from, to *document.Level) document.ChangeSet {
	_, changes, _ := s.share(from, to) // a room that cannot take them stays as it is, and saving says why
	return changes
}

// Shared returns the level to with the changes of [Sharer.Share]. If there are none, it is to itself.
func (s *Sharer) Shared(from, to *document.Level) (*document.Level, error) {
	level, _, err := s.share(from, to)
	return level, err
}

func (s *Sharer) share(from, to *document.Level) (shared *document.Level, changes document.ChangeSet, err error) {
	history := undo.New(to.Snapshot())
	history.Derive(new(rules.Deriver).Derive)
	history.Observe(undo.Observer{Committed: func(c document.ChangeSet) { changes = c }})
	for _, sheet := range from.Sheets() {
		if set := from.Tileset(sheet.Key); sheet.File != "" && set != nil {
			history.Level().ShareTileset(sheet.File, set)
		}
	}
	err = history.Do("Share", func(tx *undo.Tx) error {
		c := copier{Sharer: s, tx: tx, from: from, to: to}
		c.copyClasses(c.copySheets())
		c.copyRuleSets()
		c.copyLayers()
		followRenames(tx, c.classPairs())
		if play := from.Settings().Play; play != to.Settings().Play {
			edit.Change(tx, to.Settings().ID, func(s *document.Settings) { s.Play = play })
		}
		return nil
	})
	if err != nil || changes.Empty() {
		return to, document.ChangeSet{}, err
	}
	return history.Level(), changes, nil
}

// copier makes the edits of one [Sharer.Share]. To is the level as it was.
type copier struct {
	*Sharer
	tx       *undo.Tx
	from, to *document.Level
}

// resources lists a level's own objects of one type.
func resources[T document.Object](level *document.Level) (list []T) {
	for _, id := range level.Children(document.ID{}) {
		if o, ok := level.Object(id).(T); ok {
			list = append(list, o)
		}
	}
	return list
}

// deleteOthers deletes the room's resources of one type that from lacks.
func deleteOthers[T document.Object](c copier) {
	for _, o := range resources[T](c.to) {
		if c.from.Object(o.Head().ID) == nil {
			c.tx.Delete(o.Head().ID)
		}
	}
}

// counterpart returns what stands for a definition in the other room, or nil. One that was
// saved and read again has another ID than in a room that was recovered, so names count too.
func counterpart[T document.Object](c copier, of T, among []T) (found T, ok bool) {
	if same, ok := c.to.Object(of.Head().ID).(T); ok {
		return same, true
	}
	for _, o := range among {
		if o.Head().Name == of.Head().Name && document.Noun(o) == document.Noun(of) && c.from.Object(o.Head().ID) == nil {
			return o, true
		}
	}
	return found, false
}

func (c copier) put(o document.Object) {
	if !reflect.DeepEqual(o, c.tx.Level().Object(o.Head().ID)) {
		c.tx.Put(o)
	}
}

// copySheets returns the room's key for each of from's sheets. A sheet keeps the key that the room's cells have for it.
func (c copier) copySheets() map[document.SheetKey]document.SheetKey {
	deleteOthers[*document.Sheet](c)
	keys := map[document.SheetKey]document.SheetKey{}
	var added []*document.Sheet
	for _, original := range c.from.Sheets() {
		sheet := document.Copy(original)
		if was, ok := counterpart(c, sheet, c.to.Sheets()); ok {
			sheet.Key, keys[original.Key] = was.Key, was.Key
			c.put(sheet)
		} else {
			added = append(added, sheet)
		}
	}
	for _, sheet := range added {
		original := sheet.Key
		if c.tx.Level().Sheet(sheet.Key) != nil {
			sheet.Key = c.tx.Level().FreeSheetKey(sheet.ID)
		}
		keys[original] = sheet.Key
		c.put(sheet)
	}
	return keys
}

func (c copier) copyClasses(keys map[document.SheetKey]document.SheetKey) {
	deleteOthers[*document.Class](c)
	for _, original := range resources[*document.Class](c.from) {
		class := document.Copy(original)
		if tile := class.Sprite.Tile; !tile.Empty() {
			class.Sprite.Tile = tile.WithTile(keys[tile.Sheet()], tile.Tile())
		}
		c.put(class)
	}
}

func (c copier) copyRuleSets() {
	deleteOthers[*document.RuleSet](c)
	for _, original := range c.from.RuleSets() {
		set := document.Copy(original)
		if was := document.Find[*document.RuleSet](c.to, set.ID); was != nil && (overrides(set) || overrides(was)) {
			set.Sheet, set.Opaque = was.Sheet, was.Opaque
			set.Extra = was.Extra
		}
		c.put(set)
	}
}

func overrides(set *document.RuleSet) bool {
	_, marked := set.Extra.Get(identity.OverrideExtra)
	return marked
}

// classPairs lists the classes and enums that have changed.
func (c copier) classPairs() (pairs []classPair) {
	for _, now := range resources[*document.Class](c.from) {
		if old := document.Find[*document.Class](c.to, now.ID); old != nil && !reflect.DeepEqual(old, now) {
			pairs = append(pairs, classPair{old, now})
		}
	}
	return pairs
}
