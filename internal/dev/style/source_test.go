package style

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"sync"
	"testing"
)

const root = "../../.."

var positions = token.NewFileSet()

var parseModule = sync.OnceValues(func() (files []*ast.File, err error) {
	module := os.DirFS(root)
	err = fs.WalkDir(module, ".", func(name string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case d.IsDir() && (d.Name() == "testdata" || name != "." && d.Name()[0] == '.'):
			return fs.SkipDir
		case path.Ext(name) != ".go":
			return nil
		}
		text, err := fs.ReadFile(module, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(positions, name, text, parser.SkipObjectResolution)
		files = append(files, file)
		return err
	})
	return files, err
})

// moduleFiles returns every Go file of the module, for all systems, tests included.
func moduleFiles(t *testing.T) []*ast.File {
	t.Helper()
	files, err := parseModule()
	if err != nil || len(files) == 0 {
		t.Fatalf("parsed %d files: %v", len(files), err)
	}
	return files
}

// parse returns a file that holds some declarations.
func parse(t *testing.T, declarations string) *ast.File {
	t.Helper()
	file, err := parser.ParseFile(positions, "example/example.go", "package example\n"+declarations, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	return file
}
