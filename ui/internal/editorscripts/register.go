package editorscripts

import (
	"fmt"
	"slices"

	"fio-editor/internal/base/format"
	"fio-editor/internal/editing/scriptapi"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/scripttool"
	"fio-editor/internal/project/editorscript"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/scriptedit"
	"fio-editor/ui/internal/workspace"
)

// additions is all that the scripts add to the window.
type additions struct {
	entries            []scriptapi.Entry
	commands, choosers []action.Action
	tools              []*tool.Descriptor
	formats            []format.Format
}

// register swaps what the scripts added before for what they add now.
func (s *scripts) register() {
	s.Actions.Remove(s.actions...)
	var all additions
	var inUse []*editorscript.File
	for _, f := range s.files {
		f.faults = nil
		if f.inUse == nil {
			continue
		}
		inUse = append(inUse, f.inUse)
		for _, entry := range f.inUse.Entries {
			s.add(&all, f, entry)
		}
	}

	s.actions = nil
	for _, section := range [][]action.Action{all.commands, all.choosers} {
		s.Actions.Add(menu, s.Work.HasDoc, section...)
		for _, a := range section {
			s.actions = append(s.actions, a.ID)
		}
	}
	s.Actions.Bind(s.Prefs.Shortcuts) // its faults were reported at the start
	s.Work.Log.Report(s.Work.Tools.ReplaceSection(scripttool.Section, all.tools...))
	for _, d := range s.Work.Docs() {
		d.FollowRegistry()
	}
	s.Work.Formats.ReplaceExports(scriptapi.IDPrefix, all.formats)
	s.checks.use(inUse)
	s.Work.Touch(session.Tooling | workspace.Faults)
}

func (s *scripts) add(all *additions, f *file, entry scriptapi.Entry) {
	if i := slices.IndexFunc(all.entries, entry.Is); i >= 0 && entry.Kind != scriptapi.Check {
		f.faults = append(f.faults, entry.Fault(fmt.Errorf("%s has a %s called %q already", all.entries[i].File, entry.Kind, entry.Title)))
		return
	}
	all.entries = append(all.entries, entry)
	switch version := f.inUse; entry.Kind {
	case scriptapi.Command:
		a := action.Action{ID: "command." + entry.ID(), Title: entry.Title, Keys: s.keys(all, f, entry)}
		a.Run = func() error { return s.runCommand(f, version, entry) }
		if len(entry.Params) > 0 {
			a.Title += "…"
			a.Run = action.NoError(func() { s.askArgs(entry, func() error { return s.runCommand(f, version, entry) }) })
		}
		all.commands = append(all.commands, a)
	case scriptapi.Tool:
		d := s.describeTool(f, entry)
		all.tools = append(all.tools, d)
		all.choosers = append(all.choosers, action.Action{
			ID: d.ActionID(), Title: d.Name, Icon: themes.IconScript, Keys: s.keys(all, f, entry),
			Checked: func() bool { return s.Doc().Active() == d }, Run: action.NoError(func() { s.Doc().Use(d) }),
		})
	case scriptapi.Format:
		all.formats = append(all.formats, version.Format(entry, scriptapi.Options{Print: s.output.Line}, func(err error) {
			s.Work.Jobs.Post(func() {
				s.output.Flush()
				s.ended(f, err)
			})
		}))
	case scriptapi.Check:
	}
}

// keys returns the key that an entry asks for, unless that is no key or is taken.
func (s *scripts) keys(all *additions, f *file, entry scriptapi.Entry) []action.Key {
	if entry.Key == "" {
		return nil
	}
	key, ok := action.ParseKey(entry.Key)
	if !ok {
		f.faults = append(f.faults, entry.Fault(fmt.Errorf("%.40q is not a key; write one such as Ctrl+Alt+Y", entry.Key)))
		return nil
	}
	others := slices.Concat(all.commands, all.choosers)
	for _, a := range s.Actions.All() {
		others = append(others, *a)
	}
	if i := slices.IndexFunc(others, func(a action.Action) bool { return slices.Contains(a.Keys, key) }); i >= 0 {
		f.faults = append(f.faults, entry.Fault(fmt.Errorf("the key %s belongs to %q", key, others[i].Title)))
		return nil
	}
	return action.Keys(key)
}

// argsOf returns the values that the user last chose for an entry.
func (s *scripts) argsOf(entry scriptapi.Entry) scriptapi.Args {
	name := string(entry.Kind) + " " + entry.ID()
	if s.args[name] == nil {
		s.args[name] = scriptapi.Args{}
	}
	return s.args[name]
}

func (s *scripts) describeTool(f *file, entry scriptapi.Entry) *tool.Descriptor {
	return scripttool.Describe(scripttool.Spec{
		Chunk: f.inUse.Chunk, Entry: entry, Args: s.argsOf(entry),
		Target: func(*session.Session) scriptapi.Target { return scriptedit.Target(s.Doc()) },
		Ended: func(lines []string, err error) {
			for _, line := range lines {
				s.output.Line(line)
			}
			s.output.Flush()
			s.ended(f, err)
		},
	})
}
