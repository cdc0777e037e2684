package loaders

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/loadertest"
)

// archiveCases are those of the ZIP reader, which only the JavaScript loader has of its own.
func archiveCases(t *testing.T) []loadertest.Case {
	small := loadertest.Small()
	flipped := small.Zip()
	flipped[bytes.Index(flipped, []byte("IDAT"))+9] ^= 1
	twice := bytes.ReplaceAll(small.With("b.fio", "").Zip(), []byte("b.fio"), []byte("a.fio"))
	// From 65,535 entries on, an archive ends with the records of ZIP64.
	many := small.With("full.png", strings.Repeat("x", 0xffff)).With("long.png", strings.Repeat("xyz", 50000))
	for i := range 0xffff {
		many[fmt.Sprint("z", i, ".png")] = ""
	}
	return []loadertest.Case{
		loadertest.Damaged(t, "flipped.fiogame", flipped, "heights.png: it is damaged"),
		loadertest.Damaged(t, "twice.fiogame", twice, `the entry "a.fio" is there twice`),
		loadertest.Damaged(t, "path.fiogame", small.With("../a", "").Zip(), `the entry "../a" is not a plain relative path`),
		loadertest.Damaged(t, "empty.fiogame", nil, "it is not a bundle"),
		loadertest.Sound(t, "many.fiogame", many.Zip()),
	}
}

func TestTheJavaScriptLoaderGivesWhatTheGoLoaderGives(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("node is not installed; make test installs it")
	}
	cases := slices.Concat(commonCases(t), loadertest.Frozen(t, root+"testdata/v2"), loadertest.Heightmaps(t), archiveCases(t))
	dir := t.TempDir()
	loadertest.Write(t, dir, cases)
	must(0, os.CopyFS(filepath.Join(dir, "fiogame"), os.DirFS(root+"loaders/js")))
	must(0, os.CopyFS(dir, os.DirFS("testdata/node")))
	leveltest.WriteFile(t, dir, "package.json", `{"type": "module"}`)

	var failure strings.Builder
	node := exec.Command("node", "main.js")
	node.Dir, node.Stderr = dir, &failure
	output, err := node.Output()
	if err != nil {
		t.Fatalf("node: %v\n%s", err, &failure)
	}
	var descriptions []string
	must(0, json.Unmarshal(output, &descriptions))
	loadertest.Judge(t, cases, descriptions, loadertest.HeightSlack)
}
