package script

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// Reference returns the API as Markdown, to follow the introduction of its page.
func (api *API[H]) Reference() string {
	var b strings.Builder
	if len(api.Handlers) > 0 {
		b.WriteString("\n## Handlers\n")
		writeFunctions(&b, "", api.Handlers)
	}
	for _, module := range api.modules() {
		if module == "" {
			b.WriteString("\n## Functions\n")
		} else {
			fmt.Fprintf(&b, "\n## `%s`\n", module)
		}
		writeFunctions(&b, "", slices.DeleteFunc(slices.Clone(api.Functions), func(f Function[H]) bool { return moduleOf(f.Name) != module }))
	}
	for _, class := range api.Classes {
		fmt.Fprintf(&b, "\n## %s\n\n%s\n", class.Name, class.Doc)
		var fields []Param
		for _, p := range class.Properties {
			if p.Set == nil {
				p.Doc += " Read-only."
			}
			fields = append(fields, Param{p.Name, p.Type, p.Doc})
		}
		writeFields(&b, fields)
		writeFunctions(&b, strings.ToLower(class.Name)+":", class.Methods)
	}
	for _, record := range api.Records {
		fmt.Fprintf(&b, "\n## %s\n\n%s\n", record.Name, record.Doc)
		writeFields(&b, record.Fields)
	}
	return b.String()
}

func moduleOf(function string) string {
	if module, _, ok := strings.Cut(function, "."); ok {
		return module
	}
	return ""
}

// modules returns the tables that hold functions, in the order of their first function. Globals are in "".
func (api *API[H]) modules() []string {
	var modules []string
	for _, f := range api.Functions {
		if !slices.Contains(modules, moduleOf(f.Name)) {
			modules = append(modules, moduleOf(f.Name))
		}
	}
	return modules
}

func cell(text string) string { return strings.ReplaceAll(text, "|", `\|`) }

func writeFields(b *strings.Builder, fields []Param) {
	if len(fields) > 0 {
		b.WriteString("\n| Field | Type | Meaning |\n|---|---|---|\n")
	}
	for _, f := range fields {
		fmt.Fprintf(b, "| `%s` | `%s` | %s |\n", f.Name, cell(f.Type), cell(f.Doc))
	}
}

func writeFunctions[H any](b *strings.Builder, prefix string, functions []Function[H]) {
	if len(functions) > 0 {
		b.WriteString("\n| Function | Returns | Does |\n|---|---|---|\n")
	}
	typed := func(p Param) string { return p.Name + ": " + p.Type }
	for _, f := range functions {
		doc := f.Doc
		for _, p := range slices.Concat(f.Params, f.Results) {
			if p.Doc != "" {
				doc += fmt.Sprintf(" `%s`: %s", p.Name, p.Doc)
			}
		}
		results := join(f.Results, func(p Param) string { return "`" + typed(p) + "`" })
		fmt.Fprintf(b, "| `%s%s(%s)` | %s | %s |\n", prefix, f.Name, cell(join(f.Params, typed)), cell(results), cell(doc))
	}
}

func join(params []Param, spell func(Param) string) string {
	words := make([]string, len(params))
	for i, p := range params {
		words[i] = spell(p)
	}
	return strings.Join(words, ", ")
}

// Definitions returns a file that tells the Lua language server about the API, for completion and checks in a text editor.
func (api *API[H]) Definitions() string {
	var b strings.Builder
	fmt.Fprintf(&b, "---@meta\n-- The %s API of fio-editor, for the Lua language server.\n", api.Name)
	fmt.Fprintf(&b, "-- The editor writes this file and never runs it.\n\nAPI_VERSION = %d\n", api.Version)
	for _, record := range api.Records {
		fmt.Fprintf(&b, "\n---%s\n---@class %s\n", record.Doc, record.Name)
		for _, f := range record.Fields {
			fmt.Fprintf(&b, "---@field %s %s # %s\n", f.Name, f.Type, f.Doc)
		}
	}
	for _, class := range api.Classes {
		fmt.Fprintf(&b, "\n---%s\n---@class %s\n", class.Doc, class.Name)
		for _, p := range class.Properties {
			fmt.Fprintf(&b, "---@field %s %s # %s\n", p.Name, p.Type, p.Doc)
		}
		if class.GetOther != nil {
			b.WriteString("---@field [string] any\n")
		}
		fmt.Fprintf(&b, "local %s = {}\n", class.Name)
		defineFunctions(&b, class.Name+":", class.Methods)
	}
	for _, module := range api.modules() {
		if module != "" {
			fmt.Fprintf(&b, "\n%s = {}\n", module)
		}
	}
	defineFunctions(&b, "", api.Functions)
	defineFunctions(&b, "", api.Handlers)
	return b.String()
}

func defineFunctions[H any](b *strings.Builder, prefix string, functions []Function[H]) {
	line := func(words ...string) { b.WriteString(strings.TrimSpace(strings.Join(words, " ")) + "\n") }
	for _, f := range functions {
		line("\n")
		line("---" + f.Doc)
		for _, p := range f.Params {
			line("---@param", p.Name, p.Type, p.Doc)
		}
		for _, p := range f.Results {
			line("---@return", p.Type, p.Name, p.Doc)
		}
		fmt.Fprintf(b, "function %s%s(%s) end\n", prefix, f.Name, join(f.Params, func(p Param) string { return p.Name }))
	}
}

// Promises returns a line for each thing in the API that a script can rely on.
// Each parameter and result has its own line, so that a later release can add more.
func (api *API[H]) Promises() []string {
	var lines []string
	add := func(format string, args ...any) {
		lines = append(lines, "lua "+api.Name+": "+fmt.Sprintf(format, args...))
	}
	addFunctions := func(prefix string, functions []Function[H]) {
		for _, f := range functions {
			add("%s%s", prefix, f.Name)
			for i, p := range f.Params {
				add("%s%s, parameter %d %s", prefix, f.Name, i+1, p.Type)
			}
			for i, p := range f.Results {
				add("%s%s, result %d %s", prefix, f.Name, i+1, p.Type)
			}
		}
	}
	addFunctions("function ", api.Functions)
	addFunctions("handler ", api.Handlers)
	for _, class := range api.Classes {
		addFunctions("method "+class.Name+":", class.Methods)
		for _, p := range class.Properties {
			add("field %s.%s %s", class.Name, p.Name, p.Type)
			if p.Set != nil {
				add("field %s.%s can be set", class.Name, p.Name)
			}
		}
	}
	for _, record := range api.Records {
		for _, f := range record.Fields {
			add("field %s.%s %s", record.Name, f.Name, f.Type)
		}
	}
	return lines
}

// Library returns the names of Lua's own functions and constants that every script has, such as "string.rep".
func Library() []string {
	in := New(&API[struct{}]{}, struct{}{}, Options{})
	in.library.RawSetString(powerFunction, lua.LNil) // it is no name that a script can use
	var names []string
	for name, v := range (Table{in, in.library}).All() {
		module, ok := in.Table(v)
		if !ok {
			names = append(names, name.String())
			continue
		}
		for member := range module.All() {
			names = append(names, name.String()+"."+member.String())
		}
	}
	return names
}
