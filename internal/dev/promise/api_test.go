package promise

import (
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "add the new names to testdata/api.txt, and write the references of the script APIs")

const (
	root   = "../../.."
	record = root + "/testdata/api.txt"
)

func TestEveryExportedNameIsRecordedAndStays(t *testing.T) {
	data, err := os.ReadFile(record)
	if err != nil {
		t.Fatal(err)
	}
	promised := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' || r == '\r' })
	now := slices.Concat(exported(t, nil), scriptPromises(), exportPromises())
	asReleased := exported(t, readFormerNames(t))
	for _, line := range promised {
		if !slices.Contains(now, line) && !slices.Contains(asReleased, line) {
			t.Errorf("gone or changed, although it was released: %s", line)
		}
	}
	for _, line := range now {
		if !*update && !slices.Contains(promised, line) {
			t.Errorf("new, and a promise for ever; make it internal, or record it with -update: %s", line)
		}
	}
	if *update && !t.Failed() {
		all := slices.Concat(promised, now)
		slices.Sort(all)
		if err := os.WriteFile(record, []byte(strings.Join(slices.Compact(all), "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// exported returns a line for each name that another module or a script can use.
func exported(t *testing.T, former formerNames) (lines []string) {
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, d fs.DirEntry, err error) error {
		inProgram := strings.HasPrefix(name, "cmd/")
		switch {
		case err != nil:
			return err
		case d.IsDir() && (d.Name() == "internal" && !inProgram || d.Name() == "testdata" || name != "." && d.Name()[0] == '.'):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), path.Join(root, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		owner, promises := path.Dir(name), describe
		if inProgram {
			owner, promises = path.Join(strings.Split(name, "/")[:2]...), commandLine
		} else {
			ast.FileExports(file)
		}
		for _, decl := range file.Decls {
			former.restore(file.Name.Name, decl)
			for _, line := range promises(decl) {
				lines = append(lines, owner+": "+line)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func describe(decl ast.Decl) (lines []string) {
	switch d := decl.(type) {
	case *ast.FuncDecl:
		if d.Recv == nil {
			return []string{"func " + d.Name.Name + signature(d.Type)}
		}
		if receiver := types.ExprString(d.Recv.List[0].Type); ast.IsExported(strings.TrimPrefix(receiver, "*")) {
			return []string{fmt.Sprintf("func (%s) %s%s", receiver, d.Name.Name, signature(d.Type))}
		}
	case *ast.GenDecl:
		for _, spec := range d.Specs {
			switch s := spec.(type) {
			case *ast.ValueSpec:
				for _, name := range s.Names {
					if name.IsExported() {
						lines = append(lines, d.Tok.String()+" "+name.Name)
					}
				}
			case *ast.TypeSpec:
				lines = append(lines, describeType(s)...)
			}
		}
	}
	return lines
}

func describeType(s *ast.TypeSpec) []string {
	start := "type " + s.Name.Name + " "
	var members *ast.FieldList
	switch t := s.Type.(type) {
	case *ast.StructType:
		start, members = start+"struct", t.Fields
	case *ast.InterfaceType:
		start, members = start+"interface", t.Methods
	default:
		return []string{start + types.ExprString(t)}
	}
	lines := []string{start}
	for _, member := range members.List {
		if member.Names == nil {
			lines = append(lines, start+", "+types.ExprString(member.Type))
		}
		for _, name := range member.Names {
			lines = append(lines, start+", "+name.Name+" "+spell(member.Type))
		}
	}
	return lines
}

func spell(e ast.Expr) string {
	if f, ok := e.(*ast.FuncType); ok {
		return "func" + signature(f)
	}
	return types.ExprString(e)
}

// signature leaves out the names of parameters, which may change.
func signature(f *ast.FuncType) string {
	list := func(fields *ast.FieldList) string {
		var all []string
		for i := 0; fields != nil && i < len(fields.List); i++ {
			all = append(all, slices.Repeat([]string{spell(fields.List[i].Type)}, max(len(fields.List[i].Names), 1))...)
		}
		return "(" + strings.Join(all, ", ") + ")"
	}
	return list(f.Params) + strings.TrimSuffix(" "+list(f.Results), " ()")
}
