package editorscript

import (
	"image"

	"fio-editor/document"
	"fio-editor/internal/editing/scriptapi"
	"fio-editor/internal/review/check"
)

// The rules of problems that come from editor scripts.
const (
	// Failure is a script that cannot be read, or that has failed.
	Failure check.Rule = "editor-script"
	// Finding is what a script's check has reported.
	Finding check.Rule = "script-check"
)

// Problem returns a script's error as a problem.
func Problem(err error) check.Problem {
	return check.Problem{Severity: check.Error, Rule: Failure, Message: err.Error()}
}

// Check runs all the checks of a loaded script on a level. The error is that of the first that fails.
func (f *File) Check(target scriptapi.Target, options scriptapi.Options) ([]check.Problem, error) {
	if len(f.Of(scriptapi.Check)) == 0 {
		return nil, nil
	}
	options.Instructions = scriptapi.CheckBudget
	run := scriptapi.NewRun(options)
	if err := run.Reload(f.Chunk); err != nil {
		return nil, err
	}
	run.Read(target)
	return RunChecks(run)
}

var severities = map[string]check.Severity{"error": check.Error, "warning": check.Warning, "note": check.Note}

// RunChecks runs the checks of a script that has its level already.
func RunChecks(run *scriptapi.Run) (problems []check.Problem, err error) {
	for _, entry := range scriptapi.OfKind(run.Entries(), scriptapi.Check) {
		findings, err := run.Check(entry)
		for _, f := range findings {
			p := check.Problem{Severity: severities[f.Severity], Rule: Finding, Object: f.Object, Message: f.Message}
			if f.Cell != nil {
				p.Cells = []image.Rectangle{document.CellRect(*f.Cell)}
			}
			problems = append(problems, p)
		}
		if err != nil {
			return problems, err
		}
	}
	return problems, nil
}
