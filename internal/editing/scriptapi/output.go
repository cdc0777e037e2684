package scriptapi

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/script"
)

// MaxFindings is the most problems that one check can report.
const MaxFindings = 1000

// Finding is a problem that a check has reported.
type Finding struct {
	Severity string // "error", "warning" or "note"
	Message  string
	// Object is zero for the level as a whole. Cell is set only if that is a layer.
	Object document.ID
	Cell   *image.Point
}

var problemRecord = script.Record{Name: "Problem", Doc: "Something that a check has found.", Fields: []script.Param{
	field("message", "string", "What is wrong."),
	field("severity", `"error"|"warning"|"note"?`, "How much it matters. It is a warning unless this says otherwise."),
	field("at", "Entity|Brush|Layer?", "What a click on the problem shows."),
	field("cell", "Point?", "The cell to show, where `at` is a layer."),
}}

func outputFunctions() []function {
	return []function{
		{
			Name: "editor.problem", Doc: "Reports a problem, in a check.", Params: params("problem", "Problem"), Run: reading((*Run).problem),
		},
		{
			Name: "editor.write", Doc: "Adds text to the file that the user has chosen, in a format.",
			Params: params("text", "string|number"), Run: (*Run).write,
		},
		{
			Name: "editor.json", Doc: "Writes a value as JSON, with sorted keys. A table that is empty, or numbered from 1, is an array.",
			Params: params("value", "any"), Results: params("json", "string"),
			Run: func(r *Run, c *call) error {
				w := jsonWriter{run: r, call: c}
				if err := w.value(c.Arg(0), 0); err != nil {
					return err
				}
				return c.Return(script.String(w.String()))
			},
		},
		{
			Name: "editor.progress", Doc: "Tells the status bar how much of a long run is done.",
			Params: params("done", "number", "total", "number"),
			Run: func(r *Run, c *call) error {
				if total := c.Arg(1).Number(); total > 0 {
					r.share = min(max(c.Arg(0).Number()/total, 0), 1)
				}
				return nil
			},
		},
		{
			Name: "editor.args", Doc: "Returns the words after `--` on the command line. In the window there are none.",
			Results: params("words", "string[]"),
			Run:     func(r *Run, c *call) error { return c.Return(listOf(c, r.options.Args, script.String)) },
		},
	}
}

func (r *Run) problem(c *call) error {
	if r.findings == nil {
		return errors.New("only a check can report problems")
	}
	if len(*r.findings) == MaxFindings {
		return fmt.Errorf("a check can report at most %d problems", MaxFindings)
	}
	spec := c.Table(0)
	message := strings.Join(strings.Fields(fmt.Sprintf("%.*s", maxMessage, spec.Get("message").String())), " ")
	if message == "" {
		return errors.New("the message is empty")
	}
	f := Finding{Severity: "warning", Message: message}
	if severity := spec.Get("severity"); !severity.IsNil() {
		f.Severity = severity.String()
	}
	if handle, ok := r.in.Handle(spec.Get("at")); ok {
		f.Object = r.objects.id(handle)
	}
	if cell := spec.Get("cell"); !cell.IsNil() && r.target.Level.Layer(f.Object) != nil {
		f.Cell = new(r.cellOf(cell))
	}
	*r.findings = append(*r.findings, f)
	return nil
}

func (r *Run) write(c *call) error {
	if r.output == nil {
		return errors.New("only a format can write, while it exports")
	}
	text := c.Arg(0).String()
	if err := r.grow(c, len(text)); err != nil {
		return err
	}
	_, err := io.WriteString(r.output, text)
	return err
}

const maxJSONDepth = 32

type jsonWriter struct {
	strings.Builder
	run  *Run
	call *call
}

func (w *jsonWriter) add(text string) error {
	w.call.Spend(2)
	if w.Len()+len(text) > Memory/4 {
		return fmt.Errorf("the text is longer than %d MiB; write it in parts", Memory/4>>20)
	}
	w.WriteString(text)
	return nil
}

func (w *jsonWriter) value(v script.Value, depth int) error {
	switch v.Kind() {
	case script.NilKind:
		return w.add("null")
	case script.BoolKind, script.NumberKind:
		if math.IsNaN(v.Number()) || math.IsInf(v.Number(), 0) {
			return fmt.Errorf("JSON cannot hold %v", v)
		}
		return w.add(v.String())
	case script.StringKind:
		w.call.Spend(len(v.String()) / 8)
		quoted, _ := json.Marshal(v.String()) // any string can be written
		return w.add(string(quoted))
	case script.TableKind:
		if depth == maxJSONDepth {
			return fmt.Errorf("a table contains itself, or tables are nested more than %d deep", maxJSONDepth)
		}
		return w.table(w.run.table(v), depth+1)
	}
	return errors.New("JSON cannot hold a function or one of the level's objects; write its id or its name")
}

func (w *jsonWriter) table(t script.Table, depth int) error {
	w.call.Spend(t.Slots())
	var keys, values []script.Value
	for key, v := range t.All() {
		keys, values = append(keys, key), append(values, v)
	}
	isArray, brackets := len(keys) == 0 || len(keys) == t.Len() && keys[len(keys)-1].Number() == float64(len(keys)), "{}"
	if isArray {
		brackets = "[]"
	}
	w.WriteByte(brackets[0])
	for i, key := range keys {
		if i > 0 {
			w.WriteByte(',')
		}
		if !isArray {
			if key.Kind() == script.NumberKind || key.Kind() == script.BoolKind {
				key = script.String(key.String())
			}
			if key.Kind() != script.StringKind {
				return errors.New("a key in JSON is a string or a number")
			}
			if err := w.value(key, depth); err != nil {
				return err
			}
			w.WriteByte(':')
		}
		if err := w.value(values[i], depth); err != nil {
			return err
		}
	}
	return w.add(brackets[1:])
}
