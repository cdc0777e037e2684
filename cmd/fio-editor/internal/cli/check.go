package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"fio-editor/document"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/project/rulesfile"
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
}

func checkCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "check FILE",
		Short: "List what is wrong with a level; exit 1 if there are errors",
		Args:  takes("FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			opened, err := openGame(cmd, args[0])
			if err != nil {
				return err
			}
			r := checkLevel(args[0], opened)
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
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}

func checkLevel(file string, opened *Game) *report {
	files := check.Files{Source: opened.Assets, Read: opened.Read, Prefabs: prefab.NewLibrary(levelfile.ReadPrefab, fio.EncodePrefab)}
	warnings := opened.Warnings
	if rules := rulesfile.Find(file); rules != "" {
		warnings = slices.Concat(warnings, rulesfile.Load(rules, file, nil).Problems())
	}
	problems := check.New(opened.Level, files, check.Context{Warnings: warnings, Part: prefab.IsFile(file)}).Problems()
	problems = slices.Concat(worldProblems(file), problems)
	r := &report{
		File: file, Errors: check.Count(problems, check.Error), Warnings: check.Count(problems, check.Warning), Problems: []finding{},
	}
	for _, p := range problems {
		f := finding{Severity: p.Severity.String(), Rule: p.Rule, Message: p.Message}
		if !p.Object.IsZero() {
			f.Object = p.Object.String()
		}
		if e := opened.Level.Entity(p.Object); e != nil {
			f.Position = &e.Pos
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
		if f.Position != nil {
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
