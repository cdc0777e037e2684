package edit

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/undo"
)

// AddCatalog adds a catalog and returns it.
func AddCatalog(tx *undo.Tx, name string, entries []document.CatalogEntry) document.ID {
	c := &document.Catalog{Node: document.Node{ID: document.NewID(), Name: name}, Entries: entries}
	tx.Add(c)
	return c.ID
}

// ImportCatalog brings an opened catalog file into the level, with its sheets and
// palettes. A catalog that the level already has, entry for entry, is not added again.
func ImportCatalog(tx *undo.Tx, art *document.Level) document.ID {
	catalog, _ := AdoptCatalog(tx, art)
	for _, own := range tx.Level().Catalogs() {
		if slices.Equal(own.Entries, catalog.Entries) {
			return own.ID
		}
	}
	if tx.Level().Object(catalog.ID) != nil {
		catalog.ID = document.NewID()
	}
	tx.Add(catalog)
	return catalog.ID
}

// FindEntry returns where an id is, or would be, among a catalog's entries.
func FindEntry(c *document.Catalog, id uint16) (int, bool) {
	return slices.BinarySearchFunc(c.Entries, id, func(e document.CatalogEntry, id uint16) int { return cmp.Compare(e.ID, id) })
}

// AddEntries gives each cell the lowest free id from first on, and returns the last id given.
func AddEntries(tx *undo.Tx, catalog document.ID, first uint16, cells ...document.Cell) (last uint16) {
	Change(tx, catalog, func(c *document.Catalog) {
		c.Entries = slices.Clone(c.Entries)
		for id := int(first); len(cells) > 0; id++ {
			if id > math.MaxUint16 {
				tx.Fail(errors.New("there are too few free ids; the highest is 65535"))
				return
			}
			if i, taken := FindEntry(c, uint16(id)); !taken {
				last = uint16(id)
				c.Entries, cells = slices.Insert(c.Entries, i, document.CatalogEntry{ID: last, Cell: cells[0]}), cells[1:]
			}
		}
	})
	return last
}

// RemoveEntry takes an id out of a catalog.
func RemoveEntry(tx *undo.Tx, catalog document.ID, id uint16) {
	Change(tx, catalog, func(c *document.Catalog) {
		c.Entries = slices.DeleteFunc(slices.Clone(c.Entries), func(e document.CatalogEntry) bool { return e.ID == id })
	})
}

// ReplaceEntry swaps the entry with an id for another, whose id no other entry may have.
func ReplaceEntry(tx *undo.Tx, catalog document.ID, id uint16, entry document.CatalogEntry) {
	RemoveEntry(tx, catalog, id)
	Change(tx, catalog, func(c *document.Catalog) {
		if i, taken := FindEntry(c, entry.ID); taken {
			tx.Fail(fmt.Errorf("id %d is already in %s, and each id can stand for only one tile", entry.ID, document.Describe(c)))
		} else {
			c.Entries = slices.Insert(slices.Clone(c.Entries), i, entry)
		}
	})
}
