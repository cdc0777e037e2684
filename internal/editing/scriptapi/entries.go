package scriptapi

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"fio-editor/internal/script"
)

// Kind says what an entry is.
type Kind string

// The kinds of entry.
const (
	Command Kind = "command"
	Tool    Kind = "tool"
	Check   Kind = "check"
	Format  Kind = "format"
)

// The limits of what a script adds.
const (
	maxEntries = 64
	maxParams  = 16
	maxChoices = 64
	maxTitle   = 60
	maxMessage = 500
)

// Entry is something that a script has added to the editor.
type Entry struct {
	Kind  Kind
	Title string
	// File and Line are where it was added.
	File string
	Line int

	Key    string  // of a command or tool
	Hint   string  // of a command or tool
	Params []Param // of a command or tool

	OnCells   bool   // of a tool
	Extension string // of a format
}

// IDPrefix starts the ID of every entry.
const IDPrefix = "script-"

// OfKind returns a new list of the entries of one kind.
func OfKind(entries []Entry, kind Kind) []Entry {
	return slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool { return e.Kind != kind })
}

// ID names an entry for as long as its kind and its title's letters stay the same.
func (e Entry) ID() string {
	words := strings.FieldsFunc(strings.ToLower(e.Title), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
	return IDPrefix + strings.Join(words, "-")
}

// Is reports whether two entries would take the same place in the editor.
func (e Entry) Is(other Entry) bool { return e.Kind == other.Kind && e.ID() == other.ID() }

// Fault returns an error at the line that added the entry.
func (e Entry) Fault(err error) *script.Error {
	return &script.Error{File: e.File, Line: e.Line, Message: err.Error()}
}

func entryFunctions() []function {
	add := func(kind Kind, record, doc string) function {
		return function{Name: "editor." + string(kind), Doc: doc, Params: params(string(kind), record), Run: func(r *Run, c *call) error {
			return r.addEntry(kind, c.Table(0))
		}}
	}
	return []function{
		add(Command, "Command", "Adds a command to the Scripts menu."),
		add(Tool, "Tool", "Adds a tool to the tool rail and the Scripts menu."),
		add(Check, "Check", "Adds a check, whose findings are listed in Problems."),
		add(Format, "Format", "Adds a format to File → Export."),
	}
}

func entryRecords() []script.Record {
	title := field("title", "string", "Its name in menus. A user's own key for it is stored under this.")
	key := field("key", "string?", "Its shortcut, such as `Ctrl+Alt+Y`. The editor's own shortcuts come first.")
	return []script.Record{
		{Name: "Command", Doc: "A command. One run of it is one undo step.", Fields: []script.Param{
			title, key,
			field("hint", "string?", "A sentence at the top of its form."),
			field("params", "Param[]?", "What a form asks for before it runs."),
			field("run", "fun(args: table): string?", "Does the work. `args` has each parameter by its name. A string that it returns is shown."),
		}},
		{Name: "Tool", Doc: "A tool. One drag of it is one undo step.", Fields: []script.Param{
			title, key,
			field("hint", "string?", "What the status bar says while it is active."),
			field("on", `"cells"|"objects"`, "Whether it works on tile and value layers, or on object layers."),
			field("params", "Param[]?", "What the options bar shows. A string needs `choices` there."),
			field("run", "fun(stroke: Stroke, args: table)", "Makes the whole edit. Each move of the pointer takes it back and calls this again."),
		}},
		{Name: "Check", Doc: "A check. It cannot change the level.", Fields: []script.Param{
			field("title", "string", "Its name."),
			field("run", "fun()", "Calls `editor.problem` for each thing that is wrong. It runs after each edit."),
		}},
		{Name: "Format", Doc: "An export format. It reads the level without the layers that are omitted from export.", Fields: []script.Param{
			field("title", "string", "Its name in the Export menu."),
			field("extension", "string", "That of its files, such as `.json`."),
			field("run", "fun()", "Calls `editor.write` with the content of the file."),
		}},
		paramRecord,
		{Name: "Stroke", Doc: "A drag so far. Its points are cells, or for a tool on objects positions.", Fields: []script.Param{
			field("from", "Point", "Where the button went down."),
			field("to", "Point", "Where the pointer is."),
			field("path", "Point[]", "All that it has passed through, in order."),
			field("shift", "boolean", "Whether Shift is held."),
			field("ctrl", "boolean", "Whether Ctrl is held."),
			field("alt", "boolean", "Whether Alt is held."),
			field("seed", "integer", "A number for `math.randomseed` that differs from stroke to stroke."),
		}},
	}
}

var extensionPattern = regexp.MustCompile(`^\.[a-z0-9_-]{1,16}$`)

func (r *Run) addEntry(kind Kind, spec script.Table) error {
	e := Entry{
		Kind: kind, Title: strings.TrimSpace(spec.Get("title").String()), Key: text(spec.Get("key")), Hint: text(spec.Get("hint")),
		OnCells: text(spec.Get("on")) == "cells", Extension: text(spec.Get("extension")),
	}
	e.File, e.Line = r.in.Where()
	switch {
	case !r.loading:
		return errors.New("only the top level of a script in the folder scripts/editor can add to the editor")
	case len(r.entries) == maxEntries:
		return fmt.Errorf("one script can add at most %d things", maxEntries)
	case e.ID() == (Entry{}).ID() || !isLine(e.Title, maxTitle):
		return fmt.Errorf("a title is one line of up to %d characters, with a letter or a digit", maxTitle)
	case !isLine(e.Hint, maxMessage):
		return fmt.Errorf("a hint is one line of up to %d characters", maxMessage)
	case slices.ContainsFunc(r.entries, e.Is):
		return fmt.Errorf("there is a %s called %q already", kind, e.Title)
	case kind == Format && !extensionPattern.MatchString(e.Extension):
		return errors.New("an extension is a dot and then small letters or digits, such as .json")
	}
	var err error
	if e.Params, err = r.readParams(kind, spec.Get("params")); err != nil {
		return err
	}
	r.in.Keep(spec.Get("run"))
	r.entries = append(r.entries, e)
	r.bodies = append(r.bodies, spec.Get("run"))
	return nil
}

func isLine(text string, most int) bool {
	return len(text) <= 4*most && len([]rune(text)) <= most && !strings.ContainsFunc(text, unicode.IsControl)
}
