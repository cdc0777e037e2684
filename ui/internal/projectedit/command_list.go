package projectedit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/internal/project/external"
	"fio-editor/io/fio"
	"fio-editor/themes"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
)

// commandList appends the commands of a project, to be added, edited and removed. It tells typed of each that the user enters.
func commandList(e *app.Env, form *kit.Form, list *[]fio.Command, typed func(fio.Command)) {
	view := e.Kit.List(func() int { return len(*list) }, nil)
	view.Empty = func() string { return "Add a map compiler or your own game here, and run it from the Play menu." }
	replace := func(from, to int, with ...fio.Command) {
		*list = slices.Concat((*list)[:from], with, (*list)[to:])
		view.Update()
	}
	ask := func(from, to int, c fio.Command) {
		askCommand(e, c, slices.Concat((*list)[:from], (*list)[to:]), func(c fio.Command) {
			typed(c)
			replace(from, to, c)
		})
	}
	view.OnClick = func(c kit.Click) { ask(c.Index, c.Index+1, (*list)[c.Index]) }
	view.Line = func(i int) kit.Line {
		c := (*list)[i]
		line := kit.Line{Text: c.Name, Detail: strings.ReplaceAll(stepsText(c), "\n", "  ·  ")}
		if i > 0 {
			line.Toggles = []kit.Toggle{
				{Icon: themes.IconUp, Tip: "Move up", OnlyOnHover: true, Run: func() { replace(i-1, i+1, c, (*list)[i-1]) }},
			}
		}
		line.Toggles = append(line.Toggles,
			kit.Toggle{Icon: themes.IconEdit, Tip: "Edit", Run: func() { ask(i, i+1, c) }},
			kit.Toggle{Icon: themes.IconClose, Tip: "Remove", Run: func() { replace(i, i+1) }})
		return line
	}
	add := func(title string, c fio.Command) kit.Item {
		return kit.Item{Title: title, Run: func() { ask(len(*list), len(*list), c) }}
	}
	const compiled = "${build}/${name}.bsp"
	form.Heading("Commands", kit.ButtonSpec{Icon: themes.IconAdd, Tip: "Add a command", Menu: func() []kit.Item {
		return []kit.Item{
			add("Empty Command", fio.Command{}),
			add("Quake Compilers", fio.Command{
				Name: "Compile", Steps: [][]string{{"qbsp", "${export.map}"}, {"vis", compiled}, {"light", compiled}},
			}),
			add("Your Own Game", fio.Command{Name: "My game", Steps: [][]string{{"./game", "${export.fiogame}"}}}),
		}
	}})
	form.Add(kit.Sized(0, 4*kit.RowHeight, kit.On(kit.InputBackground, view.Object())))
}

func stepsText(c fio.Command) string {
	lines := make([]string, len(c.Steps))
	for i, step := range c.Steps {
		lines[i] = external.Join(step)
	}
	return strings.Join(lines, "\n")
}

// askCommand edits a command, whose name must differ from those of the others.
func askCommand(e *app.Env, c fio.Command, others []fio.Command, done func(fio.Command)) {
	form, steps := e.Kit.Form(), stepsText(c)
	form.LabelWidth = 110
	form.Text("Name", kit.Bind(&c.Name))
	folder := e.Kit.Field(kit.Bind(&c.Folder))
	folder.Placeholder = "The project's"
	form.Row("Working folder", folder)
	form.Heading("Steps")
	form.Note(`One program a line, with its arguments. No shell reads them: only "quotes" around spaces and these variables are special.`)
	form.Add(kit.Sized(0, 110, e.Kit.TextArea(&steps)))
	for _, v := range external.Variables() {
		form.Value("${"+v.Name+"}", func() string { return v.Meaning })
	}
	form.Note("Export to any of " + strings.Join(commandExports(e.Work.Formats), " "))
	keep := func() error {
		c.Name, c.Steps = strings.TrimSpace(c.Name), nil
		if c.Name == "" {
			return errors.New("the command needs a name")
		}
		if slices.ContainsFunc(others, func(o fio.Command) bool { return o.Name == c.Name }) {
			return fmt.Errorf("there is a command named %s already", c.Name)
		}
		for line := range strings.Lines(steps) {
			words, err := external.Split(line)
			if err != nil {
				return fmt.Errorf("step %d: %w", len(c.Steps)+1, err)
			}
			if len(words) > 0 {
				c.Steps = append(c.Steps, words)
			}
		}
		_, err := external.Prepare(c, external.Place{Exports: commandExports(e.Work.Formats)})
		if err == nil {
			done(c)
		}
		return err
	}
	e.Kit.Dialog(kit.DialogSpec{
		Title: "Command", Body: form.Object, Size: fyne.NewSize(520, 0), Answers: []kit.Answer{kit.Cancel(), {Title: "OK", Run: keep}},
	})
	if c.Name == "" {
		kit.EditFirst(form.Object)
	}
}
