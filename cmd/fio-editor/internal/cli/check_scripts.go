package cli

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"fio-editor/document"
	"fio-editor/internal/editing/coords"
	"fio-editor/internal/editing/scriptapi"
	"fio-editor/internal/game/unpack"
	"fio-editor/internal/project/editorscript"
	"fio-editor/internal/review/check"
	"fio-editor/io/levelfile"
)

// scriptCheck is the part of check that concerns the editor scripts of a level's project.
type scriptCheck struct {
	cmd     *cobra.Command
	scripts []*editorscript.File
	found   []locatedProblem
}

// addEditorScripts reports the scripts that do not compile. It runs them only if the command line allows it,
// since nobody can be asked, and the answer must not depend on what one user has confirmed in a window.
func (r *report) addEditorScripts(cmd *cobra.Command, allowed bool) error {
	if unpack.IsFile(r.File) {
		return nil
	}
	folder := filepath.Dir(r.File)
	if project, _ := levelfile.FindProject(r.File); project != nil { // a project that cannot be read is reported already
		folder = project.File.Dir().File()
	}
	c := &scriptCheck{cmd: cmd, scripts: editorscript.ReadProject(folder, func(string) {})}
	for _, f := range c.scripts {
		if allowed {
			f.Load(c.print)
		}
		if f.Err != nil {
			c.found = append(c.found, locatedProblem{Problem: editorscript.Problem(f.Err)})
		}
	}
	hasChecks := func(f *editorscript.File) bool { return len(f.Of(scriptapi.Check)) > 0 }
	if c.scripts != nil && !allowed {
		note := check.Problem{Severity: check.Note, Rule: editorscript.Failure, Message: "add --scripts to run the checks in scripts/editor too"}
		c.found = append(c.found, locatedProblem{Problem: note})
	} else if slices.ContainsFunc(c.scripts, hasChecks) {
		if err := c.checkFile(r.File); err != nil {
			return err
		}
	}
	more := newReport(r.File, c.found)
	r.Errors += more.Errors
	r.Warnings += more.Warnings
	r.Problems = append(r.Problems, more.Problems...)
	return nil
}

// print keeps standard output for the report.
func (c *scriptCheck) print(line string) { c.cmd.PrintErrln(line) }

func (c *scriptCheck) checkFile(file string) error {
	if levelfile.Formats().WorldFormat(file) == nil {
		opened, err := levelfile.OpenWith(file, openOptions(c.cmd, nil))
		if err == nil {
			c.checkLevel(scriptapi.OfLevel(opened.Level, file), "", document.Vec3{})
		}
		return err
	}
	world, err := levelfile.OpenWorld(file, openOptions(c.cmd, nil))
	if err != nil {
		return err
	}
	for _, room := range world.World.Rooms {
		if opened, err := world.OpenRoom(room); err == nil { // a room that cannot be read is reported already
			target := scriptapi.OfLevel(opened.Level, room.File.File())
			target.Name = room.Name
			c.checkLevel(target, fmt.Sprintf("%s: ", room.Name), room.Shift(opened.Level.Settings().Plane))
		}
	}
	return nil
}

func (c *scriptCheck) checkLevel(target scriptapi.Target, prefix string, shift document.Vec3) {
	frame := coords.OfLevel(target.Level)
	for _, f := range c.scripts {
		problems, err := f.Check(target, scriptapi.Options{Print: c.print})
		if err != nil {
			problems = append(problems, editorscript.Problem(err))
		}
		for _, p := range problems {
			located := locatedProblem{Problem: p, frame: frame}
			located.Message = prefix + p.Message
			if e := target.Level.Entity(p.Object); e != nil {
				located.position = new(e.Pos.Add(shift))
			}
			c.found = append(c.found, located)
		}
	}
}
