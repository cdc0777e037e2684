package scriptapi

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"fio-editor/internal/script"
)

// Param is a value that the user chooses for a command or a tool. Its type is that of Default.
type Param struct {
	Name, Label, Help string
	Default           script.Value // a number, string or boolean
	Min, Max          float64
	Whole             bool
	Choices           []string
}

// Args has the user's values by the names of their parameters. One that is missing, or that no longer fits, has its default.
type Args map[string]script.Value

// Get returns the value of a parameter.
func (args Args) Get(p Param) script.Value {
	if v := args[p.Name]; p.check(v) == nil {
		return v
	}
	return p.Default
}

var paramRecord = script.Record{Name: "Param", Doc: "A value that the user chooses.", Fields: []script.Param{
	field("name", "string", "Its key in `args`."),
	field("default", "number|string|boolean", "Its first value, which also gives its type."),
	field("label", "string?", "What the form calls it, in place of its name."),
	field("help", "string?", "Its tooltip."),
	field("min", "number?", "The least that a number can be."),
	field("max", "number?", "The most that a number can be."),
	field("whole", "boolean?", "Whether a number must be whole."),
	field("choices", "string[]?", "The only values that a string can have."),
}}

// widestRange bounds a number whose script gives no limits.
const widestRange = 1e15

func (r *Run) readParams(kind Kind, list script.Value) (read []Param, err error) {
	for _, item := range r.items(list) {
		p := r.readParam(r.table(item))
		switch {
		case len(read) == maxParams || len(p.Choices) > maxChoices:
			err = fmt.Errorf("there can be at most %d parameters, with %d choices each", maxParams, maxChoices)
		case p.Name == "" || !isLine(p.Label, maxTitle) || !isLine(p.Help+strings.Join(p.Choices, ""), maxChoices*maxTitle):
			err = errors.New("it needs a name, and its texts must be short lines")
		case slices.ContainsFunc(read, func(other Param) bool { return other.Name == p.Name }):
			err = errors.New("its name is taken")
		case kind == Tool && p.Default.Kind() == script.StringKind && p.Choices == nil:
			err = errors.New("a tool's string needs choices")
		case p.Choices != nil && p.Default.Kind() != script.StringKind:
			err = errors.New("only a string can have choices")
		default:
			err = p.check(p.Default)
		}
		if err != nil {
			return nil, fmt.Errorf("the parameter %.60q: %w", p.Name, err)
		}
		read = append(read, p)
	}
	return read, nil
}

func (r *Run) readParam(t script.Table) Param {
	p := Param{
		Name: t.Get("name").String(), Help: text(t.Get("help")), Default: t.Get("default"),
		Min: -widestRange, Max: widestRange, Whole: t.Get("whole").Bool(),
	}
	p.Label = cmp.Or(text(t.Get("label")), p.Name)
	if v := t.Get("min"); !v.IsNil() {
		p.Min = v.Number()
	}
	if v := t.Get("max"); !v.IsNil() {
		p.Max = v.Number()
	}
	for _, choice := range r.items(t.Get("choices")) {
		p.Choices = append(p.Choices, choice.String())
	}
	return p
}

func (p Param) check(v script.Value) error {
	n := v.Number()
	switch {
	case v.Kind() != p.Default.Kind():
		return errors.New("it is of another type")
	case v.Kind() == script.NumberKind && !(n >= p.Min && n <= p.Max):
		return fmt.Errorf("%v is not from %v to %v", n, p.Min, p.Max)
	case p.Whole && n != math.Trunc(n):
		return fmt.Errorf("%v is not a whole number", n)
	case p.Choices != nil && !slices.Contains(p.Choices, v.String()):
		return fmt.Errorf("%.60q is not one of %s", v.String(), strings.Join(p.Choices, ", "))
	}
	return nil
}

// ParseArgs reads words such as "width=40" for the entry's parameters.
func (e Entry) ParseArgs(words []string) (Args, error) {
	args := Args{}
	for _, word := range words {
		name, value, assigns := strings.Cut(word, "=")
		i := slices.IndexFunc(e.Params, func(p Param) bool { return p.Name == name })
		if i < 0 || !assigns {
			var known []string
			for _, p := range e.Params {
				known = append(known, p.Name+"="+p.Default.String())
			}
			return nil, fmt.Errorf("%q is not an argument of %q, which takes: %s", word, e.Title, cmp.Or(strings.Join(known, " "), "none"))
		}
		v, err := e.Params[i].parse(value)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		args[name] = v
	}
	return args, nil
}

func (p Param) parse(text string) (script.Value, error) {
	v := script.String(text)
	switch p.Default.Kind() {
	case script.NumberKind:
		n, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return v, fmt.Errorf("%q is not a number", text)
		}
		v = script.Number(n)
	case script.BoolKind:
		if text != "true" && text != "false" {
			return v, fmt.Errorf("%q is neither true nor false", text)
		}
		v = script.Bool(text == "true")
	}
	return v, p.check(v)
}

func (r *Run) argsTable(entry Entry, args Args) script.Value {
	t := r.in.NewTable()
	for _, p := range entry.Params {
		t.Set(p.Name, args.Get(p))
	}
	return t.Value()
}
