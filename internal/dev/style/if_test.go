package style

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"testing"
)

func TestNoIfHidesASideEffect(t *testing.T) {
	for _, file := range moduleFiles(t) {
		for _, at := range hiddenEffects(file) {
			t.Errorf("%s: put the initialiser on a line of its own, before the if", positions.Position(at))
		}
	}
}

func TestOnlyInitialisersThatFeedTheConditionPass(t *testing.T) {
	for start, passes := range map[string]bool{
		"x > 0":                           true,
		"err := f(); err != nil":          true,
		"v, ok := m[k]; ok":               true,
		"n := len(s); n > 1":              true,
		"s.v, err = f(); err != nil":      true,
		"s.readErr = f(); s.readErr != e": true,
		"v, ok = m[k]; !ok":               true,
		"f(); x > 0":                      false,
		"x++; x > 0":                      false,
		"x += 2; x > 0":                   false,
		"s.x = f(); s.x > 0":              false,
		"s.x = f(); err != nil":           false,
		"v, err = f(); x > 0":             false,
	} {
		if got := hiddenEffects(parse(t, "func f() { if "+start+" {} }")); (len(got) == 0) != passes {
			t.Errorf("if %s has %d findings", start, len(got))
		}
	}
}

// hiddenEffects finds the if statements whose initialiser neither declares
// variables nor assigns the error or ok that the condition tests.
func hiddenEffects(file *ast.File) (found []token.Pos) {
	for node := range ast.Preorder(file) {
		s, ok := node.(*ast.IfStmt)
		if !ok || s.Init == nil {
			continue
		}
		a, ok := s.Init.(*ast.AssignStmt)
		if !ok || a.Tok != token.DEFINE && !assignsTestedResult(a, s.Cond) {
			found = append(found, s.Pos())
		}
	}
	return found
}

var errorOrOK = regexp.MustCompile(`(\bok|\berr|Err)$`)

// assignsTestedResult takes for an error or an ok the last of several results, or a variable that is named as one.
func assignsTestedResult(a *ast.AssignStmt, condition ast.Expr) bool {
	if a.Tok != token.ASSIGN || len(a.Rhs) > 1 {
		return false
	}
	last := types.ExprString(a.Lhs[len(a.Lhs)-1])
	if len(a.Lhs) == 1 && !errorOrOK.MatchString(last) {
		return false
	}
	return slices.ContainsFunc(slices.Collect(ast.Preorder(condition)), func(n ast.Node) bool {
		e, ok := n.(ast.Expr)
		return ok && types.ExprString(e) == last
	})
}
