package promise

import (
	"fmt"
	"go/ast"
	"go/types"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"fio-editor/internal/base/preset"
	"fio-editor/internal/export/formats"
	"fio-editor/internal/project/build"
)

var definesFlag = regexp.MustCompile(`VarP?$`)

// literal returns the string that an expression begins with.
func literal(e ast.Expr) (text string) {
	switch e := e.(type) {
	case *ast.BinaryExpr:
		return literal(e.X)
	case *ast.BasicLit:
		text, _ = strconv.Unquote(e.Value) // a number is no name
	}
	return text
}

// commandLine returns a line for each subcommand, flag and JSON key of a program's declaration.
func commandLine(decl ast.Decl) (lines []string) {
	command := ""
	ast.Inspect(decl, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.KeyValueExpr:
			if types.ExprString(n.Key) == "Use" {
				command, _, _ = strings.Cut(literal(n.Value), " ")
				lines = append(lines, "command "+command)
			}
		case *ast.CallExpr:
			if method, ok := n.Fun.(*ast.SelectorExpr); ok && definesFlag.MatchString(method.Sel.Name) && len(n.Args) > 2 {
				words := []string{"flag", command, "--" + literal(n.Args[1])}
				if strings.HasSuffix(method.Sel.Name, "P") {
					words = append(words, "-"+literal(n.Args[2]))
				}
				lines = append(lines, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
			}
		case *ast.ValueSpec: // a flag that several commands share
			for i, value := range n.Values {
				if strings.HasSuffix(n.Names[i].Name, "Flag") {
					lines = append(lines, "flag --"+literal(value))
				}
			}
		case *ast.TypeSpec:
			ast.Inspect(n, func(member ast.Node) bool {
				if f, ok := member.(*ast.Field); ok && f.Tag != nil {
					key, _, _ := strings.Cut(reflect.StructTag(literal(f.Tag)).Get("json"), ",")
					lines = append(lines, fmt.Sprintf("json %s.%s", n.Name, key))
				}
				return true
			})
		}
		return true
	})
	return lines
}

// exportPromises lists the names by which convert and presets know formats and their options.
func exportPromises() (lines []string) {
	for _, option := range preset.All() {
		lines = append(lines, "cmd/fio-editor: flag convert --"+option.Flag)
	}
	for _, f := range build.Formats(formats.Builtin()) {
		lines = append(lines, "cmd/fio-editor: format "+f.Name)
	}
	return lines
}
