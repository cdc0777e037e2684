package inspector

import (
	"strings"

	"fio-editor/internal/base/gamefs"
	"fio-editor/internal/base/quakemap"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/session"
	"fio-editor/ui/internal/kit"
)

// showsFlags reports whether the page has Quake 2's flags. A level that has none yet offers them only for selected faces.
func showsFlags(g *page) bool {
	settings := g.level().Settings()
	if !quakemap.MayHaveFlags(settings) {
		return false
	}
	if showsFaces(g) {
		return true
	}
	_, flagged := settings.Extra.Get(quakemap.FlagsExtra)
	return (flagged || quakemap.IsMap(settings)) && showsObjects(g) && g.hasFaces()
}

// sharedFlags has the bits that all of some faces have, with the value of the first, and the bits that any has.
type sharedFlags struct {
	all, some  quakemap.Flags
	mixedValue bool
}

func (g *page) findFlags() (s sharedFlags) {
	first := true
	for f := range g.eachFace {
		flags := quakemap.FlagsOf(f)
		if first {
			s.all, first = flags, false
		}
		s.all.Surface &= flags.Surface
		s.all.Contents &= flags.Contents
		s.some.Surface |= flags.Surface
		s.some.Contents |= flags.Contents
		s.mixedValue = s.mixedValue || flags.Value != s.all.Value
	}
	return s
}

// flagNames returns the names in the project's game configuration, or else Quake 2's.
func (g *page) flagNames() (surface, contents quakemap.FlagNames) {
	if p := g.doc.Project; p != nil && p.Game.Config != "" {
		config, _ := gamefs.ReadConfig(p.Game.Config) // Problems names a broken one
		if config.SurfaceFlags != surface || config.ContentFlags != contents {
			return config.SurfaceFlags, config.ContentFlags
		}
	}
	return quakemap.Quake2SurfaceFlags(), quakemap.Quake2ContentFlags()
}

// faceFlags appends the surface flags, content flags and value of the page's faces.
func faceFlags(g *page) {
	shared := remembered(g, g.findFlags)
	surface, contents := g.flagNames()
	g.Heading("Quake 2 flags")
	flagRow{
		page: g, label: "Surface flags", names: surface, shared: shared, faces: g.doc.Selection.TargetFaces,
		bits: func(f *quakemap.Flags) *uint32 { return &f.Surface },
	}.add("How each face looks and feels")
	flagRow{
		page: g, label: "Content flags", names: contents, shared: shared,
		faces: func() []session.FaceRef { return command.WholeBrushes(g.level(), g.doc.Selection.TargetFaces()) },
		bits:  func(f *quakemap.Flags) *uint32 { return &f.Contents },
	}.add("What the brush is filled with. All its faces get them, as compilers expect")
	g.Number("Value", kit.Binding[float64]{
		Get: func() (float64, bool) { return shared().all.Value, !shared().mixedValue },
		Set: func(v float64) {
			set := func(f *quakemap.Flags) { f.Value = v }
			g.work.Log.Report(command.ChangeFlags(g.doc.Session, g.doc.Selection.TargetFaces(), "Set surface value", set))
		},
	}, kit.Range{Min: -1 << 31, Max: 1<<31 - 1, Whole: true}).Help("The brightness of a face that has the flag light")
}

// flagRow is a drop-down that ticks the bits of one kind of flags.
type flagRow struct {
	*page
	label  string
	names  quakemap.FlagNames
	shared func() sharedFlags
	bits   func(*quakemap.Flags) *uint32
	faces  func() []session.FaceRef
}

func (r flagRow) add(help string) {
	r.Row(r.label, r.Kit.Button(kit.ButtonSpec{Look: kit.Raised, Title: r.title, Menu: r.menu})).Help(help)
}

// state reports whether all faces have a bit, and whether any has.
func (r flagRow) state(bit int) (all, some bool) {
	s := r.shared()
	return *r.bits(&s.all)>>bit&1 != 0, *r.bits(&s.some)>>bit&1 != 0
}

func (r flagRow) title() string {
	var names []string
	for bit := range r.names {
		if all, some := r.state(bit); all {
			names = append(names, r.names.Name(bit))
		} else if some {
			names = append(names, "("+r.names.Name(bit)+")")
		}
	}
	if len(names) == 0 {
		return "None"
	}
	return strings.Join(names, ", ")
}

// menu offers the bits that have a name, and any others that are set.
func (r flagRow) menu() (items []kit.Item) {
	for bit, name := range r.names {
		all, some := r.state(bit)
		if name == "" && !some {
			continue
		}
		item := kit.Item{Title: r.names.Name(bit), Checked: all, Run: func() { r.set(bit, !all) }}
		if some && !all {
			item.Detail = "some faces"
		}
		items = append(items, item)
	}
	return items
}

func (r flagRow) set(bit int, on bool) {
	r.work.Log.Report(command.ChangeFlags(r.doc.Session, r.faces(), "Set "+strings.ToLower(r.label), func(f *quakemap.Flags) {
		*r.bits(f) &^= 1 << bit
		if on {
			*r.bits(f) |= 1 << bit
		}
	}))
}
