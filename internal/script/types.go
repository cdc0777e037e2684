package script

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// valueType is a parsed Param.Type.
type valueType struct {
	name     string // as it is written
	kind     Kind
	anything bool
	whole    bool
	word     string       // the only string allowed
	class    string       // of an object
	element  *valueType   // of a list
	fields   []param      // of a record
	choices  []*valueType // of a union
}

type param struct {
	name    string
	accepts *valueType
}

// typeNames holds the classes and records of an API.
type typeNames map[string]*valueType

func (names typeNames) params(list []Param) []param {
	params := make([]param, len(list))
	for i, p := range list {
		params[i] = param{p.Name, names.parse(p.Type)}
	}
	return params
}

var plainTypes = map[string]Kind{
	"nil": NilKind, "number": NumberKind, "integer": NumberKind, "string": StringKind, "boolean": BoolKind, "table": TableKind,
	"any": NilKind,
}

// parse panics for a type that it does not know, which any test of the API finds.
func (names typeNames) parse(text string) *valueType {
	t := &valueType{name: text}
	kind, plain := plainTypes[text]
	switch {
	case names[text] != nil:
		return names[text]
	case plain:
		t.kind = kind
		t.whole = text == "integer"
		t.anything = text == "any"
	case strings.HasSuffix(text, "?"):
		t.name = strings.Trim(text, "()?")
		t.choices = []*valueType{names.parse(strings.TrimSuffix(text, "?")), names.parse("nil")}
	case strings.HasPrefix(text, "fun("), strings.HasPrefix(text, "(fun("):
		t.name, t.kind = "function", FunctionKind
	case strings.HasPrefix(text, "table<"):
		t.name, t.kind = "table", TableKind
	case strings.HasPrefix(text, "(") && strings.HasSuffix(text, ")[]"):
		t.kind, t.element = TableKind, names.parse(text[1:len(text)-len(")[]")])
	case strings.Contains(text, "|"):
		for choice := range strings.SplitSeq(text, "|") {
			t.choices = append(t.choices, names.parse(choice))
		}
	case strings.HasSuffix(text, "[]"):
		t.kind, t.element = TableKind, names.parse(strings.TrimSuffix(text, "[]"))
	case strings.HasPrefix(text, `"`):
		t.kind, t.word = StringKind, strings.Trim(text, `"`)
	default:
		panic("script: the API names the unknown type " + text)
	}
	return t
}

// fits reports whether a value is of a type, without looking inside a table.
func (in *Interpreter) fits(v Value, t *valueType) bool {
	switch {
	case t.anything:
		return true
	case t.choices != nil:
		for _, choice := range t.choices {
			if in.fits(v, choice) {
				return true
			}
		}
		return false
	case t.class != "":
		handle, _ := in.Handle(v)
		return handle.Class == t.class
	case v.Kind() != t.kind:
		return false
	case t.kind == NumberKind:
		n := v.Number()
		return !math.IsNaN(n) && !math.IsInf(n, 0) && (!t.whole || n == math.Trunc(n))
	}
	return t.word == "" || v.String() == t.word
}

// mismatch returns the end of a sentence that says why a value is not of a type, or nothing if it is.
func (in *Interpreter) mismatch(v Value, t *valueType) string {
	in.scan(v.v)
	if !in.fits(v, t) {
		return fmt.Sprintf(" must be %s, not %s", t.describe(), v.describe())
	}
	table, ok := in.Table(v)
	if !ok {
		return ""
	}
	for _, choice := range t.choices {
		if in.fits(v, choice) {
			return in.mismatch(v, choice)
		}
	}
	if t.element != nil {
		in.spend(table.Len())
		for i := 1; i <= table.Len(); i++ {
			if problem := in.mismatch(table.At(i), t.element); problem != "" {
				return fmt.Sprintf(", item %d%s", i, problem)
			}
		}
	}
	if t.fields != nil {
		return in.recordMismatch(table, t)
	}
	return ""
}

func (in *Interpreter) recordMismatch(table Table, t *valueType) string {
	parts := partsOf(table.table)
	keys := parts.keys
	if len(parts.array) > 0 || len(keys) > len(t.fields) || len(keys) != len(parts.strdict) {
		keys = in.keys(table.table) // it is no plain record, so some keys may be numbers or have no value
	}
	for _, key := range keys {
		name := Value{key}.String()
		if !slices.ContainsFunc(t.fields, func(field param) bool { return field.name == name }) {
			return fmt.Sprintf(" has the field '%s', which %s does not have", name, withArticle(t.name))
		}
	}
	for _, field := range t.fields {
		if problem := in.mismatch(table.Get(field.name), field.accepts); problem != "" {
			return fmt.Sprintf(", field '%s'%s", field.name, problem)
		}
	}
	return ""
}

func (t *valueType) describe() string {
	switch {
	case t.choices != nil:
		var names []string
		for _, choice := range t.choices {
			if choice.name != "nil" {
				names = append(names, choice.describe())
			}
		}
		return strings.Join(names, " or ")
	case t.word != "":
		return t.name
	case t.whole:
		return "a whole number"
	case t.element != nil:
		return "a list"
	case t.fields != nil:
		return "a table"
	}
	return withArticle(t.name)
}

func withArticle(noun string) string {
	if strings.ContainsAny(noun[:1], "aeiouAEIOU") {
		return "an " + noun
	}
	return "a " + noun
}
