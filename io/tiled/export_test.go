package tiled

// The tests of templates call these directly.
var (
	ReadTemplate  = readTemplateFile
	WriteTemplate = writeTemplate
)
