// Package search finds names, classes, fields, tiles, materials and files in all the
// levels of a project. It keeps a list of facts about each file, and none of the levels,
// so only the first search reads them all.
package search

import (
	"cmp"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/project/contents"
	"fio-editor/internal/project/index"
)

// Place is a level: a file, or one room of a file that has several.
type Place struct {
	File document.Path
	Room document.ID
}

// Catalog has the facts of a project. The zero Catalog is empty. One goroutine at a time may use it.
type Catalog struct {
	order []contents.File
	files map[contents.File]*fileFacts
	open  map[Place][]Fact
	// entities gives the names of what references lead to, in any level.
	entities index.Index[Place]
}

type fileFacts struct {
	levels []levelFacts
	err    error
}

type levelFacts struct {
	place Place
	room  string
	facts []Fact
}

// Update reads the files that are new or have changed. The snapshots of open levels count in place
// of what their files hold. It tells progress what share is done, and stops with its error.
func (c *Catalog) Update(
	list contents.Listing, open map[Place]*document.Level, formats *format.Registry, progress func(float64) error,
) error {
	if c.files == nil {
		c.files = map[contents.File]*fileFacts{}
	}
	c.forgetChanged(list.Files)
	c.order = list.Files
	var reader *contents.Reader
	for i, f := range list.Files {
		if c.files[f] != nil {
			continue
		}
		if err := progress(float64(i) / float64(len(list.Files))); err != nil {
			return err
		}
		if reader == nil {
			reader = contents.NewReader(list.Folder, formats)
		}
		c.files[f] = c.read(reader, f)
	}
	c.open = map[Place][]Fact{}
	for place, level := range open {
		c.open[place] = factsOf(level)
		c.entities.Set(place, index.Scan(level))
	}
	return nil
}

// forgetChanged drops the files that are no longer as they were read. If one is a
// tileset it drops all, since entities inherit from tiles.
func (c *Catalog) forgetChanged(now []contents.File) {
	present := map[contents.File]bool{}
	for _, f := range now {
		present[f] = true
	}
	all := slices.ContainsFunc(c.order, func(f contents.File) bool { return f.Kind == contents.Tileset && !present[f] })
	for f, known := range c.files {
		if present[f] && !all {
			continue
		}
		delete(c.files, f)
		for _, l := range known.levels {
			c.entities.Remove(l.place)
		}
	}
}

func (c *Catalog) read(reader *contents.Reader, f contents.File) *fileFacts {
	d, err := reader.Read(f)
	if err != nil {
		return &fileFacts{err: err}
	}
	known := &fileFacts{}
	if d.World != nil {
		known.levels = append(known.levels, levelFacts{place: Place{File: f.Path}, facts: factsOfWorld(d.World, f.Path)})
	}
	for _, part := range d.Parts {
		place := Place{f.Path, part.Room.ID}
		known.levels = append(known.levels, levelFacts{place, part.Room.Name, factsOf(part.Level)})
		c.entities.Set(place, index.Scan(part.Level))
	}
	return known
}

// Query says what to find: a text in any letter case, in one topic or in all.
type Query struct {
	Text  string
	Topic Topic
}

// Hit is a fact that a query has found.
type Hit struct {
	Fact
	File contents.File
	// Room is that of a file with several, and RoomName its name.
	Room     document.ID
	RoomName string
}

// Result is the answer to a query.
type Result struct {
	// Hits has the first [MaxHits], file by file, and Total counts all.
	Hits  []Hit
	Total int
	// Unread has an error for each file that could not be searched.
	Unread []error
}

// MaxHits is the most that a result lists.
const MaxHits = 2000

// Find answers a query from what the last update has read.
func (c *Catalog) Find(q Query) (r Result) {
	wanted := strings.ToLower(strings.TrimSpace(q.Text))
	r.Unread = c.each(func(f contents.File, l levelFacts, fact Fact) {
		if q.Topic != Anything && fact.Topic != q.Topic || q.Topic == Anything && fact.inField {
			return
		}
		for _, target := range c.entities.Find(fact.target) {
			fact.Text += cmp.Or(target.Name, target.Class)
			break
		}
		if !strings.Contains(strings.ToLower(fact.Text), wanted) {
			return
		}
		r.Total++
		if len(r.Hits) < MaxHits {
			r.Hits = append(r.Hits, Hit{fact, f, l.place.Room, l.room})
		}
	})
	return r
}

func (c *Catalog) each(visit func(contents.File, levelFacts, Fact)) (unread []error) {
	for _, f := range c.order {
		known := cmp.Or(c.files[f], &fileFacts{})
		if known.err != nil {
			unread = append(unread, known.err)
		}
		rooms := 0
		for _, l := range known.levels {
			if !l.place.Room.IsZero() {
				rooms++
			}
			if edited, ok := c.open[l.place]; ok {
				l.facts = edited
			}
			for _, fact := range l.facts {
				if rooms <= 1 || !fact.shared {
					visit(f, l, fact)
				}
			}
		}
	}
	return unread
}

// Term is a class, or a field of one, with the number of places that have it.
type Term struct {
	Class, Field string
	Count        int
}

// Terms lists the classes or the fields of the project, by name.
func (c *Catalog) Terms(topic Topic) (terms []Term) {
	counts := map[Term]int{}
	c.each(func(_ contents.File, _ levelFacts, fact Fact) {
		if fact.Topic == topic {
			counts[Term{Class: fact.Class, Field: fact.Field}]++
		}
	})
	for term, count := range counts {
		term.Count = count
		terms = append(terms, term)
	}
	slices.SortFunc(terms, func(a, b Term) int { return cmp.Or(cmp.Compare(a.Field, b.Field), cmp.Compare(a.Class, b.Class)) })
	return terms
}
