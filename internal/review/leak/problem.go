package leak

import (
	"fio-editor/document"
	"fio-editor/internal/review/check"
)

// Rule is that of a leak in Problems.
const Rule check.Rule = "leak"

// Problem returns the leak as Problems lists it.
func (l *Leak) Problem(level *document.Level) check.Problem {
	return check.Problem{Severity: check.Error, Rule: Rule, Object: l.Entity, Message: l.Describe(level)}
}
