package cli

import (
	"path/filepath"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/review/check"
	"fio-editor/io/levelfile"
)

// worldProblems lists what is wrong with a file as a .fioworld, which its joined level does not show.
func worldProblems(file string) (problems []check.Problem) {
	if !strings.EqualFold(filepath.Ext(file), world.Extension) {
		return nil
	}
	opened, err := levelfile.OpenWorld(file, levelfile.OpenOptions{})
	if err != nil {
		return []check.Problem{{Severity: check.Error, Rule: check.Reading, Message: err.Error()}}
	}
	for _, p := range check.World(opened.World, document.PathOf(file).Dir()) {
		problems = append(problems, check.Problem{Severity: p.Severity, Rule: p.Rule, Message: p.Message})
	}
	return problems
}
