package style

import (
	"go/ast"
	"go/types"
	"maps"
	"path"
	"strings"
	"testing"
)

const maxMethods = 80

func TestNoTypeHasTooManyMethods(t *testing.T) {
	for name, count := range countMethods(moduleFiles(t)) {
		if count > maxMethods {
			t.Errorf("%s has %d methods, and the limit is %d: give one of its jobs a type of its own", name, count, maxMethods)
		}
	}
}

func TestMethodsCountOnceWhateverTheirReceiver(t *testing.T) {
	got := countMethods([]*ast.File{
		parse(t, "func (a) x() {}; func (*a) y() {}; func (*b[T]) x() {}; func plain() {}"),
		parse(t, "func (a) x() {}; func (b[U]) y() {}; func (a) z() {}"),
	})
	if want := map[string]int{"example.a": 3, "example.b": 2}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// countMethods counts by folder and type. A method that is declared once for each system counts once.
func countMethods(files []*ast.File) map[string]int {
	counts := map[string]int{}
	seen := map[string]bool{}
	for _, file := range files {
		folder := path.Dir(positions.File(file.Pos()).Name())
		for _, decl := range file.Decls {
			f, ok := decl.(*ast.FuncDecl)
			if !ok || f.Recv == nil {
				continue
			}
			receiver, _, _ := strings.Cut(strings.TrimPrefix(types.ExprString(f.Recv.List[0].Type), "*"), "[")
			owner := folder + "." + receiver
			if method := owner + "." + f.Name.Name; !seen[method] {
				seen[method] = true
				counts[owner]++
			}
		}
	}
	return counts
}
