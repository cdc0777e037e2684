package ruleedit

import (
	"fio-editor/document"
	"fio-editor/internal/editing/rules/rulecmd"
	"fio-editor/internal/editing/session"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
)

// destination returns the place that a dragged row would go to. Groups go only between groups, and rules only into them.
func (l *ruleList) destination(from int, to kit.Drop) (rulecmd.Place, bool) {
	place := l.rows[to.Index].Place
	last := to.Index == len(l.rows)-1 || l.rows[to.Index+1].Rule < 0
	switch {
	case l.rows[from].Rule >= 0 && place.Rule < 0:
		return rulecmd.Place{Group: place.Group}, to.Side >= 0
	case l.rows[from].Rule >= 0:
		place.Rule += max(to.Side, 0)
		return place, to.Side != 0
	case to.Side > 0:
		place.Group++
		return place, last
	}
	return place, to.Side < 0 && place.Rule < 0
}

// add runs a command that makes a rule or a group, and shows that.
func (l *ruleList) add(command func(*session.Session, document.ID) (int, error)) {
	l.run(func(level *session.Session, set document.ID) error {
		id, err := command(level, set)
		if err == nil {
			l.reveal(id)
		}
		return err
	})
}

func (l *ruleList) addRule() {
	l.add(func(level *session.Session, set document.ID) (int, error) {
		return rulecmd.AddRule(level, set, l.state().selected, l.brush())
	})
}

func (l *ruleList) addGroup() {
	l.add(func(level *session.Session, set document.ID) (int, error) {
		return rulecmd.AddGroup(level, set, "New group")
	})
}

func (l *ruleList) duplicate() {
	l.add(func(level *session.Session, set document.ID) (int, error) {
		return rulecmd.Duplicate(level, set, l.state().selected)
	})
}

func (l *ruleList) remove() {
	l.run(func(level *session.Session, set document.ID) error {
		return rulecmd.Delete(level, set, l.state().selected)
	})
}

func (l *ruleList) toggle(id int) {
	l.run(func(level *session.Session, set document.ID) error { return rulecmd.Toggle(level, set, id) })
}

func (l *ruleList) menu(c kit.Click) {
	if l.set() == nil {
		return
	}
	items := []kit.Item{
		{Title: "Add Rule", Icon: themes.IconAdd, Run: l.addRule},
		{Title: "Add Group", Icon: themes.IconFolder, Run: l.addGroup},
	}
	if c.Index >= 0 {
		id := l.rows[c.Index].id
		l.selectID(id)
		items = append(items, kit.Item{},
			kit.Item{Title: "Switch On or Off", Icon: themes.IconEye, Run: func() { l.toggle(id) }},
			kit.Item{Title: "Duplicate", Icon: themes.IconDuplicate, Run: l.duplicate},
			kit.Item{Title: "Delete", Icon: themes.IconDelete, Run: l.remove})
	}
	l.Kit.Menu(c.At, append(items, kit.Item{},
		kit.Item{Title: "Fold All", Run: func() { l.foldAll(true) }},
		kit.Item{Title: "Unfold All", Run: func() { l.foldAll(false) }}))
}
