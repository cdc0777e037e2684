package script

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/yuin/gopher-lua/ast"
)

// preparer bounds the work of compiling a parsed script, and rewrites the
// statements that gopher-lua would compile wrongly.
type preparer struct {
	name      string
	constants map[string]bool
	err       error
}

func prepare(name string, statements []ast.Stmt) error {
	p := preparer{name: name, constants: map[string]bool{}}
	p.walk(reflect.ValueOf(statements), 0)
	return p.err
}

func (p *preparer) walk(v reflect.Value, depth int) {
	if p.err != nil {
		return
	}
	switch v.Kind() {
	case reflect.Slice:
		for i := range v.Len() {
			p.walk(v.Index(i), depth)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			p.walk(v.Field(i), depth)
		}
	case reflect.Pointer:
		p.walk(v.Elem(), depth)
	case reflect.String:
		p.constants[v.String()] = true
	case reflect.Interface:
		if node, ok := v.Interface().(ast.PositionHolder); ok {
			p.check(node, depth)
			p.walk(v.Elem(), depth+1)
			v.Set(reflect.ValueOf(mended(node)))
		}
	}
}

func (p *preparer) check(node ast.PositionHolder, depth int) {
	_, jumps := node.(*ast.GotoStmt)
	_, labels := node.(*ast.LabelStmt)
	message := ""
	switch {
	case jumps || labels:
		message = "Lua 5.1 has no goto"
	case depth > MaxNesting:
		message = fmt.Sprintf("expressions or blocks are nested more than %d deep", MaxNesting)
	case len(p.constants) > MaxConstants:
		message = fmt.Sprintf("the script has more than %d different names, numbers and strings", MaxConstants)
	default:
		return
	}
	p.err = &Error{File: p.name, Line: node.Line(), Cause: Syntax, Message: message}
}

func mended(node ast.PositionHolder) ast.PositionHolder {
	switch s := node.(type) {
	case *ast.AssignStmt:
		if len(s.Lhs) > 1 {
			return throughLocals(s)
		}
	case *ast.ArithmeticOpExpr:
		// gopher-lua's power is the same on every processor only for a whole exponent.
		if n, ok := s.Rhs.(*ast.NumberExpr); s.Operator == "^" && (!ok || strings.Trim(n.Value, "0123456789") != "") {
			function := placed(&ast.IdentExpr{Value: powerFunction}, s)
			return placed(&ast.FuncCallExpr{Func: function, Args: []ast.Expr{s.Lhs, s.Rhs}, AdjustRet: true}, s)
		}
	case *ast.GenericForStmt:
		// The state and the control variable of "for k in next, t" would start with stale values.
		_, calls := s.Exprs[len(s.Exprs)-1].(*ast.FuncCallExpr)
		_, spreads := s.Exprs[len(s.Exprs)-1].(*ast.Comma3Expr)
		for !calls && !spreads && len(s.Exprs) < 3 {
			s.Exprs = append(s.Exprs, placed(&ast.NilExpr{}, s))
		}
	}
	return node
}

// throughLocals evaluates both sides of a multiple assignment before it assigns
// anything. gopher-lua assigns as it goes, so that "a, b = b, a" would not swap.
func throughLocals(s *ast.AssignStmt) ast.Stmt {
	places := placed(&ast.LocalAssignStmt{}, s)
	values := placed(&ast.LocalAssignStmt{Exprs: s.Rhs}, s)
	declare := func(in *ast.LocalAssignStmt) ast.Expr {
		name := fmt.Sprintf("(temporary %d)", len(places.Names)+len(values.Names))
		in.Names = append(in.Names, name)
		return placed(&ast.IdentExpr{Value: name}, s)
	}
	var assignments []ast.Stmt
	for _, target := range s.Lhs {
		if index, ok := target.(*ast.AttrGetExpr); ok {
			places.Exprs = append(places.Exprs, index.Object, index.Key)
			target = placed(&ast.AttrGetExpr{Object: declare(places), Key: declare(places)}, s)
		}
		assignments = append(assignments, placed(&ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{declare(values)}}, s))
	}
	return placed(&ast.DoBlockStmt{Stmts: append([]ast.Stmt{places, values}, assignments...)}, s)
}

func placed[N ast.PositionHolder](node N, at ast.PositionHolder) N {
	node.SetLine(at.Line())
	node.SetLastLine(at.LastLine())
	return node
}
