package projectpanel

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/project/rename"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
)

// maxListedObjects is how many of a file's changed objects a preview names.
const maxListedObjects = 20

// showPreview lists what a rename would change, and what it would leave.
func showPreview(k *kit.Kit, plan *rename.Plan, folder document.Path, apply func() error) {
	var lines []kit.Line
	for _, err := range plan.Skipped {
		text := shortened(err, folder)
		lines = append(lines, kit.Line{Text: text, Tip: text, Icon: themes.IconWarning, Color: kit.WarningColor})
	}
	for _, c := range plan.Changes {
		lines = append(lines, linesOf(c, folder)...)
	}
	list := k.List(func() int { return len(lines) }, func(i int) kit.Line { return lines[i] })
	list.Empty = func() string { return "No other file uses this name." }
	verb := kit.Sentence(verbOf(plan.Rename).present)
	answers := []kit.Answer{kit.Cancel(), {Title: verb, Run: apply}}
	if _, isFile := plan.Rename.(rename.File); !isFile && len(plan.Changes) == 0 {
		answers = answers[:1]
	}
	summary := kit.Note(func() string { return summaryOf(plan) }, kit.Style{})
	k.Dialog(kit.DialogSpec{
		Title: verb + " " + plan.Rename.String(), Size: fyne.NewSize(620, 420), Answers: answers,
		Body: kit.Column(8, kit.Sized(0, 2*kit.RowHeight, summary), kit.Grow(kit.On(kit.InputBackground, list.Object()))),
	})
}

func summaryOf(plan *rename.Plan) string {
	var sentences []string
	move, isMove := plan.Rename.(rename.File)
	switch {
	case len(plan.Changes) > 0:
		sentences = append(sentences, "This changes "+count(len(plan.Changes), "file", "files")+".",
			"If one cannot be written, all stay as they are.")
	case isMove:
		sentences = append(sentences, "Only the name of "+move.From.Base()+" changes.")
	default:
		sentences = append(sentences, "There is nothing that the editor can change.")
	}
	if len(plan.Skipped) > 0 {
		sentences = append(sentences, "The files with a warning are left alone, and may still use the old name.")
	}
	if slices.ContainsFunc(plan.Changes, func(c rename.Change) bool { return c.Reformats }) {
		sentences = append(sentences, "A file that was laid out by hand gets the editor's layout.")
	}
	return strings.Join(sentences, " ")
}

func linesOf(c rename.Change, folder document.Path) []kit.Line {
	head := kit.Line{Text: c.File.Path.RelativeTo(folder), Icon: kinds[c.File.Kind].icon}
	head.Detail = count(len(c.Objects), "change", "changes")
	if c.Reformats {
		head.Detail += ", new layout"
	}
	lines := []kit.Line{head}
	for i, name := range c.Objects {
		if i == maxListedObjects {
			return append(lines, kit.Line{Text: "and " + count(len(c.Objects)-i, "other", "others"), Depth: 3, Color: kit.Muted})
		}
		lines = append(lines, kit.Line{Text: name, Depth: 3, Color: kit.Muted})
	}
	return lines
}
