package promise

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"testing"
)

// typeName is a type and the name of its package.
type typeName struct{ pkg, name string }

// formerNames gives each renamed type the name under which it was released.
// That name lives on as an alias, in the deprecated.go of its package.
type formerNames map[typeName]string

func readFormerNames(t *testing.T) formerNames {
	names := formerNames{}
	for _, pattern := range []string{"*/deprecated.go", "*/*/deprecated.go"} {
		files, err := fs.Glob(os.DirFS(root), pattern)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range files {
			file, err := parser.ParseFile(token.NewFileSet(), path.Join(root, name), nil, parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			for node := range ast.Preorder(file) {
				if spec, ok := node.(*ast.TypeSpec); ok && spec.Assign.IsValid() {
					if target, ok := spec.Type.(*ast.Ident); ok {
						names[typeName{file.Name.Name, target.Name}] = spec.Name.Name
					}
				}
			}
		}
	}
	return names
}

// restore spells the types under a node of a package as they were released.
// The names of fields, functions and constants stay, since no alias covers them.
func (f formerNames) restore(pkg string, node ast.Node) {
	ast.Inspect(node, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			if n.Recv != nil {
				f.restore(pkg, n.Recv)
			}
			f.restore(pkg, n.Type)
		case *ast.StructType:
			for _, field := range n.Fields.List {
				if field.Names != nil { // an embedded type is the name of its field
					f.restore(pkg, field.Type)
				}
			}
		case *ast.Field:
			f.restore(pkg, n.Type)
		case *ast.SelectorExpr:
			if other, ok := n.X.(*ast.Ident); ok {
				f.restore(other.Name, n.Sel)
			}
		case *ast.Ident:
			if former, ok := f[typeName{pkg, n.Name}]; ok {
				n.Name = former
			}
		case *ast.ValueSpec:
		default:
			return true
		}
		return false
	})
}
