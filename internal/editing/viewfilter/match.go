package viewfilter

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/foreign"
)

// Quake 2's content flags.
const (
	clipContents   = 1<<16 | 1<<17
	detailContents = 1 << 27
)

// Matcher applies a filter. It remembers what it has learnt of each material, and belongs to one goroutine.
type Matcher struct {
	filter             Filter
	classes, materials *regexp.Regexp // nil without patterns
	verdicts           map[document.Path]verdict
}

// verdict is what a face says about its brush.
type verdict uint8

const (
	keeps    verdict = iota
	abstains         // it is not drawn, as caulk is not
	hides
)

// NewMatcher prepares a filter.
func NewMatcher(f Filter) *Matcher {
	return &Matcher{filter: f, classes: compile(f.Classes), materials: compile(f.Materials), verdicts: map[document.Path]verdict{}}
}

func compile(patterns []string) *regexp.Regexp {
	if len(patterns) == 0 {
		return nil
	}
	wildcards := strings.NewReplacer(`\*`, ".*", `\?`, ".")
	alternatives := make([]string, len(patterns))
	for i, pattern := range patterns {
		alternatives[i] = wildcards.Replace(regexp.QuoteMeta(strings.ToValidUTF8(pattern, "?")))
	}
	return regexp.MustCompile("(?i)^(?:" + strings.Join(alternatives, "|") + ")$")
}

// Hides reports whether the filter takes an object out of the views. An entity
// goes with the last of its brushes.
func (m *Matcher) Hides(level *document.Level, o document.Object) bool {
	if e, ok := o.(*document.Entity); ok {
		bodies := level.Children(e.ID)
		shows := func(id document.ID) bool { return !m.hidesBody(level.Object(id)) }
		return m.hidesEntity(level, e) || len(bodies) > 0 && !slices.ContainsFunc(bodies, shows)
	}
	if owner := level.Entity(o.Head().Parent); owner != nil {
		return m.hidesEntity(level, owner) || m.hidesBody(o)
	}
	_, isBrush := o.(*document.Brush)
	return isBrush && m.filter.Hides(World) || m.hidesBody(o)
}

// HidesWhole is [Matcher.Hides] for any object: a group goes with the last of its members.
func (m *Matcher) HidesWhole(level *document.Level, id document.ID) bool {
	if _, isGroup := level.Object(id).(*document.Group); !isGroup {
		return m.Hides(level, level.Object(id))
	}
	return !slices.ContainsFunc(level.Children(id), func(member document.ID) bool { return !m.HidesWhole(level, member) })
}

func (m *Matcher) hidesEntity(level *document.Level, e *document.Entity) bool {
	f, class := m.filter, level.Effective(e).Class
	kind := PointEntities
	switch {
	case class == "func_group": // compilers make it part of the world
		kind = World
	case strings.HasPrefix(class, "func_detail"):
		kind = Detail
	case level.HasChildren(e.ID):
		kind = BrushEntities
	}
	return f.Hides(kind) || m.classes != nil && m.classes.MatchString(class) ||
		f.Hides(Triggers) && (strings.HasPrefix(class, "trigger_") || classes.Read(level, e).IsTrigger()) ||
		f.Hides(Lights) && classes.Read(level, e).Has(behavior.Light)
}

// hidesBody judges a brush or a patch by itself. A brush goes if a face matches and no face that is drawn fails to.
func (m *Matcher) hidesBody(o document.Object) bool {
	if p, ok := o.(*document.Patch); ok {
		return m.filter.Hides(Patches) || m.judge(p.Material) == hides
	}
	b, ok := o.(*document.Brush)
	if !ok {
		return false
	}
	if m.hidesSurface(b.Surface.Kind) || b.Surface.Kind == document.NoDrawSurface && m.filter.Hides(Clip) {
		return true
	}
	faces := b.Solid.Faces()
	var matched, kept bool
	for i := range faces {
		if len(faces[i].Extra) > 0 && m.hidesContents(foreign.ContentFlags(faces[i])) {
			return true
		}
		if i == 0 || faces[i].Material != faces[i-1].Material {
			v := m.judge(faces[i].Material)
			matched = matched || v == hides
			kept = kept || v == keeps
		}
	}
	return matched && !kept
}

func (m *Matcher) hidesContents(flags int) bool {
	return flags&detailContents != 0 && m.filter.Hides(Detail) || flags&clipContents != 0 && m.filter.Hides(Clip)
}

func (m *Matcher) hidesSurface(kind document.SurfaceKind) bool {
	return kind == document.TriggerSurface && m.filter.Hides(Triggers) || kind == document.SkySurface && m.filter.Hides(Sky) ||
		(kind == document.WaterSurface || kind == document.FogSurface) && m.filter.Hides(Liquids)
}

func (m *Matcher) judge(material document.Path) verdict {
	v, known := m.verdicts[material]
	if known {
		return v
	}
	switch kind := (document.Surface{}).KindOf(material); {
	case m.hidesMaterial(material, kind):
		v = hides
	case kind == document.NoDrawSurface:
		v = abstains
	}
	m.verdicts[material] = v
	return v
}

func (m *Matcher) hidesMaterial(material document.Path, kind document.SurfaceKind) bool {
	name := strings.ToLower(material.Base())
	full, named := material.Named()
	if !named {
		full = name
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	switch {
	case m.materials != nil && (m.materials.MatchString(name) || m.materials.MatchString(full)):
		return true
	case name == "hint", name == "hintskip", name == "areaportal":
		return m.filter.Hides(Hints)
	case name == "skip":
		return m.filter.Hides(Hints) || m.filter.Hides(Clip)
	case kind == document.NoDrawSurface:
		return m.filter.Hides(Clip)
	}
	return m.hidesSurface(kind)
}
