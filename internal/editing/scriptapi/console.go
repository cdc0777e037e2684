package scriptapi

import (
	"fmt"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/script"
)

// CompileLine compiles a line of a console: an expression, whose values are then its results, or else statements.
func CompileLine(line string) (*script.Chunk, error) {
	const name = "console"
	if chunk, err := script.Compile(name, []byte("return "+line)); err == nil {
		return chunk, nil
	}
	return script.Compile(name, []byte(line))
}

// Evaluate runs a line of a console, and prints its results. Its globals last until the next line.
func (r *Run) Evaluate(chunk *script.Chunk) error {
	results, err := r.globals.Run(chunk)
	if len(results) > 0 && r.options.Print != nil {
		words := make([]string, len(results))
		for i, v := range results {
			words[i] = r.show(v, 0)
		}
		r.options.Print(strings.Join(words, ", "))
	}
	return err
}

// show writes a value for a person to read, with at most the start of a large table.
func (r *Run) show(v script.Value, depth int) string {
	const mostEntries, mostDepth = 24, 2
	if handle, ok := r.in.Handle(v); ok {
		return r.showObject(handle)
	}
	t, isTable := r.in.Table(v)
	switch {
	case v.Kind() == script.StringKind && depth > 0:
		return fmt.Sprintf("%.80q", v.String())
	case !isTable:
		return fmt.Sprintf("%.*s", 10*maxMessage, v.String())
	case depth == mostDepth:
		return "{…}"
	}
	var parts []string
	for key, item := range t.All() {
		switch {
		case len(parts) == mostEntries:
			return "{" + strings.Join(parts, ", ") + ", …}"
		case key.Number() == float64(len(parts)+1):
			parts = append(parts, r.show(item, depth+1))
		default:
			parts = append(parts, fmt.Sprintf("%.80s = %s", key.String(), r.show(item, depth+1)))
		}
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

func (r *Run) showObject(handle script.Handle) string {
	if r.target.Level == nil {
		return handle.Class
	}
	if handle.Class == "Tile" {
		cell := document.Cell(handle.ID)
		if sheet := r.target.Level.Sheet(cell.Sheet()); sheet != nil {
			return fmt.Sprintf("Tile %q %v", sheet.Name, cell.Tile().Place())
		}
	} else if o, err := find[document.Object](r, handle); err == nil {
		return fmt.Sprintf("%s %.80q", handle.Class, session.Title(o))
	}
	return handle.Class + " (gone)"
}
