package edit

import (
	"reflect"
	"slices"

	"fio-editor/document"
	"fio-editor/undo"
)

// AdoptCatalog returns the catalog of an opened catalog file in the terms of the
// level, whose keys for the same sheets and palettes may differ. Those that the
// level lacks are added to it; the catalog itself is not. current is false if the
// level has changed one of them, so that the file is out of date.
func AdoptCatalog(tx *undo.Tx, art *document.Level) (catalog *document.Catalog, current bool) {
	level := tx.Level()
	a := adoption{tx: tx, current: true}
	sheets, palettes := map[document.SheetKey]document.SheetKey{}, map[document.PaletteKey]document.PaletteKey{}
	for _, s := range art.Sheets() {
		same := func(own *document.Sheet) bool {
			return s.File != "" && s.File == own.File || sameTiles(art.Tileset(s.Key), level.Tileset(own.Key))
		}
		sheets[s.Key] = counterpart(&a, s, level.Sheets(), same, func(s *document.Sheet) { s.Key = level.FreeSheetKey(s.ID) }).Key
		if set := art.Tileset(s.Key); s.File != "" && set != nil && level.Tileset(sheets[s.Key]) == nil {
			level.ShareTileset(s.File, set)
		}
	}
	for _, p := range art.Palettes() {
		same := func(own *document.Palette) bool {
			return p.Transparent == own.Transparent && slices.Equal(p.Colors, own.Colors)
		}
		palettes[p.Key] = counterpart(&a, p, level.Palettes(), same, func(p *document.Palette) { p.Key = level.FreePaletteKey(p.ID) }).Key
	}
	catalog = document.Copy(art.Catalogs()[0])
	catalog.Entries = slices.Clone(catalog.Entries)
	for i := range catalog.Entries {
		c := &catalog.Entries[i].Cell
		if key, ok := sheets[c.Sheet()]; ok {
			*c = c.WithTile(key, c.Tile())
		}
		if key, ok := palettes[c.Palette()]; ok {
			*c = c.WithPalette(key)
		}
	}
	return catalog, a.current
}

type adoption struct {
	tx      *undo.Tx
	current bool
}

// counterpart returns the one of own that stands for o: o itself as the level has
// it now, or one with the same content. Failing both, it adds a copy of o.
func counterpart[T document.Object](a *adoption, o T, own []T, same func(T) bool, giveKey func(T)) T {
	n := o.Head()
	for _, suits := range []func(T) bool{
		func(x T) bool { return x.Head().ID == n.ID && x.Head().Name == n.Name },
		func(x T) bool { return x.Head().Name == n.Name && same(x) },
		same,
	} {
		if i := slices.IndexFunc(own, suits); i >= 0 {
			a.current = a.current && same(own[i])
			return own[i]
		}
	}
	o = document.Copy(o)
	for n = o.Head(); a.tx.Level().Object(n.ID) != nil; {
		n.ID = n.ID.Derive("copy")
	}
	giveKey(o)
	a.tx.Add(o)
	return o
}

// sameTiles reports whether a tile's ID means the same picture in both.
func sameTiles(a, b *document.Tileset) bool {
	switch {
	case a == nil || b == nil:
		return false
	case a.IsCollection():
		return reflect.DeepEqual(a.Tiles, b.Tiles) && b.IsCollection()
	}
	return a.Image == b.Image && a.TileSize == b.TileSize && a.Margin == b.Margin && a.Spacing == b.Spacing
}

// AdoptCatalogInto is [AdoptCatalog] for a level that has no history, such as one that is only being exported.
func AdoptCatalogInto(level, art *document.Level) (catalog *document.Catalog, current bool, err error) {
	err = undo.New(level).Do("Adopt catalog", func(tx *undo.Tx) error {
		catalog, current = AdoptCatalog(tx, art)
		return nil
	})
	return catalog, current, err
}
