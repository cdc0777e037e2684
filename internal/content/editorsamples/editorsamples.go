// Package editorsamples holds the editor scripts that are built into the program: the samples, and the template of a new one.
package editorsamples

import (
	_ "embed" // for the scripts
	"strings"
)

// Sample is a script that a user can add to a project.
type Sample struct {
	// Name is that of its file, without the extension.
	Name  string
	Title string
	// Where says where to find what it adds.
	Where  string
	Source string
}

var (
	//go:embed cave.lua
	cave string
	//go:embed placement.lua
	placement string
	//go:embed simple-json.lua
	simpleJSON string
	//go:embed template.lua
	template string
)

// List returns the samples.
func List() []Sample {
	return []Sample{
		{"cave", "Cave Generator", "Choose Scripts → Generate Cave to run it", cave},
		{"placement", "Placement Check", "What it finds is listed in Problems", placement},
		{"simple-json", "Simple JSON Exporter", "Choose File → Export → Simple JSON to run it", simpleJSON},
	}
}

// Template returns the text of a new script, whose command is named after it. The name must be a plain one.
func Template(name string) string {
	words := strings.FieldsFunc(strings.TrimSuffix(strings.TrimSpace(name), ".lua"), func(r rune) bool {
		return r == '-' || r == '_' || r == ' '
	})
	for i, word := range words {
		letters := []rune(word)
		words[i] = strings.ToUpper(string(letters[0])) + string(letters[1:])
	}
	return strings.ReplaceAll(template, "TITLE", strings.Join(words, " "))
}
