package check

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
)

// Link is a wire or a reference whose target its own level lacks. Another room of a world may have that.
type Link struct {
	// Title names it with its owner, as the start of a message.
	Title string
	// It leads to ID, or else to Name.
	ID   document.ID
	Name string
	// Field is set for a reference, and Input for a wire.
	Field, Input string
	// Local is set if play follows it only within its room, even by ID.
	Local bool
}

// localFields are the references of built-in classes that make paths and pair portals.
var localFields = []string{"patrol", "path", "next", "target"}

// noteLink adds a link, which a phrase names, to the problem that has just been reported.
func (x *objectCheck) noteLink(phrase string, link Link) {
	link.Title = title(x.object) + ": " + phrase
	if e, ok := x.object.(*document.Entity); ok && slices.Contains(localFields, link.Field) {
		_, link.Local = classes.Read(x.level, e).Builtin().Def(link.Field)
	}
	x.problems[len(x.problems)-1].Missing = &link
}

// arrivesElsewhere reports whether a field is the arrival of a level changer that names its level, where the entity then is.
func (x *objectCheck) arrivesElsewhere(field string) bool {
	e, ok := x.object.(*document.Entity)
	if !ok || field != classes.ArrivalField {
		return false
	}
	reader := classes.Read(x.level, e)
	return reader.Has(behavior.Exit) && reader.FileAsGiven("level") != ""
}

// Exits lists the level changers, as of the last call of [Checker.Problems]. Checking their arrivals takes other levels.
func (c *Checker) Exits() []document.ID { return c.withTrait(behavior.Exit).sorted() }
