package projectpanel

import (
	"errors"
	"slices"
	"time"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/internal/project/contents"
	"fio-editor/internal/project/search"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/classedit"
	"fio-editor/ui/internal/jobs"
	"fio-editor/ui/internal/tileedit"
	"fio-editor/ui/internal/workspace"
)

// guide leads from a result of a search to the thing itself.
type guide struct {
	env *app.Env
	// pending is the hit to show once its level is in front, and frames how many more must pass
	// then. A level that has just been opened is first framed whole.
	pending *search.Hit
	frames  int
}

func newGuide(e *app.Env) *guide {
	g := &guide{env: e}
	e.OnFrame(func(time.Time) { g.showPending() })
	return g
}

func (g *guide) leadTo(hit search.Hit) {
	w := g.env.Work
	g.pending = nil
	switch {
	case hit.File.Kind == contents.Project:
		classedit.Show(g.env, hit.Class)
	case hit.File.Kind > contents.Prefab:
		if !g.editShared(hit.File) {
			w.Log.Infof("To edit %s, open a level that uses it: Find Uses in its menu lists them", hit.File.Path.Base())
		}
	case placeOf(w.Doc()) == search.Place{File: hit.File.Path, Room: hit.Room}:
		g.show(w.Doc(), hit)
	default:
		w.Open(hit.File.Path.File(), func(d *workspace.Doc, err error) {
			if err == nil {
				g.enter(d, hit)
			} else if !errors.Is(err, jobs.ErrCancelled) {
				g.env.Kit.Alert("Cannot open "+hit.File.Path.Base(), err)
			}
		})
	}
}

func (g *guide) enter(d *workspace.Doc, hit search.Hit) {
	g.env.Files.Remember(d)
	if hit.File.Kind == contents.World && d.World != nil {
		if hit.Room.IsZero() {
			d.World.Open(hit.Object) // the hit is a room
			return
		}
		d.World.Open(hit.Room)
	}
	g.pending, g.frames = &hit, 2
}

func (g *guide) showPending() {
	d, hit := g.env.Doc(), g.pending
	switch {
	case hit == nil:
	case d == nil || placeOf(d) != search.Place{File: hit.File.Path, Room: hit.Room}:
		if g.env.Work.Jobs.Current() == nil {
			g.pending = nil // its room could not be read
		}
	case g.frames > 0:
		g.frames--
	default:
		g.pending = nil
		g.show(d, *hit)
	}
}

// show selects and frames a hit in its level, or opens its editor.
func (g *guide) show(d *workspace.Doc, hit search.Hit) {
	if hit.Topic == search.Material {
		g.showObjects(d, search.Users(d.Level(), hit.Path)...)
		return
	}
	switch o := d.Level().Object(hit.Object).(type) {
	case nil:
		g.env.Work.Log.Warnf("%s is no longer in %s", hit.Owner, d.Name())
	case *document.Entity, *document.Brush, *document.Patch, *document.Group:
		g.showObjects(d, hit.Object)
	case *document.Layer:
		g.showCells(d, o, hit)
	case *document.Class:
		classedit.Show(g.env, o.Name)
	case *document.Sheet:
		g.env.Work.Log.Report(tileedit.EditTileset(g.env.Kit, g.env.Work, o.Key))
	case *document.RuleSet:
		g.editRules(d, o)
	case *document.Settings, *document.Catalog, *document.Palette, *document.Stamp:
		g.env.Work.Log.Infof("%s belongs to %s as a whole", hit.Text, d.Name())
	}
}

func (g *guide) showObjects(d *workspace.Doc, ids ...document.ID) {
	d.Use(objecttool.Select)
	d.Selection.Set(ids...)
	box := d.Selection.Bounds()
	if len(d.Selection.IDs()) > 0 {
		g.frame(box)
	}
}

// frame shows a box with enough around it to tell where it is.
func (g *guide) frame(box document.Box) {
	margin := document.Vec3{96, 96, 96}
	g.env.Views.Frame(box.Add(box.Center().Sub(margin)).Add(box.Center().Add(margin)))
}

func (g *guide) showCells(d *workspace.Doc, l *document.Layer, hit search.Hit) {
	d.SetLayer(l.ID)
	region := edit.RegionIn(hit.Cell)
	for at, art := range search.Tiles(d.Level(), l.ID) {
		if hit.Art.Empty() {
			break
		} else if art == hit.Art {
			region.Add(at)
		}
	}
	if region.Empty() {
		return
	}
	d.Selection.SetRegion(region)
	place := d.Level().Placement(l)
	lo, hi := l.Grid.Extent(region.Bounds())
	g.frame(document.EmptyBox().Add(place.ToWorld(lo)).Add(place.ToWorld(hi)))
}

// editShared opens the editor of a tileset or a rule file, if the level in front uses it.
func (g *guide) editShared(f contents.File) bool {
	d := g.env.Doc()
	for _, sheet := range d.Level().Sheets() {
		if sheet.File == f.Path {
			g.env.Work.Log.Report(tileedit.EditTileset(g.env.Kit, g.env.Work, sheet.Key))
			return true
		}
	}
	sets := d.Level().RuleSets()
	i := slices.IndexFunc(sets, func(set *document.RuleSet) bool { return set.File == f.Path })
	if i >= 0 {
		g.editRules(d, sets[i])
	}
	return i >= 0
}

func (g *guide) editRules(d *workspace.Doc, set *document.RuleSet) {
	for _, l := range d.Level().Layers() {
		if l.Rules != nil && l.Rules.Set == set.ID {
			d.SetLayer(l.ID)
			g.env.Actions.Run("rules.edit")
			return
		}
	}
	g.env.Work.Log.Infof("No layer of %s follows %s", d.Name(), document.Describe(set))
}
