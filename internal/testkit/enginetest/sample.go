// Package enginetest runs the games of the samples folder in their engines, for "make engines".
// It expects the repository's root as the working folder, with the editor built and the npm packages installed.
//
// A check copies a sample, exports a level into the copy, runs it and judges the result:
//
//	sample := enginetest.New(t, "phaser")
//	sample.Export("cliffs.fio", "level/cliffs.tmj", "--embed-tilesets")
//	result := sample.Page("index.html")
//	report := enginetest.Report[struct{ X, Y float64 }](result)
//	result.WantColor("the sky", image.Pt(8, 8), sky, 1)
//
// The copy and what it gave stay in out/engines, to be looked at.
package enginetest

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

const (
	editor   = "bin/fio-editor"
	packages = ".tools/engines"
	// timeout is how long one program may take. It bounds failures and measures nothing.
	timeout = 5 * time.Minute
)

// Sample is a copy of a sample's folder.
type Sample struct {
	Dir  string // the copy's absolute path
	t    *testing.T
	runs int
}

// NewEmpty makes an empty folder that is named after the test.
func NewEmpty(t *testing.T) *Sample {
	t.Helper()
	s := &Sample{t: t}
	s.Dir = s.Source("out", "engines", t.Name())
	s.must(os.RemoveAll(s.Dir))
	s.must(os.MkdirAll(s.Dir, 0o777))
	return s
}

// New copies samples/NAME. If that has a package.json, the copy gets the node_modules that "npm install" would give it.
func New(t *testing.T, name string) *Sample {
	t.Helper()
	s := NewEmpty(t)
	s.must(os.CopyFS(s.Dir, os.DirFS(s.Source("samples", name))))
	if _, err := os.Stat(s.Path("package.json")); err == nil {
		s.linkPackages()
	}
	return s
}

// linkPackages stands in for "npm install", so the sample must ask for the very versions that are installed.
func (s *Sample) linkPackages() {
	s.t.Helper()
	installed := s.dependencies(s.Source(packages, "package.json"))
	s.must(os.MkdirAll(s.Path("node_modules"), 0o777))
	for name, version := range s.dependencies(s.Path("package.json")) {
		if installed[name] != version {
			s.t.Fatalf("the sample asks for %s %s, but internal/dev/engines/package.json has %q", name, version, installed[name])
		}
		s.must(os.RemoveAll(s.Path("node_modules", name)))
		s.must(os.Symlink(s.Source(packages, "node_modules", name), s.Path("node_modules", name)))
	}
}

func (s *Sample) dependencies(file string) map[string]string {
	s.t.Helper()
	data, err := os.ReadFile(file)
	s.must(err)
	var manifest struct{ Dependencies map[string]string }
	s.must(json.Unmarshal(data, &manifest))
	return manifest.Dependencies
}

func (s *Sample) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// Path returns the absolute path of a file of the copy.
func (s *Sample) Path(parts ...string) string {
	return filepath.Join(s.Dir, filepath.Join(parts...))
}

// Source returns the absolute path of a file of the repository.
func (s *Sample) Source(parts ...string) string {
	s.t.Helper()
	file, err := filepath.Abs(filepath.Join(parts...))
	s.must(err)
	return file
}

// Write adds a file to the copy.
func (s *Sample) Write(name, text string) {
	s.t.Helper()
	s.must(os.MkdirAll(filepath.Dir(s.Path(name)), 0o777))
	s.must(os.WriteFile(s.Path(name), []byte(text), 0o666))
}

// Export converts a file of the examples folder into a file of the copy.
func (s *Sample) Export(example, output string, flags ...string) {
	s.t.Helper()
	s.must(os.MkdirAll(filepath.Dir(s.Path(output)), 0o777))
	s.Editor(append([]string{"convert", s.Source("examples", example), output}, flags...)...)
}

// Editor runs a subcommand of fio-editor in the copy, such as "render" for a picture to compare with.
func (s *Sample) Editor(args ...string) (output string) {
	s.t.Helper()
	return s.Command(s.Source(editor), args...)
}

// Command runs a program that needs no display in the copy, and returns all that it printed.
// The test fails if the program does.
func (s *Sample) Command(program string, args ...string) (output string) {
	s.t.Helper()
	output, err := s.run(nil, program, args...)
	s.must(err)
	return output
}

// run gives the program a home of its own, so that it neither reads nor changes the user's settings.
func (s *Sample) run(env []string, program string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(s.t.Context(), timeout)
	defer cancel()
	command := exec.CommandContext(ctx, program, args...)
	command.Dir = s.Dir
	command.WaitDelay = time.Second
	command.Env = append(command.Environ(), env...)
	home := s.t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"} {
		command.Env = append(command.Env, name+"="+home)
	}
	output, err := command.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", filepath.Base(program), err, output)
	}
	return string(output), nil
}
