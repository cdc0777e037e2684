// Package editorscripts is the Scripts menu. It loads the editor scripts of the project in front once the user
// has allowed them, follows their files, and puts what they add into the window's registries.
package editorscripts

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fio-editor/internal/editing/scriptapi"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/project/editorscript"
	"fio-editor/internal/project/watch"
	"fio-editor/internal/review/check"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/scriptedit"
	"fio-editor/ui/internal/workspace"
)

// scripts is the editor scripts of the level in front. It belongs to the main thread.
type scripts struct {
	*app.Env
	output *scriptedit.Output
	trust  *trust
	checks *checks

	// project is the folder whose scripts these are; it is empty for a new level.
	project string
	files   []*file
	// watcher follows the project's folder of editor scripts. It may be nil.
	watcher *watch.Watcher
	// reads counts the readings that were begun, so that only the last one counts.
	reads int
	// actions has the IDs of those that the scripts have added.
	actions []string
	// args has the values that were last chosen, by the kind and ID of their entry.
	args map[string]scriptapi.Args
}

// file is a script as it was last read.
type file struct {
	*editorscript.File
	allowed bool
	// inUse is the version whose entries are registered: this one, or the last good one, or nil.
	inUse *editorscript.File
	// faults are entries that could not be registered as they are, and failure is the error of its last run.
	faults  []error
	failure error
}

// Commands adds the Scripts menu.
func Commands(e *app.Env) {
	s := &scripts{Env: e, output: scriptedit.NewOutput(e.Work), args: map[string]scriptapi.Args{}}
	s.trust = &trust{env: e, own: map[string]bool{}}
	s.checks = &checks{work: e.Work, output: s.output}
	s.addMenu()
	e.OnExit(s.stopWatching)
	e.Work.Listen(workspace.Tabs|session.Steps|session.Resources, func(session.Aspect) {
		s.followProject()
		s.checks.follow()
	})
}

func (s *scripts) followProject() {
	project := ""
	if d := s.Doc(); d != nil {
		project = scriptedit.Folder(d)
		d.ScriptProblems = s.problems
	}
	if project == s.project {
		return
	}
	s.project = project
	s.reads++
	s.stopWatching()
	if len(s.files) > 0 {
		s.files = nil
		s.register()
	}
	if project != "" {
		s.watcher = s.Work.Reloader.NewWatcher(s.read)
		s.watching()(editorscript.Folder(project))
		if editorscript.Exists(project) {
			s.read()
		}
	}
}

// watching returns the function that adds a file to the watcher, on any goroutine.
func (s *scripts) watching() func(file string) {
	if s.watcher == nil {
		return func(string) {}
	}
	return s.watcher.Add
}

func (s *scripts) stopWatching() {
	if s.watcher != nil {
		s.watcher.Close()
		s.watcher = nil
	}
}

// read reads the project's scripts on a worker, and loads those that may run.
func (s *scripts) read() {
	if s.project == "" {
		return
	}
	s.reads++
	project, begun := s.project, s.reads
	allows, watch := s.trust.snapshot(), s.watching()
	loaded := map[string]*file{}
	for _, f := range s.files {
		if f.allowed {
			loaded[f.Path] = f
		}
	}
	s.Work.Jobs.Run("Reading the editor scripts", func() func() {
		var files []*file
		for _, read := range editorscript.ReadProject(project, watch) {
			f := &file{File: read, allowed: allows(read)}
			if old := loaded[read.Path]; old != nil && old.Digest == read.Digest {
				f = old
			} else if f.allowed {
				f.Load(s.output.Line)
			}
			files = append(files, f)
		}
		return func() {
			s.output.Flush()
			if s.reads == begun {
				s.adopt(files)
			}
		}
	})
}

func (s *scripts) adopt(files []*file) {
	if slices.Equal(files, s.files) {
		return
	}
	for _, f := range files {
		var old *file
		if i := slices.IndexFunc(s.files, func(other *file) bool { return other.Path == f.Path }); i >= 0 {
			old = s.files[i]
		}
		if old == f {
			continue
		}
		switch {
		case f.allowed && f.Err == nil:
			f.inUse = f.File
		case f.allowed && old != nil:
			f.inUse = old.inUse
		}
		if f.allowed {
			s.trust.confirm(f.File)
		}
		if old == nil || old.Digest != f.Digest || old.allowed != f.allowed {
			s.announce(f, old)
		}
	}
	s.files = files
	s.register()
}

func (s *scripts) announce(f, old *file) {
	switch log := s.Work.Log; {
	case f.Err != nil:
		log.Failf("%v", f.loadError())
	case f.allowed && old != nil && old.allowed:
		log.Infof("Reloaded %s", f.Name)
	case !f.allowed && old != nil && old.allowed:
		log.Warnf("%s has changed, and is off until you allow it again in the Scripts menu", f.Name)
	}
}

func (f *file) loadError() error {
	if f.Err != nil && f.inUse != nil {
		return fmt.Errorf("%w; the last good version stays in use", f.Err)
	}
	return f.Err
}

// waiting lists the scripts that could run if the user allowed them.
func (s *scripts) waiting() []*file {
	return slices.DeleteFunc(slices.Clone(s.files), func(f *file) bool { return f.allowed || f.Chunk == nil })
}

// ended keeps the error of a script's last run for Problems.
func (s *scripts) ended(f *file, err error) {
	if !scriptapi.IsCancelled(err) && (err != nil || f.failure != nil) {
		f.failure = err
		s.Work.Touch(workspace.Faults)
	}
}

func (s *scripts) problems() (problems []check.Problem) {
	for _, f := range s.files {
		add := func(err error, severity check.Severity) {
			if err != nil {
				p := editorscript.Problem(err)
				p.Severity, p.Fix = severity, check.Fix{Title: "Edit", Run: func() { s.open(f) }}
				problems = append(problems, p)
			}
		}
		add(f.loadError(), check.Error)
		add(f.failure, check.Error)
		add(s.checks.failures[f.inUse], check.Error)
		for _, fault := range f.faults {
			add(fault, check.Warning)
		}
	}
	if waiting := s.waiting(); len(waiting) > 0 {
		names := make([]string, len(waiting))
		for i, f := range waiting {
			names[i] = filepath.Base(f.Path)
		}
		problems = append(problems, check.Problem{
			Severity: check.Warning, Rule: editorscript.Failure, Fix: check.Fix{Title: "Review…", Run: s.askToAllow},
			Message: "these editor scripts do not run until you allow them: " + strings.Join(names, ", "),
		})
	}
	return append(problems, s.checks.findings...)
}
