package scriptapi

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/script"
	"fio-editor/undo"
)

// The limits of a run.
const (
	// Memory is what a script may hold.
	Memory = 256 << 20
	// MaxGrowth is how many bytes one run may add to a level, or write to a file.
	MaxGrowth = 512 << 20
	// QuickBudget is the instructions of what the window waits for: loading a script, and one step of a tool.
	QuickBudget = 5_000_000
	// CheckBudget is the instructions of a check.
	CheckBudget = 200_000_000
)

// Options are the surroundings of a run.
type Options struct {
	// Instructions is the budget of each call; zero is none.
	Instructions int64
	// Print takes the lines of print.
	Print func(line string)
	// Progress is told now and then what share is done, or 0. An error from it cancels the run.
	Progress func(done float64) error
	// Args are the words after "--" on the command line.
	Args []string
}

// Run is one script in an interpreter of its own.
type Run struct {
	in      *script.Interpreter
	globals *script.Script
	options Options

	entries []Entry
	bodies  []script.Value // the function of each entry
	// loading is set while the script's top level runs, which alone may add entries.
	loading bool

	target  Target
	tx      *undo.Tx // nil if the level is only read
	objects objectIDs
	// selected is set once the script has changed the selection in target.
	selected struct{ objects, cells bool }

	share    float64
	grown    int
	findings *[]Finding // nil outside a check
	output   io.Writer  // nil outside an export
}

// NewRun returns a run that has no script and no level yet.
func NewRun(options Options) *Run {
	r := &Run{options: options, objects: objectIDs{numbers: map[document.ID]int64{}}}
	limits := script.Options{Instructions: options.Instructions, Memory: Memory, Poll: r.poll, Print: func(line string) {
		if r.options.Print != nil {
			r.options.Print(line)
		}
	}}
	if limits.Instructions == 0 {
		limits.Instructions = script.Unlimited
	}
	r.in = script.New(API(), r, limits)
	r.globals = r.in.NewScript()
	return r
}

func (r *Run) poll() error {
	switch {
	case r.options.Progress != nil:
		return r.options.Progress(r.share)
	case r.tx != nil:
		const steps = 1000
		r.tx.Progress(int(r.share*steps), steps)
		return r.tx.Err()
	}
	return nil
}

// Load runs the top level of a script, which may add entries.
func (r *Run) Load(chunk *script.Chunk) error {
	r.loading = true
	defer func() { r.loading = false }()
	_, err := r.globals.Run(chunk)
	return err
}

// Reload is Load for a script that has been loaded before, in another run. As then, its top level has no level.
// What that prints is not shown again.
func (r *Run) Reload(chunk *script.Chunk) error {
	shown, level := r.options.Print, r.target.Level
	r.options.Print, r.target.Level = nil, nil
	defer func() { r.options.Print, r.target.Level = shown, level }()
	return r.Load(chunk)
}

// Entries lists what the script has added to the editor.
func (r *Run) Entries() []Entry { return r.entries }

// Read gives the script a level that it cannot change.
func (r *Run) Read(target Target) { r.attach(target, nil) }

// Edit gives the script the level of a transaction, and does work. If that fails, so does the transaction, with
// the work's own error.
func (r *Run) Edit(tx *undo.Tx, target Target, work func() error) {
	target.Level = tx.Level()
	r.attach(target, tx)
	defer func() { r.target.Level, r.tx = nil, nil }()
	if err := work(); err != nil {
		if !IsCancelled(err) {
			tx.Reset() // which forgets the level's refusal, since err has that with its line
		}
		tx.Fail(err)
	}
}

// IsCancelled reports whether a run has ended because it was no longer wanted.
func IsCancelled(err error) bool {
	failure, ok := errors.AsType[*script.Error](err)
	return ok && failure.Cause == script.Cancelled
}

// IsStopped reports whether a run has ended at its limit of instructions or of memory.
func IsStopped(err error) bool {
	failure, ok := errors.AsType[*script.Error](err)
	return ok && (failure.Cause == script.OutOfInstructions || failure.Cause == script.OutOfMemory)
}

func (r *Run) attach(target Target, tx *undo.Tx) {
	r.target, r.tx = target, tx
	r.selected.objects, r.selected.cells = false, false
	r.share, r.grown = 0, 0
}

// call runs the function of an entry.
func (r *Run) call(entry Entry, args ...script.Value) (script.Value, error) {
	i := slices.IndexFunc(r.entries, entry.Is)
	if i < 0 {
		return script.Value{}, fmt.Errorf("%s: the script no longer has the %s %q", entry.File, entry.Kind, entry.Title)
	}
	return r.in.Call(r.bodies[i], args...)
}

// Command runs a command, and returns the message that it has for the user, if any.
func (r *Run) Command(entry Entry, args Args) (message string, err error) {
	result, err := r.call(entry, r.argsTable(entry, args))
	if result.Kind() == script.StringKind {
		message = fmt.Sprintf("%.*s", maxMessage, result.String())
	}
	return message, err
}

// Stroke is a drag of a tool so far. Its points are cells, or positions as the user reads them.
type Stroke struct {
	Path             []document.Vec3
	Shift, Ctrl, Alt bool
	Seed             uint32
}

// Tool runs a tool for a stroke, which has at least one point.
func (r *Run) Tool(entry Entry, stroke Stroke, args Args) error {
	point := func(p document.Vec3) script.Value {
		if entry.OnCells {
			return r.cellPoint(int(p[0]), int(p[1]))
		}
		return r.point(p)
	}
	t, path := r.in.NewTable(), r.in.NewTable()
	for _, p := range stroke.Path {
		path.Append(point(p))
	}
	t.Set("path", path.Value())
	t.Set("from", point(stroke.Path[0]))
	t.Set("to", point(stroke.Path[len(stroke.Path)-1]))
	t.Set("shift", script.Bool(stroke.Shift))
	t.Set("ctrl", script.Bool(stroke.Ctrl))
	t.Set("alt", script.Bool(stroke.Alt))
	t.Set("seed", script.Number(float64(stroke.Seed)))
	_, err := r.call(entry, t.Value(), r.argsTable(entry, args))
	return err
}

// Check runs a check, and returns what it has found, even if it then fails.
func (r *Run) Check(entry Entry) (findings []Finding, err error) {
	r.findings = &findings
	defer func() { r.findings = nil }()
	_, err = r.call(entry)
	return findings, err
}

// Export runs a format, which can write only to w.
func (r *Run) Export(entry Entry, w io.Writer) error {
	r.output = w
	defer func() { r.output = nil }()
	_, err := r.call(entry)
	return err
}

var (
	errNoLevel  = errors.New("there is no level here; use it inside the run function of a command, tool, check or format")
	errReadOnly = errors.New("a check or a format cannot change the level")
)

// reading wraps a function that needs a level.
func reading(run func(*Run, *call) error) func(*Run, *call) error {
	return func(r *Run, c *call) error {
		if r.target.Level == nil {
			return errNoLevel
		}
		return run(r, c)
	}
}

// editing wraps a function that changes the level, and gives the script the level's refusal.
func editing(run func(*Run, *call) error) func(*Run, *call) error {
	return reading(func(r *Run, c *call) error {
		if r.tx == nil {
			return errReadOnly
		}
		if err := run(r, c); err != nil {
			return err
		}
		return r.tx.Err()
	})
}

// grow counts what the script adds outside its own memory.
func (r *Run) grow(c *call, bytes int) error {
	const bytesPerInstruction = 8
	c.Spend(bytes / bytesPerInstruction)
	r.grown += bytes
	if r.grown > MaxGrowth {
		return fmt.Errorf("one run cannot add more than %d MiB", MaxGrowth>>20)
	}
	return nil
}
