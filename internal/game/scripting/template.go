package scripting

import _ "embed" // for the template

// Template is the text of a new script.
//
//go:embed template.lua
var Template string
