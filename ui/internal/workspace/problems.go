package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/project/worldcheck"
	"fio-editor/internal/review/check"
	"fio-editor/undo"
)

// observe has a level's problems and instances follow its changes.
func (w *Workspace) observe(d *Doc) {
	if d.checker == nil {
		d.checker = w.newChecker(d.Level())
	}
	d.lacksArrival = w.lacksArrival
	d.instancesStale = true
	d.Rules.Prefabs = w.Prefabs.LastGood
	d.History.Observe(undo.Observer{Changed: d.checker.Update, Stepped: func() { d.instancesStale = true }})
}

// newChecker only lists what there is to check, so it may be called on any goroutine.
func (w *Workspace) newChecker(level *document.Level) *check.Checker {
	return check.New(level, watchedAssets{w}, check.Context{})
}

// checkSteps is how much checking a frame does: some milliseconds' worth.
const checkSteps = 8000

// check goes on with the problems of the level in front, and tells of Faults when a long check ends.
func (w *Workspace) check() {
	d := w.active
	if d == nil || d.Busy() || !d.checking && w.pending == 0 {
		return
	}
	if d.Background.Busy() { // the tables go first
		d.checking = true
		return
	}
	d.setContext()
	was := d.checking
	d.checking = !d.checker.Advance(checkSteps)
	if was && !d.checking {
		w.Touch(Faults)
	}
}

// Checking reports whether [Doc.Problems] would have to wait for a long check.
func (d *Doc) Checking() bool { return d.checking }

func (d *Doc) setContext() {
	context := check.Context{
		Warnings: slices.Concat(d.faults, d.Warnings, d.automap.rules.Problems()),
		Part:     prefab.IsFile(d.Source), Folder: document.PathOf(d.Source).Dir(),
	}
	context.ShortPaths = d.Source != ""
	if d.Classes != nil {
		for _, warning := range d.Classes.warnings() {
			if !slices.Contains(d.Warnings, warning) {
				context.Warnings = append(slices.Clip(context.Warnings), warning)
			}
		}
	}
	d.checker.SetContext(context)
}

// Problems lists what is wrong with the level, and with its world if it is a room, the worst first.
func (d *Doc) Problems() []check.Problem {
	all := d.levelProblems()
	if d.ScriptProblems == nil {
		return all
	}
	if more := d.ScriptProblems(); len(more) > 0 {
		all = slices.Concat(all, more)
		slices.SortStableFunc(all, func(a, b check.Problem) int { return cmp.Compare(a.Severity, b.Severity) })
	}
	return all
}

func (d *Doc) levelProblems() []check.Problem {
	if d.World != nil {
		return d.World.problems(d.ownProblems())
	}
	own := d.ownProblems()
	if lost := worldcheck.Alone(d.Level(), d.checker, document.PathOf(d.Source).Dir(), d.lacksArrival); len(lost) > 0 {
		return append(lost, own...)
	}
	return own
}

func (d *Doc) ownProblems() []check.Problem {
	d.setContext()
	if len(d.terrainProblems) == 0 {
		return d.checker.Problems()
	}
	all := slices.Concat(d.terrainProblems, d.checker.Problems())
	slices.SortStableFunc(all, func(a, b check.Problem) int { return int(a.Severity) - int(b.Severity) })
	return all
}

// CheckFiles has the level's problems follow files that have come, gone or changed.
func (d *Doc) CheckFiles() { d.checker.AskAgain() }

// watchedAssets has Problems name the assets that show an earlier version, and
// watches all those that it is asked about.
type watchedAssets struct{ w *Workspace }

// Fault implements [check.Assets].
func (f watchedAssets) Fault(level *document.Level, a check.Asset) error {
	w, file := f.w, a.Path
	w.Reloader.Watch(file)
	fault := check.Files{Source: w.Assets, Prefabs: w.Prefabs.Library}.Fault(level, a)
	if a.Kind == check.Script {
		return cmp.Or(fault, w.Reloader.scriptFaults[file])
	}
	var model *asset.Model
	if a.Kind == check.Model {
		model, _ = w.Assets.Model(file) // its error is the fault
	}
	if fault != nil && model == nil {
		return fault
	}
	if name, named := file.Named(); named {
		file, _ = w.Assets.Material(name, level.Settings().Libraries) // it has just been found
	}
	err := cmp.Or(w.Assets.Stale(file), w.Reloader.soundFaults[file])
	if model != nil {
		for _, part := range model.Parts {
			if stale := w.Assets.Stale(part.Texture); err == nil && stale != nil {
				err = errors.New(stale.Error()) // unwrapped, it would say that the model is what is missing
			}
		}
	}
	if err != nil {
		return keepingLastGood(err)
	}
	return fault
}

// ImageSize implements [check.Assets].
func (f watchedAssets) ImageSize(file document.Path) image.Point {
	return check.Files{Source: f.w.Assets}.ImageSize(file)
}

func keepingLastGood(err error) error {
	return fmt.Errorf("%w; the last good version stays in use", err)
}
