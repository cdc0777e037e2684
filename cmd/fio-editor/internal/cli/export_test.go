package cli

import (
	"context"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/bundle"
)

// inExamples moves into a folder that has a copy of the examples in src.
func inExamples(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir+"/src", os.DirFS("../../../../examples")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
}

func TestAnExportedGameStandsInForItsLevel(t *testing.T) {
	inExamples(t)
	leveltest.WriteFile(t, ".", "run.fioreplay", leveltest.ReadFile(t, "src/village.fioreplay"))
	contains(t, succeed(t, "export src/village.fio -o v.fiogame").stdout, "v.fiogame: 1 level and ")
	source := succeed(t, "play src/village.fio --headless --replay run.fioreplay --json").stdout
	counts := strings.Split(succeed(t, "info src/village.fio").stdout, "\n")[1:7]
	if err := os.RemoveAll("src"); err != nil {
		t.Fatal(err)
	}
	leveltest.Same(t, "the outcome", succeed(t, "play v.fiogame --headless --replay run.fioreplay --json").stdout, source)
	contains(t, succeed(t, "info v.fiogame").stdout, counts...)
	contains(t, succeed(t, "check v.fiogame").stdout, "0 errors, 0 warnings")
}

func TestExportRefusesWhatItCannotDo(t *testing.T) {
	inExamples(t)
	succeed(t, "export src/hills.fio -o h.fiogame")
	before := leveltest.ReadFile(t, "h.fiogame")
	leveltest.WriteFile(t, ".", "cut.fiogame", before[:999])
	for _, name := range []string{"isometric.png", "sprites.png"} {
		if err := os.Remove("src/art/" + name); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		line string
		code int
		want []string
	}{
		{"export src/hills.fio -o h.fiogame", exitFault, []string{"2 assets are missing", "isometric.png", "sprites.png"}},
		{"export src/none.fio -o h.fiogame --watch", exitFault, []string{"none.fio"}},
		{"export src/keep.fio -o no/k.fiogame", exitFault, []string{"its folder is missing"}},
		{"export src/keep.fio -o game --playable", exitFault, []string{"fio-player", "is not beside the editor"}},
		{"export src/keep.fio", exitUsage, []string{"-o OUT.fiogame"}},
		{"export src/keep.fio -o src/keep.fio", exitUsage, []string{"-o OUT.fiogame"}},
		{"export src/keep.fio --playable", exitUsage, []string{"-o FOLDER"}},
		{"export h.fiogame -o i.fiogame", exitUsage, []string{"is a game already"}},
		{"convert h.fiogame h.fio", exitFault, []string{"it is an exported game"}},
		{"play cut.fiogame --headless", exitFault, []string{"cut.fiogame: it is not a bundle"}},
	} {
		r := run(c.line)
		leveltest.Same(t, c.line, r.code, c.code)
		contains(t, r.stderr, c.want...)
	}
	leveltest.Same(t, "the earlier bundle is whole", leveltest.ReadFile(t, "h.fiogame") == before, true)
}

// transcript is what a command that is still running has printed.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (s *transcript) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.Write(p)
}

// await waits for some words, and forgets all up to then.
func (s *transcript) await(t *testing.T, words string) {
	t.Helper()
	for start := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		s.mu.Lock()
		text := s.text.String()
		if strings.Contains(text, words) {
			s.text.Reset()
			s.mu.Unlock()
			return
		}
		s.mu.Unlock()
		if time.Since(start) > 30*time.Second {
			t.Fatalf("waited in vain for %q after:\n%s", words, text)
		}
	}
}

func TestWatchExportsOnEveryChangeAndOutlivesAFault(t *testing.T) {
	inExamples(t)
	root := Root("", nil)
	out := &transcript{}
	code := make(chan int)
	running, interrupt := context.WithCancel(t.Context())
	root.SetContext(running)
	root.SetOut(out)
	root.SetErr(out)
	go func() { code <- Run(root, strings.Fields("export src/hills.fio -o src/h.fiogame --watch")) }()
	exported := func(entry string) string {
		out.await(t, "h.fiogame: 1 level")
		b, err := bundle.Open("src/h.fiogame", bundle.Options{})
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = b.Close() }()
		data, _ := b.ReadFile(entry) // the caller compares it
		return string(data)
	}
	contains(t, exported("game.json"), `"Hills"`)
	leveltest.WriteFile(t, "src", "hills.fio", strings.Replace(leveltest.ReadFile(t, "src/hills.fio"), `"Hills"`, `"Dales"`, 1))
	contains(t, exported("game.json"), `"Dales"`)

	if err := os.Remove("src/art/slime.png"); err != nil {
		t.Fatal(err)
	}
	out.await(t, "slime.png")
	other := leveltest.ReadFile(t, "src/art/slime-attack.png")
	leveltest.WriteFile(t, "src", "art/slime.png", other)
	leveltest.Same(t, "the repainted picture", exported("assets/art/slime.png") == other, true)

	leveltest.WriteFile(t, "src", "project.fioproj", `{"format": "fio-project", "version": 1, "name": "Downs"}`)
	contains(t, exported("game.json"), `"Downs"`)
	interrupt()
	leveltest.Same(t, "exit code", <-code, exitOK)
}
