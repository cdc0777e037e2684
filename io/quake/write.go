package quake

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/io/internal/loss"
	"fio-editor/io/quake/internal/syntax"
)

const versionKey, valveVersion = "mapversion", "220"

// writer turns a level into the entities of a file.
type writer struct {
	level   *document.Level
	dir     document.Path
	library library
	dialect dialect
	// converted is set when the file is Valve 220 and the level was not.
	converted bool
	// sheared is set by a face that the standard projection cannot hold.
	sheared bool
	ids     map[document.ID]string // the _tb_id of each container

	file   syntax.File
	losses loss.List
	err    error
}

func compose(level *document.Level, dir document.Path) *writer {
	d, fromMap := storedDialect(level.Settings().Extra)
	w := &writer{level: level, dir: dir, dialect: d, converted: !fromMap}
	if w.compose(); w.sheared && !d.mixed {
		d.flavour = syntax.Valve
		w = &writer{level: level, dir: dir, dialect: d, converted: true}
		w.losses.Add("the standard projection cannot hold how a material lies, so the whole map is written as Valve 220", level.Settings())
		w.compose()
	}
	return w
}

func (w *writer) failf(o document.Object, format string, a ...any) {
	if w.err == nil {
		w.err = fmt.Errorf("%s (%s): %s", document.Describe(o), o.Head().ID, fmt.Sprintf(format, a...))
	}
}

func (w *writer) checkFinite(o document.Object, numbers ...float64) {
	if !syntax.Finite(numbers...) {
		w.failf(o, "it holds a number that is not finite")
	}
}

func (w *writer) compose() {
	settings := w.level.Settings()
	w.library.paths = settings.Libraries
	survey(&w.losses, w.level)
	w.header(settings)

	layers := slices.DeleteFunc(w.level.Layers(), func(l *document.Layer) bool { return l.Kind != document.ObjectLayer })
	home := &document.Layer{Node: document.Node{ID: settings.ID}} // has no children
	if len(layers) > 0 {
		i := max(0, slices.IndexFunc(layers, func(l *document.Layer) bool { return len(kept(l.Extra, extraDefault)) > 0 }))
		home = layers[i]
		layers = slices.Delete(layers, i, i+1)
	}
	if len(home.Fields) > 0 {
		w.losses.Add("fields of the layer that becomes worldspawn are left out", home)
	}
	w.number(home.ID)
	own := layerSwitches(home)
	own[classKey] = worldClass
	w.emit(settings, own, append(w.bodies(home), w.keptBodies(settings)...))
	w.completeWorld(&w.file.Entities[0])
	w.members(home)
	for _, layer := range layers {
		w.container(layer, layerKey, layerSwitches(layer))
	}
}

func (w *writer) header(settings *document.Settings) {
	if _, fromMap := settings.Extra.Get(extraFlavour); !fromMap {
		w.file.Header = []string{"// Game: Generic", "// Format: Valve"}
	}
	for _, line := range kept(settings.Extra, extraHeader) {
		if w.converted {
			line = cmp.Or(valveFormats[strings.TrimSpace(line)], line)
		}
		if !strings.HasPrefix(line, "//") && !strings.HasPrefix(line, ";") || strings.ContainsAny(line, "\r\n") {
			w.failf(settings, "its %s is not one line of comment", extraHeader)
		}
		w.file.Header = append(w.file.Header, line)
	}
}

// completeWorld adds the keys that follow from the flavour and the libraries.
func (w *writer) completeWorld(world *syntax.Entity) {
	set := func(name, value string) {
		if i := newKeySet(world.Keys).index(name); i >= 0 {
			world.Keys[i] = syntax.Key{Name: name, Value: value}.Writable()
		} else if value != "" {
			world.Keys = append(world.Keys, syntax.Key{Name: name, Value: value}.Writable())
		}
	}
	if w.converted {
		set(versionKey, valveVersion)
	}
	set(wadKey, w.library.withWADs(newKeySet(world.Keys).get(wadKey), w.dir))
}

// number gives each container a _tb_id: the one that it was read with, unless
// another of its kind has that already.
func (w *writer) number(home document.ID) {
	w.ids = map[document.ID]string{}
	used := map[string]bool{}
	var lacking []document.ID
	for o := range w.level.Walk(document.ID{}) {
		n := o.Head()
		kind := containerKind(o)
		if kind == "" {
			// A reference that led nowhere must not find a new container.
			for _, key := range [2]string{layerKey, groupKey} {
				if v, ok := n.Fields.Get(key); ok {
					used[v.Text] = true
				}
			}
		}
		if kind == "" || n.ID == home {
			continue
		}
		if id, _ := n.Extra.Get(extraID); id != "" && !used[kind+id] {
			w.ids[n.ID], used[kind+id], used[id] = id, true, true
		} else {
			lacking = append(lacking, n.ID)
		}
	}
	for next := 1; len(lacking) > 0; next++ {
		if id := strconv.Itoa(next); !used[id] {
			w.ids[lacking[0]], lacking = id, lacking[1:]
		}
	}
}

func containerKind(o document.Object) string {
	switch o := o.(type) {
	case *document.Group:
		return groupKey
	case *document.Layer:
		if o.Kind == document.ObjectLayer {
			return layerKey
		}
	}
	return ""
}

func layerSwitches(l *document.Layer) map[string]string {
	own := map[string]string{}
	if l.Hidden {
		own[hiddenKey] = "1"
	}
	if l.Locked {
		own[lockedKey] = "1"
	}
	return own
}

func (w *writer) container(o document.Object, kind string, own map[string]string) {
	own[classKey], own[typeKey], own[idKey] = containerClass, kind, w.ids[o.Head().ID]
	own[titleKey] = cmp.Or(o.Head().Name, "Unnamed")
	w.emit(o, own, w.bodies(o))
	w.members(o)
}

// members writes the groups and entities in a container.
func (w *writer) members(parent document.Object) {
	for _, id := range w.level.Children(parent.Head().ID) {
		own := func() map[string]string { return map[string]string{containerKind(parent): w.ids[parent.Head().ID]} }
		switch o := w.level.Object(id).(type) {
		case *document.Group:
			w.container(o, groupKey, own())
		case *document.Entity:
			w.entity(o, own())
		}
	}
}

func (w *writer) entity(e *document.Entity, own map[string]string) {
	bodies := w.bodies(e)
	order, noted := e.Extra.Get(extraOrder)
	had := func(key string) bool { return slices.Contains(strings.Fields(order), key) }
	// spelled writes numbers as they were read, while they have not changed.
	spelled := func(key string, v ...float64) string {
		w.checkFinite(e, v...)
		was := make([]float64, len(v))
		if text, _ := e.Extra.Get(extraPrefix + key); parseNumbers(text, was) && slices.Equal(was, v) {
			return text
		}
		return formatNumbers(v...)
	}
	own[classKey], own[nameKey] = e.Class, e.Name
	if had(originKey) || len(bodies) == 0 && (!noted || e.Pos != document.Vec3{}) {
		own[originKey] = spelled(originKey, e.Pos[:]...)
	}
	switch yaw := e.Yaw; {
	case yaw == 0 && !had(angleKey):
	case !angleIsYaw(e.Class, len(bodies) > 0):
		w.losses.Add("the yaw of lights and of entities with brushes is left out", e)
	case upOrDown(yaw):
		own[angleKey] = spelled(angleKey, yaw+360)
	default:
		own[angleKey] = spelled(angleKey, yaw)
	}
	w.emit(e, own, bodies)
}

func (w *writer) emit(o document.Object, own map[string]string, bodies []syntax.Body) {
	var fields []syntax.Key
	for _, f := range o.Head().Fields {
		if text, ok := w.text(o, f.Value); ok {
			fields = append(fields, syntax.Key{Name: f.Name, Value: text})
		}
	}
	keys := weave(own, fields, o.Head().Extra)
	for i, k := range keys {
		if keys[i] = k.Writable(); keys[i] != k {
			w.losses.Add("quotes in keys and values become apostrophes", o)
		}
	}
	w.file.Entities = append(w.file.Entities, syntax.Entity{Keys: keys, Bodies: bodies})
}

// text returns the value of a key for a field of o, if it has one.
func (w *writer) text(o document.Object, v document.Value) (string, bool) {
	w.checkFinite(o, v.Float, v.Vector[0], v.Vector[1], v.Vector[2])
	switch v.Kind {
	case document.TextValue:
		return v.Text, true
	case document.BoolValue:
		if v.Bool {
			return "1", true
		}
		return "0", true
	case document.IntValue:
		return strconv.FormatInt(v.Int, 10), true
	case document.FloatValue:
		return formatNumbers(v.Float), true
	case document.ColorValue:
		return fmt.Sprintf("%d %d %d", v.Color.R, v.Color.G, v.Color.B), true
	case document.VectorValue:
		return formatNumbers(v.Vector[:]...), true
	case document.FileValue:
		return strings.TrimPrefix(v.File.RelativeTo(w.dir), document.NamedPrefix), true
	case document.RefValue:
		if target := w.level.Entity(v.Ref); target != nil && target.Name != "" {
			return target.Name, true
		}
		if !v.Ref.IsZero() {
			w.losses.Add("references to entities that have no name are left out", o)
		}
		return "", false
	}
	w.losses.Add("fields that are lists or records are left out", o)
	return "", false
}
