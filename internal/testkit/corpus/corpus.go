// Package corpus finds other people's real files for tests. They lie outside the
// project, in ../shared/corpus or where FIO_CORPUS says, and tests that need
// them skip when they are absent.
package corpus

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Path returns a file or folder of the corpus, or skips the test.
func Path(t testing.TB, name string) string {
	t.Helper()
	root := os.Getenv("FIO_CORPUS")
	if root == "" {
		root = filepath.Join(moduleRoot(t), "..", "shared", "corpus")
	}
	if _, err := os.Stat(root); err != nil {
		t.Skipf("no corpus of real files at %s", root)
	}
	return filepath.Join(root, filepath.FromSlash(name))
}

// moduleRoot is found from the test's folder, as a build with -trimpath does not know its sources.
func moduleRoot(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatal("the test does not run inside the module")
	return ""
}

// Glob lists the files under a folder of the corpus that have one of the
// extensions, or skips the test.
func Glob(t testing.TB, folder string, extensions ...string) []string {
	t.Helper()
	var files []string
	err := filepath.WalkDir(Path(t, folder), func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() && slices.Contains(extensions, strings.ToLower(filepath.Ext(path))) {
			files = append(files, path)
		}
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("the corpus has no %v under %s: %v", extensions, folder, err)
	}
	return files
}
