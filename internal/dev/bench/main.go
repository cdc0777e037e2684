//go:build linux

// Command bench measures the editor beside Tiled, from outside, and prints a
// Markdown table. docs/internals/performance.md describes the method.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"time"
)

// A trial measures the lines of the table that belong together.
type trial struct {
	name string
	run  func(*bench) []line
}

var trials = []trial{
	{"convert-csv", convertCSV}, {"convert-zlib", convertZlib}, {"render", render},
	{"pan-far", panFar}, {"near", panAndPaint}, {"unbroken", unbrokenDrags}, {"stroke", strokeAndUndo},
	{"play", playRates}, {"idle", idle},
	{"start", start}, {"quake", quake},
	{"entities", entityCrowd}, {"brushes", brushCrowd},
	{"freeze", freeze}, // last, because it saves over levels
}

// bench is what the trials share.
type bench struct {
	editor, corpus string
	// folder holds the generated levels, and each program's settings.
	folder string
	// shots, if set, is the folder for a picture of each window before it is closed.
	shots string
	// Each trial has a screen of its own, which keeps the trial's first error.
	*screen
}

func main() {
	b := &bench{}
	flag.StringVar(&b.editor, "editor", "bin/fio-editor", "the `program` to measure")
	flag.StringVar(&b.corpus, "corpus", "../shared/corpus", "the `folder` that holds quake/librequake/e2m4.map")
	flag.StringVar(&b.shots, "shots", "", "a `folder` for a picture of each window that was measured")
	rows := flag.String("rows", "", "a `pattern` for the names of the trials to run")
	flag.Parse()
	if err := b.run(*rows, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func choose(rows string) (chosen []trial, err error) {
	pattern, err := regexp.Compile(rows)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, t := range trials {
		names = append(names, t.name)
		if pattern.MatchString(t.name) {
			chosen = append(chosen, t)
		}
	}
	if len(chosen) == 0 {
		return nil, fmt.Errorf("%q matches none of %v", rows, names)
	}
	return chosen, nil
}

// run goes on after a trial that fails. A target that is missed is no error.
func (b *bench) run(rows string, out io.Writer) error {
	chosen, err := choose(rows)
	if err != nil {
		return err
	}
	b.editor, err = filepath.Abs(b.editor)
	if err != nil {
		return err
	}
	b.folder, err = os.MkdirTemp("", "fio-bench-")
	if err != nil {
		return err
	}
	machine := describeMachine()
	var lines []line
	var failures []error
	for _, t := range chosen {
		began := time.Now()
		var measured []line
		b.screen, err = newScreen()
		if err == nil {
			measured = t.run(b)
			err = b.close()
		}
		if err != nil {
			measured = []line{{work: t.name, ours: "failed"}}
			failures = append(failures, fmt.Errorf("%s: %w", t.name, err))
		}
		lines = append(lines, measured...)
		fmt.Fprintf(os.Stderr, "%s took %.0f s\n", t.name, time.Since(began).Seconds())
		for _, l := range measured {
			fmt.Fprintf(os.Stderr, "    %s: %s\n", l.work, l.ours)
		}
	}
	_, err = fmt.Fprintf(out, "%s\n\n%s", machine, table(lines))
	return errors.Join(append(failures, err, os.RemoveAll(b.folder))...)
}
