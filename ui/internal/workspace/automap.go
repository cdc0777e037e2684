package workspace

import (
	"errors"
	"fmt"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/panics"
	"fio-editor/internal/editing/automap"
	"fio-editor/internal/project/rulesfile"
	"fio-editor/ui/internal/jobs"
)

// Automapping keeps the automapping rules of the level in front up to date with their files, and runs them.
type Automapping struct {
	// WhileDrawing, if set, reports whether strokes are automapped.
	WhileDrawing func() bool
	work         *Workspace
}

// docRules is the automapping of one level.
type docRules struct {
	mapper *automap.Mapper
	// level and file are the level's Source and its rules file when they were last read.
	level string
	file  document.Path
	rules rulesfile.Rules
	// depends has the files that decide which one is its rules file.
	depends []document.Path
	// reads counts the readings that were begun, so that only the last one counts.
	reads int
	stale bool
}

// update reads the rules of the level in front, if it has come to the front for the first time or they have changed.
func (a *Automapping) update() {
	d := a.work.active
	if d == nil || d.Source == "" || a.work.pending == 0 || d.automap.level == d.Source && !d.automap.stale {
		return
	}
	if a.locate(d) == "" {
		a.adopt(d, &rulesfile.Rules{})
		return
	}
	read := a.reader(d)
	a.work.Jobs.Run("Reading "+d.automap.file.Base(), func() func() { return read() })
}

// locate finds the rules file of a level, and watches for one to appear.
func (a *Automapping) locate(d *Doc) document.Path {
	r := &d.automap
	r.level = d.Source
	r.file, r.depends = rulesfile.Locate(d.Source)
	for _, file := range r.depends {
		a.work.Reloader.Watch(file)
	}
	r.stale = false
	r.reads++
	return r.file
}

// reader returns the work of reading a level's rules, which returns the work of adopting them.
func (a *Automapping) reader(d *Doc) func() (adopt func()) {
	begun := d.automap
	return func() func() {
		rules := &rulesfile.Rules{}
		err := panics.Catch(func() error {
			rules = rulesfile.Load(begun.file, begun.level, a.work.Reloader.Watch)
			return nil
		})
		if err != nil {
			rules.Faults = []error{namingFile(begun.file, err)}
		}
		return func() {
			if d.automap.reads == begun.reads {
				a.adopt(d, rules)
			}
		}
	}
}

func (a *Automapping) adopt(d *Doc, rules *rulesfile.Rules) {
	r := &d.automap
	if r.mapper == nil && rules.File == "" && len(rules.Faults) == 0 {
		return
	}
	if r.mapper == nil {
		r.mapper = automap.NewMapper(d.Session)
		r.mapper.WhileDrawing = func() bool { return a.WhileDrawing != nil && a.WhileDrawing() }
		r.mapper.Failed = func(err error) { a.work.Log.Warnf("The stroke was not automapped: %v", err) }
	}
	r.rules = *rules
	r.mapper.Maps = rules.Maps
	a.work.Touch(Faults)
}

func (a *Automapping) filesChanged(files []document.Path) {
	for _, d := range a.work.docs {
		r := &d.automap
		// A file that is being read is not yet among those of the rules.
		reading := r.file != r.rules.File
		r.stale = r.stale || reading || slices.ContainsFunc(files, func(file document.Path) bool {
			return slices.Contains(r.depends, file) || slices.Contains(r.rules.Files, file)
		})
	}
}

// Run automaps the selected cells of a level, or all of it, by its rule files as they are now.
func (a *Automapping) Run(d *Doc) error {
	if d.Source == "" {
		return errors.New("save the level first: its automapping rules are listed in a rules.txt beside it")
	}
	if a.locate(d) == "" {
		a.adopt(d, &rulesfile.Rules{})
		return fmt.Errorf("there is no %s beside %s to list its automapping rules", rulesfile.Name, d.Name())
	}
	read := a.reader(d)
	a.work.Jobs.RunCancellable("Reading "+d.automap.file.Base(), func(*jobs.Job) func() {
		adopt := read()
		return func() {
			adopt()
			if slices.Contains(a.work.docs, d) {
				a.work.Log.Report(a.apply(d))
			}
		}
	}, func() { d.automap.stale = true })
	return nil
}

func (a *Automapping) apply(d *Doc) error {
	r := &d.automap
	if len(r.rules.Faults) > 0 {
		return fmt.Errorf("nothing was automapped: %w", r.rules.Faults[0])
	}
	if len(r.rules.Maps) == 0 {
		return fmt.Errorf("%s lists no rule map for %s", r.file.File(), d.Name())
	}
	where, scope := d.Selection.Region(), "the selection"
	if where.Empty() {
		scope = "the level"
	}
	return r.mapper.Run(where, func(matches int) {
		if matches == 0 {
			a.work.Log.Infof("No automapping rule matches in %s", scope)
		} else {
			a.work.Log.Infof("Automapped %s. Matches: %d", scope, matches)
		}
	})
}
