// Package leaks shows where a level of brushes is open to the void: as the editor finds it
// after each edit, and as a map compiler has reported it.
package leaks

import (
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"fio-editor/document"
	"fio-editor/internal/base/boxes"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/project/compiled"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

// Leaks is what is known of the leaks of the open levels.
type Leaks struct {
	env    *app.Env
	finder finder
	flight flight
	// loaded has what compilers have written for each level.
	loaded      map[*workspace.Doc]compiled.Marks
	showPortals bool
}

// Commands adds the Leaks submenu to the Brushes menu.
func Commands(e *app.Env) *Leaks {
	l := &Leaks{env: e, flight: flight{env: e}, loaded: map[*workspace.Doc]compiled.Marks{}}
	l.finder = finder{env: e, fly: l.fly}
	e.Views.AddMarks(l.mark)
	e.OnExit(l.finder.stop)
	e.Work.Listen(session.Steps|workspace.Tabs|workspace.Switched, func(session.Aspect) {
		for d := range l.loaded {
			if !slices.Contains(e.Work.Docs(), d) {
				delete(l.loaded, d)
			}
		}
		l.finder.follow()
	})
	hasLoaded := func() bool { return l.loaded[e.Doc()].Line != nil || l.loaded[e.Doc()].Portals != nil }
	e.Actions.Add("Brushes/Leaks", e.Work.HasDoc,
		action.Action{
			ID: "leaks.find", Title: "Find Leaks", Checked: func() bool { return l.finder.on }, Run: action.NoError(l.finder.toggle),
		},
		action.Action{
			ID: "leaks.fly", Title: "Fly Along the Leak", Keys: action.Keys("Ctrl+Shift+K"), Needs: "Find a leak, or load a point file",
			Enabled: func() bool { return l.line() != nil }, Run: action.NoError(l.fly),
		},
	)
	e.Actions.Add("Brushes/Leaks", e.Work.HasDoc,
		action.Action{ID: "leaks.load", Title: "Load a Point or Portal File…", Run: action.NoError(l.askFile)},
		action.Action{
			ID: "leaks.portals", Title: "Show the Compiler's Portals", Needs: "Compile the level, or load a portal file",
			Enabled: func() bool { return l.loaded[e.Doc()].Portals != nil }, Checked: func() bool { return l.showPortals },
			Run: action.NoError(func() {
				l.showPortals = !l.showPortals
				e.Work.Touch(session.Picture)
			}),
		},
		action.Action{
			ID: "leaks.unload", Title: "Unload Point and Portal Files", Needs: "None is loaded", Enabled: hasLoaded,
			Run: action.NoError(func() { l.unload(e.Doc()) }),
		},
	)
	return l
}

// line returns the way out of the level in front: the editor's own, or else the compiler's.
func (l *Leaks) line() []document.Vec3 {
	if found := l.finder.current(); found != nil {
		return found.Path
	}
	return l.loaded[l.env.Doc()].Line
}

func (l *Leaks) fly() { l.flight.toggle(l.line()) }

func (l *Leaks) unload(d *workspace.Doc) {
	delete(l.loaded, d)
	l.env.Work.Touch(session.Picture)
}

func (l *Leaks) askFile() {
	d := l.env.Doc()
	l.env.Kit.ChooseFile(kit.FileSpec{
		Title: "A compiler's point or portal file", Verb: "Load", Start: d.Source, Extensions: compiled.Extensions(),
		Chosen: func(file string) error {
			l.load(d, file, true)
			return nil
		},
	})
}

// AfterCommand replaces a level's line and portals by those that a command has just written into some folders, if it wrote any.
func (l *Leaks) AfterCommand(d *workspace.Doc, began time.Time, folders ...string) {
	name := strings.TrimSuffix(filepath.Base(d.Source), filepath.Ext(d.Source))
	files := compiled.WrittenSince(began, name, append(folders, filepath.Dir(d.Source))...)
	if len(files) > 0 {
		l.unload(d)
	}
	for _, file := range files {
		l.load(d, file, false)
	}
}

func (l *Leaks) load(d *workspace.Doc, file string, asked bool) {
	w := l.env.Work
	w.Jobs.Run("Reading "+filepath.Base(file), func() func() {
		read, err := compiled.Read(file)
		return func() {
			marks := l.loaded[d]
			switch {
			case err != nil:
				w.Log.Report(err)
				return
			case !slices.Contains(w.Docs(), d):
				return
			case read.Line != nil:
				marks.Line = read.Line
				w.Log.Warnf("%s shows a leak; Brushes → Leaks → Fly Along the Leak follows it", filepath.Base(file))
			default:
				marks.Portals = read.Portals
				l.showPortals = l.showPortals || asked
				w.Log.Notef("%s has %d portals, which Brushes → Leaks shows", filepath.Base(file), len(read.Portals))
			}
			l.loaded[d] = marks
			w.Touch(session.Picture)
		}
	})
}

// mostPortals bounds those that a view draws, and portalRange how far from a 3D view's eye they may be.
const mostPortals, portalRange = 4000, 768

func (l *Leaks) mark(marks *overlay.List, c camera.Camera) {
	loaded := l.loaded[l.env.Doc()]
	if l.showPortals {
		markPortals(marks, loaded.Portals, c)
	}
	markLine(marks, loaded.Line)
	if found := l.finder.current(); found != nil {
		markLine(marks, found.Path)
		if !found.Gap.Empty() {
			marks.Box(overlay.Danger, boxes.Grown(found.Gap, 2))
		}
		marks.Labels = append(marks.Labels, overlay.Label{At: found.Place(), Text: "Leak"})
	}
}

func markLine(marks *overlay.List, line []document.Vec3) {
	for i := 1; i < len(line); i++ {
		marks.Lines = append(marks.Lines, overlay.Line{From: line[i-1], To: line[i], Role: overlay.Danger, Width: 3})
	}
}

// markPortals leaves out the far ones in 3D, where marks show through walls.
func markPortals(marks *overlay.List, portals [][]document.Vec3, c camera.Camera) {
	shown := 0
	for _, corners := range portals {
		pixel, ahead := c.Project(corners[0])
		inSight := ahead && math.Abs(pixel[0]/float64(c.Size.X)-0.5) < 1 && math.Abs(pixel[1]/float64(c.Size.Y)-0.5) < 1
		if c.Kind == camera.Perspective {
			inSight = corners[0].Sub(c.Eye()).Len() < portalRange
		}
		if inSight && shown < mostPortals {
			marks.Outline(overlay.AxisZ, corners...)
			shown++
		}
	}
	if shown == mostPortals {
		marks.Notes = append(marks.Notes, "Zoom in to see all portals")
	}
}
