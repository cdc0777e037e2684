package quake

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
	"fio-editor/io/internal/loss"
	"fio-editor/io/quake/internal/syntax"
	"fio-editor/io/quake/internal/translate"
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

	notes    notes  // of the level
	placed   places // of the entities
	derived  int    // how many IDs have been derived to find places
	entities []ranked

	file   syntax.File
	losses loss.List
	err    error
}

func compose(level *document.Level, dir document.Path) *writer {
	d, fromMap := storedDialect(level.Settings().Extra)
	w := &writer{level: level}
	read := w.places(level.Settings().ID, notesOf(level.Settings().Extra).count(noteEntities), entityID)
	level, unmatched := translate.Level(level, func(id document.ID) bool { return read.of(id) != syntax.NoPlace })
	w = &writer{level: level, dir: dir, dialect: d, converted: !fromMap, losses: slices.Clone(unmatched)}
	w.compose()
	if w.sheared && !d.mixed {
		d.flavour = syntax.Valve
		w = &writer{level: level, dir: dir, dialect: d, converted: true, losses: unmatched}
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
	noteUnwritten(&w.losses, w.level)
	w.notes = notesOf(settings.Extra)
	w.placed = w.places(settings.ID, w.notes.count(noteEntities), entityID)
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
	w.world(home)
	w.members(home)
	ids := make([]document.ID, len(layers))
	for i, layer := range layers {
		ids[i] = layer.ID
	}
	for i, rank := range w.ranks(ids) {
		w.container(layers[i], rank, layerSwitches(layers[i]))
	}
	w.file.Entities = inFileOrder(w.entities)
}

func (w *writer) header(settings *document.Settings) {
	comments := kept(settings.Extra, extraHeader)
	if !quakemap.IsMap(settings) {
		format := "// Format: Valve"
		if w.dialect.flagged != "" {
			format = "// Format: Quake2 (Valve)"
		}
		comments = append([]string{"// Game: Generic", format}, comments...)
	}
	for _, line := range comments {
		if !strings.HasPrefix(line, "//") && !strings.HasPrefix(line, ";") || strings.ContainsAny(line, "\r\n") {
			w.failf(settings, "its %s is not one line of comment", extraHeader)
		}
	}
	w.file = w.notes.file(comments)
	for _, line := range comments {
		if valve := valveFormats[strings.TrimSpace(line)]; w.converted && valve != "" {
			w.file.Header = strings.Replace(w.file.Header, line, valve, 1)
		}
	}
}

// world writes worldspawn. A map that had none gets one only when there is something
// to put in it, and the WAD files of a map are named by its own keys alone.
func (w *writer) world(home *document.Layer) {
	settings := document.Copy(w.level.Settings())
	if w.converted {
		settings.Fields = settings.Fields.With(versionKey, document.Value{Text: valveVersion})
	}
	if !quakemap.IsMap(settings) {
		settings.Fields = quakemap.NameWADs(settings.Fields, settings.Libraries, w.dir)
	}
	own := layerSwitches(home)
	own[classKey] = worldClass
	w.addTrims(settings, own)
	place := max(w.notes.count(noteWorld), syntax.NoPlace)
	bodies := w.bodies(home.ID, entityID(settings.ID, place), settings)
	e := w.assemble(settings, own, append(bodies, w.keptBodies(home, nil)...))
	e.Place = place
	if place != syntax.NoPlace || len(e.Keys) > 1 || len(e.Bodies) > 0 || !w.level.HasChildren(home.ID) && len(w.ids) == 0 {
		w.entities = append(w.entities, ranked{e, place})
	}
}

// number gives each container a _tb_id: the one that it was read with, unless it
// has members and another of its kind has that first.
func (w *writer) number(home document.ID) {
	w.ids = map[document.ID]string{}
	used := map[string]bool{}
	var containers []document.Object
	for o := range w.level.Walk(document.ID{}) {
		// A reference that led nowhere must not find a new container.
		for _, key := range [2]string{layerKey, groupKey} {
			if v, ok := o.Head().Fields.Get(key); ok {
				used[v.Text] = true
			}
		}
		if containerKind(o) != "" && o.Head().ID != home {
			containers = append(containers, o)
		}
	}
	turn := func(o document.Object) uint { return uint(w.placed.of(o.Head().ID)) } // those without a place come last
	slices.SortStableFunc(containers, func(a, b document.Object) int { return cmp.Compare(turn(a), turn(b)) })
	var lacking []document.ID
	for _, o := range containers {
		n, kind := o.Head(), containerKind(o)
		id, _ := n.Extra.Get(extraID)
		if id != "" && !used[kind+id] || w.placed.of(n.ID) != syntax.NoPlace && len(w.memberIDs(n.ID)) == 0 {
			w.ids[n.ID] = id
			used[kind+id], used[id] = true, true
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

func (w *writer) container(o document.Object, rank int, own map[string]string) {
	n := o.Head()
	own[classKey], own[typeKey] = containerClass, containerKind(o)
	own[idKey], own[titleKey] = w.ids[n.ID], n.Name
	if n.Name == "" && w.placed.of(n.ID) == syntax.NoPlace {
		own[titleKey] = "Unnamed"
	}
	w.entities = append(w.entities, ranked{w.assemble(o, own, w.bodies(n.ID, n.ID, o)), rank})
	w.members(o)
}

// memberIDs lists the groups and entities in a container.
func (w *writer) memberIDs(parent document.ID) (ids []document.ID) {
	for _, id := range w.level.Children(parent) {
		switch w.level.Object(id).(type) {
		case *document.Group, *document.Entity:
			ids = append(ids, id)
		}
	}
	return ids
}

// ranks returns the places in the file at which siblings are written.
func (w *writer) ranks(siblings []document.ID) []int {
	own := make([]int, len(siblings))
	for i, id := range siblings {
		own[i] = w.placed.of(id)
	}
	return ranks(own)
}

// members writes the groups and entities in a container.
func (w *writer) members(parent document.Object) {
	ids := w.memberIDs(parent.Head().ID)
	for i, rank := range w.ranks(ids) {
		own := map[string]string{containerKind(parent): w.ids[parent.Head().ID]}
		switch o := w.level.Object(ids[i]).(type) {
		case *document.Group:
			w.container(o, rank, own)
		case *document.Entity:
			w.entities = append(w.entities, ranked{w.entity(o, own), rank})
		}
	}
}
