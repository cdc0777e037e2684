package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"fio-editor/document"
	"fio-editor/internal/editing/coords"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/project/rulesfile"
	"fio-editor/internal/project/worldcheck"
	"fio-editor/internal/review/check"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
)

// report is what check tells. Scripts rely on the JSON names.
type report struct {
	File     string    `json:"file"`
	Errors   int       `json:"errors"`
	Warnings int       `json:"warnings"`
	Problems []finding `json:"problems"`
}

type finding struct {
	Severity string         `json:"severity"`
	Rule     check.Rule     `json:"rule"`
	Message  string         `json:"message"`
	Object   string         `json:"object,omitempty"`
	Position *document.Vec3 `json:"position,omitempty"`
	// frame is for the text. The JSON always has the world's three numbers.
	frame coords.Frame
}

func checkCommand() *cobra.Command {
	var asJSON, reach, leaks, scripts bool
	cmd := &cobra.Command{
		Use:   "check FILE",
		Short: "List what is wrong with a level; exit 1 if there are errors",
		Args:  takes("FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			r, err := checkFile(cmd, args[0])
			if err == nil {
				err = r.addEditorScripts(cmd, scripts)
			}
			if err == nil && leaks {
				err = r.addLeak(cmd)
			}
			if err == nil && reach {
				err = r.addReach(cmd)
			}
			if err != nil {
				return err
			}
			if asJSON {
				err = printJSON(cmd.OutOrStdout(), r)
			} else {
				err = r.print(cmd.OutOrStdout())
			}
			if err == nil && r.Errors > 0 {
				err = fmt.Errorf("%s", r.total())
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&scripts, "scripts", false, "also run the checks of the project's editor scripts")
	cmd.Flags().BoolVar(&leaks, "leaks", false, "also look for a way from an entity into the void outside the brushes")
	cmd.Flags().BoolVar(&reach, "reach", false, "also play the level, and list what the player cannot get to or away from")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}

func checkFile(cmd *cobra.Command, file string) (*report, error) {
	if levelfile.Formats().WorldFormat(file) != nil {
		return checkWorld(cmd, file)
	}
	opened, err := openGame(cmd, file)
	if err != nil {
		return nil, err
	}
	return checkLevel(file, opened), nil
}

func checkLevel(file string, opened *Game) *report {
	files := check.Files{Source: opened.Assets, Read: opened.Read, Prefabs: prefab.NewLibrary(levelfile.ReadPrefab, fio.EncodePrefab)}
	warnings := opened.Warnings
	if rules := rulesfile.Find(file); rules != "" {
		warnings = slices.Concat(warnings, rulesfile.Load(rules, file, nil).Problems())
	}
	checker := check.New(opened.Level, files, check.Context{Warnings: warnings, Part: prefab.IsFile(file)})
	problems := checker.Problems()
	if opened.Read == nil { // the levels of a bundle are not on the disk
		problems = append(worldcheck.Alone(opened.Level, checker, document.PathOf(file).Dir(), levelsOnDisk()), problems...)
	}
	found, flat := make([]locatedProblem, len(problems)), coords.OfLevel(opened.Level).IsFlat()
	for i, p := range problems {
		found[i].Problem = p
		if e := opened.Level.Entity(p.Object); e != nil {
			found[i].position = &e.Pos
			if flat {
				found[i].frame = coords.Flat(opened.Level, e.ID)
			}
		}
	}
	return newReport(file, found)
}

// locatedProblem is a problem with the position of its entity, if it has one.
type locatedProblem struct {
	check.Problem
	position *document.Vec3
	frame    coords.Frame
}

func newReport(file string, problems []locatedProblem) *report {
	r := &report{File: file, Problems: []finding{}}
	for _, p := range problems {
		f := finding{Severity: p.Severity.String(), Rule: p.Rule, Message: p.Message, Position: p.position, frame: p.frame}
		if !p.Object.IsZero() {
			f.Object = p.Object.String()
		}
		switch p.Severity {
		case check.Error:
			r.Errors++
		case check.Warning:
			r.Warnings++
		case check.Note:
		}
		r.Problems = append(r.Problems, f)
	}
	return r
}

func (r *report) total() string {
	count := func(n int, noun string) string {
		if n == 1 {
			return "1 " + noun
		}
		return fmt.Sprintf("%d %ss", n, noun)
	}
	return fmt.Sprintf("%s: %s, %s", r.File, count(r.Errors, "error"), count(r.Warnings, "warning"))
}

// print leaves the total of a failed check to its error.
func (r *report) print(w io.Writer) error {
	var b strings.Builder
	for _, f := range r.Problems {
		fmt.Fprintf(&b, "%s: %s: %s", r.File, f.Severity, f.Message)
		if f.Position != nil && f.frame.IsFlat() {
			fmt.Fprintf(&b, " (at %s)", f.frame.Format(f.frame.Position(*f.Position)))
		} else if f.Position != nil {
			fmt.Fprintf(&b, " (at %.6g, %.6g, %.6g)", f.Position[0], f.Position[1], f.Position[2])
		}
		b.WriteString("\n")
	}
	if r.Errors == 0 {
		b.WriteString(r.total() + "\n")
	}
	_, err := io.WriteString(w, b.String())
	return err
}
