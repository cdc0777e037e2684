package ruleedit

import (
	"fmt"
	"image"
	"math"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/rules"
	"fio-editor/internal/editing/rules/rulecmd"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/undo"
)

// nothing is the selection when no rule or group is selected.
const nothing = math.MinInt

// editing is where the user is in one level's rules.
type editing struct {
	layer    document.ID
	selected int
	// brush is what the pattern is painted with.
	brush  document.Condition
	folded map[foldKey]bool
}

type foldKey struct {
	set   document.ID
	group int
}

var editingState = &tool.State[editing]{Initial: editing{selected: nothing}}

// subject reads and edits the rules that the editor shows. It asks for the level in
// front each time, so that widgets can hold it without keeping a closed level in memory.
type subject struct {
	*app.Env
	pictures pictureCache
}

func (s subject) state() *editing {
	if s.Doc() == nil {
		return &editing{selected: nothing}
	}
	return editingState.In(s.Doc().Controller)
}

// layer returns the rule layer, or nil.
func (s subject) layer() *document.Layer {
	if s.Doc() == nil {
		return nil
	}
	if l := s.Doc().Level().Layer(s.state().layer); rules.Follows(l) {
		return l
	}
	return nil
}

// set returns the layer's rule set, or nil.
func (s subject) set() *document.RuleSet {
	if s.layer() == nil {
		return nil
	}
	set, _ := s.Doc().Level().Object(s.layer().Rules.Set).(*document.RuleSet)
	return set
}

// sheet returns the key of the set's sheet, or 0.
func (s subject) sheet() document.SheetKey {
	if set := s.set(); set != nil {
		if sheet, ok := s.Doc().Level().Object(set.Sheet).(*document.Sheet); ok {
			return sheet.Key
		}
	}
	return 0
}

func (s subject) legend() (l legend) {
	if set := s.set(); set != nil {
		l.groups = set.Rules.ValueGroups
		if source := s.Doc().Level().Layer(s.layer().Rules.Source); source != nil {
			l.values = source.Values
		}
	}
	return l
}

// find returns a group, or a rule with its group. Neither may be written to.
func (s subject) find(id int) (*document.RuleGroup, *document.Rule) {
	set := s.set()
	if set == nil {
		return nil, nil
	}
	at, ok := rulecmd.Find(&set.Rules, id)
	switch {
	case !ok:
		return nil, nil
	case at.Rule < 0:
		return &set.Rules.Groups[at.Group], nil
	}
	return &set.Rules.Groups[at.Group], &set.Rules.Groups[at.Group].Rules[at.Rule]
}

// rule returns the selected rule, or a blank one.
func (s subject) rule() *document.Rule {
	if _, rule := s.find(s.state().selected); rule != nil {
		return rule
	}
	return new(document.NewRule(nothing))
}

// group returns the selected group, or a blank one.
func (s subject) group() *document.RuleGroup {
	if group, _ := s.find(s.state().selected); group != nil {
		return group
	}
	return &document.RuleGroup{}
}

func (s subject) selectID(id int) {
	s.state().selected = id
	s.Work.Touch(session.Tooling)
}

// run runs a command on the set, and shows its error.
func (s subject) run(command func(*session.Session, document.ID) error) {
	if set := s.set(); set != nil {
		s.Work.Log.Report(command(s.Doc().Session, set.ID))
	}
}

// changeRule edits the selected rule. All that one drag changes is one step.
func (s subject) changeRule(step string, change func(*document.Rule)) {
	s.run(func(level *session.Session, set document.ID) error {
		return level.Do(step, func(tx *undo.Tx) {
			if drag := s.Kit.Dragging(); drag != 0 {
				tx.MergeAs(fmt.Sprint("rule", drag))
			}
			tx.Fail(rulecmd.ChangeRule(level, set, s.state().selected, step, change))
		})
	})
}

// ruleMember binds a control to a member of the selected rule.
func ruleMember[T any](s subject, name string, at func(*document.Rule) *T) kit.Binding[T] {
	return kit.Accessors(func() T { return *at(s.rule()) }, func(v T) {
		s.changeRule("Set rule's "+name, func(r *document.Rule) { *at(r) = v })
	})
}

// groupMember binds a control to a member of the selected group.
func groupMember[T any](s subject, name string, at func(*document.RuleGroup) *T) kit.Binding[T] {
	return kit.Accessors(func() T { return *at(s.group()) }, func(v T) {
		s.run(func(level *session.Session, set document.ID) error {
			return rulecmd.ChangeGroup(level, set, s.state().selected, "Set group's "+name, func(g *document.RuleGroup) { *at(g) = v })
		})
	})
}

func (s subject) variantPicture(key document.SheetKey, v document.RuleVariant, stamp bool) image.Image {
	if len(v.Tiles) == 0 || s.Doc() == nil {
		return nil
	}
	return s.pictures.get(func() image.Image { return variantPicture(s.Work.Assets, s.Doc().Level(), key, v, stamp) }, key, v.Tiles, stamp)
}

// changingForm is a form whose rows are built again when their shape changes, and else only read again.
type changingForm struct {
	*kit.Form
	object  fyne.CanvasObject
	shape   func() string
	build   func(*kit.Form)
	current string
}

func newChangingForm(k *kit.Kit, shape func() string, build func(*kit.Form)) *changingForm {
	f := &changingForm{Form: k.Form(), shape: shape, build: build}
	f.LabelWidth = 84
	f.object = f.Scrolling()
	return f
}

func (f *changingForm) update() {
	if shape := f.shape(); shape != f.current || f.Rows() == 0 {
		f.current = shape
		f.Clear()
		f.build(f.Form)
		defer f.Rescroll(false)
	}
	f.Update()
}
