package rulecmd

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/rules"
	"fio-editor/internal/editing/session"
	"fio-editor/undo"
)

// Followers lists the rule layers that follow a value layer, those with tiles first, and of them the one with most rules.
func Followers(level *document.Level, source document.ID) []*document.Layer {
	layers := slices.DeleteFunc(rules.Layers(level), func(l *document.Layer) bool { return l.Rules.Source != source })
	size := func(l *document.Layer) (count int) {
		for range cmp.Or(setOf(level, l), &document.RuleSet{}).Rules.All() {
			count++
		}
		return count
	}
	slices.SortStableFunc(layers, func(a, b *document.Layer) int { return cmp.Or(cmp.Compare(b.Kind, a.Kind), size(b)-size(a)) })
	return layers
}

// Addition is rules to add to a level, with whatever they need that it lacks.
type Addition struct {
	// Source is the value layer. The zero ID asks for a new one.
	Source document.ID
	// Layer is the rule layer whose set gets the rules. If it is the zero ID, or
	// draws from another sheet, a new layer and set are added.
	Layer document.ID
	Sheet document.SheetKey
	// Values are named on the source, unless it names them already.
	Values []document.NamedValue
	// Name is that of the new group. Without Rules there is none.
	Name  string
	Rules []document.Rule
}

// Added names the layers that an [Addition] went to, and its group.
type Added struct {
	Source, Layer document.ID
	Group         int
}

// Add adds rules as a new group before all others.
func Add(s *session.Session, a Addition) (added Added, err error) {
	level := s.Level()
	sheet := level.Sheet(a.Sheet)
	if sheet == nil {
		return added, errors.New("rules need a tileset to draw from; add one in the Tiles panel")
	}
	err = s.Do("Add rules", func(tx *undo.Tx) {
		added.Source, added.Layer = a.Source, a.Layer
		if a.Source.IsZero() {
			added.Source = edit.AddLayer(tx, document.ValueLayer, beneathObjects(level))
		}
		nameValues(tx, added.Source, a.Values)
		set := setOf(level, level.Layer(a.Layer))
		if set == nil || set.Sheet != sheet.ID {
			id := rules.AddSet(tx, session.Title(sheet)+" rules", sheet.ID, document.Rules{})
			added.Layer = rules.AddLayer(tx, document.TileLayer, added.Source, id)
			set = setOf(level, level.Layer(added.Layer))
		}
		if set != nil && len(a.Rules) > 0 {
			rules.ChangeSet(tx, set.ID, func(in *document.Rules) {
				added.Group = insertGroup(in, 0, document.RuleGroup{Name: a.Name, Rules: a.Rules})
			})
			hideIfAllDrawn(tx, added.Source, setOf(level, level.Layer(added.Layer)))
		}
	})
	return added, err
}

// hideIfAllDrawn hides a value layer once each of its values has a rule, since its colours
// would only show through the corners of the tiles. It can still be painted.
func hideIfAllDrawn(tx *undo.Tx, source document.ID, set *document.RuleSet) {
	layer := tx.Level().Layer(source)
	if layer == nil || layer.Hidden {
		return
	}
	drawn := map[document.Condition]bool{}
	for _, rule := range set.Rules.All() {
		drawn[rule.Pattern[len(rule.Pattern)/2]] = true
	}
	for _, v := range layer.Values {
		if !drawn[document.Condition{Kind: document.IsValue, Value: v.Value}] {
			return
		}
	}
	edit.Change(tx, source, func(l *document.Layer) { l.Hidden = true })
}

// beneathObjects returns the frontmost layer with cells, so that a layer added above it leaves the entities in sight.
func beneathObjects(level *document.Level) (id document.ID) {
	for _, l := range level.Layers() {
		if l.Kind == document.ObjectLayer && !id.IsZero() {
			break
		}
		if l.Kind.HasCells() {
			id = l.ID
		}
	}
	return id
}

func nameValues(tx *undo.Tx, layer document.ID, values []document.NamedValue) {
	for _, v := range values {
		l := tx.Level().Layer(layer)
		if l != nil && !slices.ContainsFunc(l.Values, func(named document.NamedValue) bool { return named.Value == v.Value }) {
			edit.Change(tx, layer, func(l *document.Layer) { l.Values = append(slices.Clip(l.Values), v) })
		}
	}
}

func setOf(level *document.Level, layer *document.Layer) *document.RuleSet {
	if !rules.Follows(layer) {
		return nil
	}
	set, _ := level.Object(layer.Rules.Set).(*document.RuleSet)
	return set
}

// ruleLayer returns a layer if it follows rules, or why not.
func ruleLayer(s *session.Session, id document.ID) (*document.Layer, error) {
	if l := s.Level().Layer(id); rules.Follows(l) {
		return l, nil
	}
	return nil, errors.New("choose a rule layer in the outliner")
}

// AddObjectLayer adds a layer for the objects that a rule layer's set places.
func AddObjectLayer(s *session.Session, like document.ID) error {
	l, err := ruleLayer(s, like)
	if err != nil {
		return err
	}
	return s.Do("Add rule layer", func(tx *undo.Tx) { rules.AddLayer(tx, document.ObjectLayer, l.Rules.Source, l.Rules.Set) })
}

// LacksObjectLayer reports whether no layer would get the objects that a rule layer's set places.
func LacksObjectLayer(level *document.Level, layer *document.Layer) bool {
	return !slices.ContainsFunc(rules.Layers(level), func(l *document.Layer) bool {
		return l.Kind == document.ObjectLayer && l.Rules.Source == layer.Rules.Source && l.Rules.Set == layer.Rules.Set
	})
}

// SetObject says what a rule of a layer's set places, and adds a layer for it if there is none.
func SetObject(s *session.Session, layer document.ID, rule int, object document.RuleObject) error {
	l, err := ruleLayer(s, layer)
	if err != nil {
		return err
	}
	const step = "Set rule's object"
	return s.Do(step, func(tx *undo.Tx) {
		tx.Fail(ChangeRule(s, l.Rules.Set, rule, step, func(r *document.Rule) { r.Object = object }))
		if !object.IsZero() && LacksObjectLayer(s.Level(), l) && s.Level().Layer(l.Rules.Source) != nil {
			rules.AddLayer(tx, document.ObjectLayer, l.Rules.Source, l.Rules.Set)
		}
	})
}

// AddValue names one more value on a value layer, and returns it.
func AddValue(s *session.Session, layer document.ID, name string) (uint32, error) {
	l := s.Level().Layer(layer)
	if l == nil {
		return 0, errors.New("the value layer is missing")
	}
	value := edit.NextValue(l.Values)
	value.Name = name
	return value.Value, s.Do("Add value", func(tx *undo.Tx) { nameValues(tx, layer, []document.NamedValue{value}) })
}

// ChangeLink edits a copy of what a rule layer follows. Change must replace its slices, and not write into them.
func ChangeLink(s *session.Session, layer document.ID, step string, change func(*document.LayerRules)) error {
	return s.Do(step, func(tx *undo.Tx) { rules.ChangeLink(tx, layer, change) })
}

// UseOptional says whether an optional group applies on a layer.
func UseOptional(s *session.Session, layer document.ID, group int, on bool) error {
	return ChangeLink(s, layer, "Switch optional rules", func(link *document.LayerRules) {
		link.Optional = slices.DeleteFunc(slices.Clone(link.Optional), func(id int) bool { return id == group })
		if on {
			link.Optional = append(link.Optional, group)
		}
	})
}

// PointAtSheet makes a set draw the same places of another sheet.
func PointAtSheet(s *session.Session, set document.ID, key document.SheetKey) error {
	sheet := s.Level().Sheet(key)
	if sheet == nil {
		return errors.New("the level has no such tileset")
	}
	return s.Do("Point rules at "+session.Title(sheet), func(tx *undo.Tx) { rules.SetSheet(tx, set, sheet.ID) })
}

// LinkFile makes a set follow a rule file, whose content is given. With the empty path it follows none.
func LinkFile(s *session.Session, set document.ID, file document.Path, content document.Rules) error {
	step := "Share rules through " + file.Base()
	if file == "" {
		step = "Stop sharing rules"
	}
	return s.Do(step, func(tx *undo.Tx) {
		edit.Change(tx, set, func(set *document.RuleSet) { set.File, set.Rules = file, content })
	})
}

// Detach makes a rule layer an ordinary one, which keeps what it has.
func Detach(s *session.Session, layer document.ID) error {
	l, err := ruleLayer(s, layer)
	if err != nil {
		return err
	}
	return s.Do(fmt.Sprintf("Detach %s from its rules", l.Name), func(tx *undo.Tx) { rules.Detach(tx, layer) })
}

// Pin keeps cells of a rule layer as they are.
func Pin(s *session.Session, layer document.ID, cells *edit.Region) error {
	return setPinned(s, layer, "Pin cells", true, func(*document.Layer) []image.Point { return slices.Collect(cells.All()) })
}

// Unpin gives cells of a rule layer back to the rules: all of them, if the region is empty.
func Unpin(s *session.Session, layer document.ID, cells *edit.Region) error {
	return setPinned(s, layer, "Unpin cells", false, func(l *document.Layer) []image.Point {
		return slices.DeleteFunc(rules.Pins(s.Level(), l), func(p image.Point) bool { return !cells.Allows(p) })
	})
}

func setPinned(s *session.Session, layer document.ID, step string, pinned bool, cells func(*document.Layer) []image.Point) error {
	l, err := ruleLayer(s, layer)
	if err != nil {
		return err
	}
	if err := s.CheckEditable(l); err != nil {
		return err
	}
	return s.Do(step, func(tx *undo.Tx) { rules.SetPinned(tx, l, slices.Values(cells(l)), pinned) })
}
