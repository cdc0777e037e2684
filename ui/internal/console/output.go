package console

import (
	"fio-editor/document"
	"fio-editor/internal/base/boxes"
	"fio-editor/internal/project/compiled"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/messages"
)

// outputLine returns how a line of another program looks: as a warning or an error if it
// is one, and with a link to the place that it names.
func (p *Panel) outputLine(text string) kit.Line {
	line := Line(messages.Output, text)
	switch {
	case compiled.IsError(text):
		line = Line(messages.Failure, "")
	case compiled.IsWarning(text):
		line = Line(messages.Warning, "")
	}
	line.Text = text
	if at, ok := compiled.Place(text); ok && p.env.Work.HasDoc() {
		line.Toggles = []kit.Toggle{{Text: "Go there", Run: func() { p.env.Views.Frame(boxes.Grown(document.Box{Min: at, Max: at}, 48)) }}}
	}
	return line
}
