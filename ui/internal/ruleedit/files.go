package ruleedit

import (
	"fio-editor/document"
	"fio-editor/internal/editing/rules/rulecmd"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/export/inputs"
	"fio-editor/internal/project/ruleset"
	"fio-editor/themes"
	"fio-editor/ui/internal/files"
	"fio-editor/ui/internal/kit"
)

func (s subject) fileRows(f *kit.Form) {
	button := func(icon themes.Icon, text string, run func()) {
		f.Add(f.Kit.Button(kit.ButtonSpec{Icon: icon, Text: text, Look: kit.Raised, Run: run}))
	}
	f.Heading("Sharing")
	if file := s.content().File; file != "" {
		f.Note("These rules are shared through " + file.Base() + ". Saving the level writes your changes to it.")
		button(themes.IconLink, "Keep Them in This Level Only", func() {
			s.run(func(level *session.Session, set document.ID) error {
				return rulecmd.LinkFile(level, set, "", s.content().Rules)
			})
		})
	} else {
		button(themes.IconExport, "Save to a Shared File…", s.askToSave)
	}
	button(themes.IconImport, "Use a Shared File…", s.askToUse)
}

func (s subject) askToSave() {
	d, set := s.Doc(), s.content()
	s.Kit.ChooseFile(kit.FileSpec{
		Title: "Save the rules as", Verb: "Save", Mode: kit.SaveFile, Extensions: []string{ruleset.Extension},
		Start: kit.FileName(set.Name, ruleset.Extension),
		Chosen: func(file string) error {
			write := func() error {
				if err := ruleset.Save(set.Rules, file); err != nil {
					return err
				}
				return rulecmd.LinkFile(d.Session, set.ID, document.PathOf(file), set.Rules)
			}
			return s.Work.UnlessUsed(d, d.Inputs(), []inputs.Output{{File: file}}, files.Checked(s.Kit, "save", file, write))
		},
	})
}

func (s subject) askToUse() {
	d, set := s.Doc(), s.content()
	s.Kit.ChooseFile(kit.FileSpec{
		Title: "Rules to use in place of these", Verb: "Use", Extensions: []string{ruleset.Extension},
		Chosen: func(file string) error {
			content, warnings, err := ruleset.Open(file)
			if err != nil {
				return err
			}
			s.Work.Jobs.PostWarnings(warnings)
			return rulecmd.LinkFile(d.Session, set.ID, document.PathOf(file), content)
		},
	})
}
