package worldcheck

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/project/index"
	"fio-editor/internal/review/check"
	"fio-editor/undo"
)

// acrossRooms says what is wrong with a link that leads nowhere in its own room, if anything is.
func (w World) acrossRooms(p check.Problem) (check.Problem, bool) {
	link := p.Missing
	if link.ID.IsZero() {
		return w.byName(p), true
	}
	room, target, found := w.Find(link.ID)
	takesInput := func(input string) bool { return strings.EqualFold(input, link.Input) }
	switch {
	case !found:
		return p, !w.Reading
	case link.Local:
		p.Message = fmt.Sprintf("%s leads into %s, but paths and portals stay within their own room", link.Title, room.Name)
	case link.Field == "" && len(target.Inputs) > 0 && !slices.ContainsFunc(target.Inputs, takesInput):
		p.Rule = check.UnknownPort
		p.Message = fmt.Sprintf("%s ends at an input that %s in %s does not have", link.Title, titleOf(target), room.Name)
	default:
		return p, false
	}
	return p, true
}

// byName tells where a name is that only other rooms have. If one entity has it, the fix links to that by its ID.
func (w World) byName(p check.Problem) check.Problem {
	link := *p.Missing
	var holders []document.ID
	var firstRoom string
	for _, room := range w.Layout.Rooms {
		if named := w.Index.Named(room.ID, link.Name); len(named) > 0 {
			holders = append(holders, named...)
			firstRoom = cmp.Or(firstRoom, room.Name)
		}
	}
	if len(holders) == 0 {
		return p
	}
	p.Message = fmt.Sprintf("%s leads to %q in %s, but a name reaches only within its own room", link.Title, link.Name, firstRoom)
	if owner := p.Object; len(holders) == 1 && !link.Local {
		p.Other = p.Fix
		p.Fix = check.Fix{Title: "Link it directly", Apply: func(tx *undo.Tx) {
			edit.Change(tx, owner, func(e *document.Entity) { retarget(e, link, holders[0]) })
		}}
	}
	return p
}

func retarget(e *document.Entity, link check.Link, to document.ID) {
	if link.Field != "" {
		e.Fields = e.Fields.With(link.Field, document.Value{Kind: document.RefValue, Ref: to})
		return
	}
	e.Wires = slices.Clone(e.Wires)
	for i, w := range e.Wires {
		if w.Target.IsZero() && w.TargetName == link.Name {
			e.Wires[i].Target, e.Wires[i].TargetName = to, ""
		}
	}
}

// titleOf names an entity as other problems do.
func titleOf(e index.Entry) string {
	class := cmp.Or(e.Class, "entity")
	if e.Name == "" {
		return class
	}
	return fmt.Sprintf("%s %q", class, e.Name)
}
