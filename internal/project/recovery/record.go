package recovery

import (
	"errors"
	"fmt"
	"time"

	"fio-editor/document"
)

// Content is what a journal holds.
type Content struct {
	Info
	// Level lacks its shared tilesets and classes.
	Level *document.Level
	When  time.Time // of the last write

	saved bool // it holds nothing that the files lack
}

// Info is what is kept beside a level. Nobody writes to it once a journal has it.
type Info struct {
	Name string
	// Source is the level's file, if it has one, and Seen how that looked when it was last read or written.
	Source string
	Seen   FileStamp
	// Tilesets are the shared ones with unsaved changes, each with both its File and its Tileset.
	Tilesets []*document.Sheet
	// Classes is nil unless the project's have unsaved changes.
	Classes *Classes
	// SharedSeen is Seen for the files of those tilesets and classes.
	SharedSeen []SeenFile
	// World is the file of the world that the level is the room Room of, if it is one.
	World document.Path
	Room  document.ID
	// Layout is set in the journal of a world itself, whose level is empty. It is the text of a .fioworld file.
	Layout []byte
}

// SeenFile is how a file looked when it was last read or written.
type SeenFile struct {
	File document.Path
	Seen FileStamp
}

// FileStamp tells one version of a file from another.
type FileStamp struct {
	Size     int64
	Modified int64 // in nanoseconds since 1970
}

// Classes is the part of a project that is edited with its levels.
type Classes struct {
	Project document.Path
	Classes []*document.Class
	FGDs    []document.Path
}

// record is the unit of a journal. The names of its members, and of those of
// the document's types, are the format.
type record struct {
	When time.Time
	// More is set when the record counts only together with the next.
	More bool
	// Saved is set when the level, with this record, is as its file has it.
	Saved bool
	Info  *Info // nil if it is as before

	Settings []*document.Settings
	Layers   []*document.Layer
	Groups   []*document.Group
	Entities []*document.Entity
	Brushes  []brush
	Patches  []*document.Patch
	Sheets   []*document.Sheet
	Palettes []*document.Palette
	Catalogs []*document.Catalog
	Stamps   []*document.Stamp
	Classes  []*document.Class
	RuleSets []*document.RuleSet
	Deleted  []document.ID
	Chunks   []document.ChunkChange // without Old
	Packed   []packedChunk
}

// brush is a brush without what is derived from its faces.
type brush struct {
	Node    document.Node
	Faces   []document.Face
	Surface document.Surface
}

func (r *record) put(c document.ObjectChange) error {
	switch o := c.New.(type) {
	case nil:
		r.Deleted = append(r.Deleted, c.ID)
	case *document.Settings:
		r.Settings = append(r.Settings, o)
	case *document.Layer:
		r.Layers = append(r.Layers, o)
	case *document.Group:
		r.Groups = append(r.Groups, o)
	case *document.Entity:
		r.Entities = append(r.Entities, o)
	case *document.Brush:
		r.Brushes = append(r.Brushes, brush{o.Node, o.Solid.Faces(), o.Surface})
	case *document.Patch:
		r.Patches = append(r.Patches, o)
	case *document.Sheet:
		r.Sheets = append(r.Sheets, o)
	case *document.Palette:
		r.Palettes = append(r.Palettes, o)
	case *document.Catalog:
		r.Catalogs = append(r.Catalogs, o)
	case *document.Stamp:
		r.Stamps = append(r.Stamps, o)
	case *document.Class:
		r.Classes = append(r.Classes, o)
	case *document.RuleSet:
		r.RuleSets = append(r.RuleSets, o)
	default:
		return fmt.Errorf("a journal cannot hold a %T", o)
	}
	return nil
}

func take[T document.Object](c *document.ChangeSet, objects ...T) {
	for _, o := range objects {
		c.Objects = append(c.Objects, document.ObjectChange{ID: o.Head().ID, New: o})
	}
}

func (r *record) changes() (document.ChangeSet, error) {
	c := document.ChangeSet{Chunks: r.Chunks}
	for _, packed := range r.Packed {
		change, err := packed.unpack()
		if err != nil {
			return c, err
		}
		c.Chunks = append(c.Chunks, change)
	}
	take(&c, r.Settings...)
	take(&c, r.Layers...)
	take(&c, r.Groups...)
	take(&c, r.Entities...)
	take(&c, r.Patches...)
	take(&c, r.Sheets...)
	take(&c, r.Palettes...)
	take(&c, r.Catalogs...)
	take(&c, r.Stamps...)
	take(&c, r.Classes...)
	take(&c, r.RuleSets...)
	for _, b := range r.Brushes {
		solid, err := document.NewSolid(b.Faces)
		if err != nil {
			return c, err
		}
		take(&c, &document.Brush{Node: b.Node, Solid: solid, Surface: b.Surface})
	}
	for _, id := range r.Deleted {
		c.Objects = append(c.Objects, document.ObjectChange{ID: id})
	}
	return c, nil
}

// replay sums up records.
type replay struct {
	Content
	// live has the objects that are not deleted.
	live map[document.ID]bool
}

func (p *replay) apply(r *record) error {
	if p.Level == nil {
		if len(r.Settings) != 1 {
			return errors.New("it does not begin with a level")
		}
		p.Level, p.live = document.NewLevel(r.Settings[0]), map[document.ID]bool{}
	}
	changes, err := r.changes()
	if err != nil {
		return err
	}
	for _, c := range changes.Objects {
		p.live[c.ID] = true
		if c.New == nil {
			delete(p.live, c.ID)
		}
	}
	p.Level.Apply(changes)
	p.When, p.saved = r.When, r.Saved
	if r.Info != nil {
		p.Info = *r.Info
	}
	return nil
}

// check reports why the sum is not a level that an editor could have had.
func (p *replay) check() error {
	if p.Level == nil || p.Level.Settings() == nil || p.live[document.ID{}] {
		return errors.New("it holds no whole level")
	}
	all := p.Level.Everything().Objects
	if len(all) != len(p.live) {
		return errors.New("some of its objects are on no layer")
	}
	for _, c := range all {
		if err := p.Level.Admit(c.New); err != nil {
			return err
		}
	}
	return nil
}
