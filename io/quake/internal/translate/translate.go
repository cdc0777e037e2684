// Package translate turns the editor's own classes and wires into Quake's classes and keys,
// for a level that is about to be written as a map. It changes only a snapshot.
package translate

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/quakemap"
	"fio-editor/io/internal/loss"
)

// translation is one level on its way.
type translation struct {
	level    *document.Level
	entities []*entity
	byID     map[document.ID]*entity
	names    names
	// keys has the names of the keys that become Quake's silver and gold one.
	keys [2]string
	// added has the objects that the level lacks, and the brushes that have moved.
	added  []document.Object
	losses loss.List
}

// entity is an entity of the level, and what it becomes.
type entity struct {
	classes.Reader
	in, out *document.Entity
	// own is set if its class is the editor's, and not the game's.
	own bool
	// matched lists the built-in fields that Quake's keys say too.
	matched []string
	links   []link
	// inputs lists those that wires and keys fire.
	inputs []string
	// needsName is set if Quake must find it, or must see that it waits for a signal.
	needsName bool
	// shifted is set once a path node has been moved for a train.
	shifted bool
}

// Level returns a level as Quake would have it, and what has no match there. An entity that
// wasRead from a map keeps its class and keys. With nothing to translate, it is the level itself.
func Level(level *document.Level, wasRead func(document.ID) bool) (*document.Level, loss.List) {
	t := &translation{level: level, byID: map[document.ID]*entity{}}
	if lit := sunSettings(level); lit != nil {
		t.added = append(t.added, lit)
	}
	needed := len(t.added) > 0
	for o := range level.Walk(document.ID{}) {
		if in, ok := o.(*document.Entity); ok {
			e := &entity{Reader: classes.Read(level, in), in: in, out: document.Copy(in)}
			e.own = !wasRead(in.ID) && e.hasOwnClass(level)
			t.entities, t.byID[in.ID] = append(t.entities, e), e
			needed = needed || e.own || len(in.Wires) > 0 || e.isEditedLight()
		}
	}
	if !needed {
		return level, nil
	}
	t.names = namesOf(t.entities)
	t.reserveKeys()
	for _, step := range []func(*entity){t.findLinks, t.convert, t.settleName, t.writeLinks} {
		for _, e := range t.entities {
			step(e)
		}
	}
	return t.result(), t.losses
}

// gamePrefixes start the names of the games' own classes, which an FGD may give a behaviour.
var gamePrefixes = []string{"func_", "trigger_", "info_", "item_", "light_", "monster_", "weapon_", "misc_", "target_"}

func (e *entity) hasOwnClass(level *document.Level) bool {
	class := strings.ToLower(e.in.Class)
	if class == "light" { // Quake has this one too, but its keys are all text
		return !quakemap.IsMap(level.Settings()) || slices.ContainsFunc(e.in.Fields, func(f document.Field) bool {
			_, builtin := e.Builtin().Def(f.Name)
			return builtin && f.Value.Kind != document.TextValue
		})
	}
	return e.Behavior() != "" && classes.QuakeBehavior(class) == "" &&
		!slices.ContainsFunc(gamePrefixes, func(prefix string) bool { return strings.HasPrefix(class, prefix) })
}

func (t *translation) result() *document.Level {
	level := t.level.Snapshot()
	var changes document.ChangeSet
	for _, e := range t.entities {
		changes.Objects = append(changes.Objects, document.ObjectChange{ID: e.in.ID, Old: e.in, New: e.out})
	}
	for i, o := range t.added {
		n := o.Head()
		old := level.Object(n.ID)
		if old == nil {
			n.Order = level.NextOrder(n.Parent) + float64(i)
		}
		changes.Objects = append(changes.Objects, document.ObjectChange{ID: n.ID, Old: old, New: o})
	}
	level.Apply(changes)
	return level
}

// add makes a point entity that does part of the work of e.
func (t *translation) add(e *entity, class, name string, at document.Vec3) *document.Entity {
	id := e.in.ID.Derive("translated " + strconv.Itoa(len(t.added)))
	added := &document.Entity{Node: document.Node{ID: id, Parent: e.in.Parent, Name: name}, Class: class, Pos: at}
	t.added = append(t.added, added)
	return added
}

func (t *translation) unmatched(e *entity, format string, a ...any) {
	t.losses.Add("Quake has no match for "+fmt.Sprintf(format, a...), e.in)
}

// title returns the class by which a warning knows an entity.
func (e *entity) title() string { return cmp.Or(e.in.Class, e.Behavior(), "entity") }

// bounds returns the box around an entity's brushes.
func (t *translation) bounds(e *entity) document.Box {
	box := document.EmptyBox()
	for o := range t.level.Walk(e.in.ID) {
		if b, ok := o.(*document.Brush); ok {
			box = box.Union(b.Solid.Bounds())
		}
	}
	return box
}

func setText(e *document.Entity, key, text string) {
	e.Fields = e.Fields.With(key, document.Value{Text: text})
}

// setNumbers rounds to thousandths, so that the noise of arithmetic stays out of the file.
func setNumbers(e *document.Entity, key string, v ...float64) {
	for i := range v {
		v[i] = math.Round(v[i]*1000) / 1000
	}
	setText(e, key, quakemap.FormatNumbers(v...))
}
