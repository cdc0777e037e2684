package check

import (
	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
)

// arrivesElsewhere reports whether a field is the arrival of a level changer that names its level, where the entity then is.
func (x *objectCheck) arrivesElsewhere(field string) bool {
	e, ok := x.object.(*document.Entity)
	if !ok || field != classes.ArrivalField {
		return false
	}
	reader := classes.Read(x.level, e)
	return reader.Has(behavior.Exit) && reader.FileAsGiven("level") != ""
}
