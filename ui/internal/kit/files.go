package kit

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"fyne.io/fyne/v2"

	"fio-editor/themes"
)

// FileMode is what a file chooser asks for.
type FileMode uint8

// The modes.
const (
	OpenFile FileMode = iota
	SaveFile
	OpenFolder
)

// FileSpec describes a file chooser.
type FileSpec struct {
	Title, Verb string
	Mode        FileMode
	// Extensions limits the files listed. In saving, a name with none of them gets the first.
	Extensions []string
	// Start is a file to begin at, or a bare name to suggest.
	Start string
	// Aside, if set, stands at the left of the answers, in place of the extensions.
	Aside fyne.CanvasObject
	// Chosen gets the answer. If it fails, the chooser stays open and shows why.
	Chosen func(file string) error
}

// chooser is ours because Fyne's own empties a file as soon as it is chosen for
// saving, and takes no typed path.
type chooser struct {
	kit     *Kit
	spec    FileSpec
	dialog  *Dialog
	folder  string
	name    string
	entries []chooserEntry
	active  int
	list    *List
	path    *Field
	field   *Field
	preview *preview // nil unless an image is asked for
}

type chooserEntry struct {
	name   string
	folder bool
}

// ChooseFile asks for a file or folder.
func (k *Kit) ChooseFile(spec FileSpec) {
	c := &chooser{kit: k, spec: spec}
	c.list = k.List(func() int { return len(c.entries) }, c.line)
	c.list.Empty = func() string {
		if spec.Mode == OpenFolder {
			return "There are no folders in this one. " + spec.Verb + " takes it."
		}
		if spec.Mode == SaveFile {
			return "Type a name below to save here."
		}
		return "No file here is of a kind that is listed below."
	}
	c.list.OnClick = func(click Click) {
		c.point(click.Index)
		if click.Double {
			c.dialog.Submit(Answer{Run: c.accept})
		}
	}
	c.path = k.Field(Accessors(func() string { return c.folder }, func(folder string) { c.dialog.Report(c.enter(c.resolve(folder))) }))
	c.path.OnKey = func(e *fyne.KeyEvent) bool {
		if e.Name == fyne.KeyReturn || e.Name == fyne.KeyEnter {
			c.field.Edit()
		}
		return e.Name == fyne.KeyReturn || e.Name == fyne.KeyEnter
	}
	c.field = k.Field(Bind(&c.name))
	c.field.Live = true
	c.field.OnKey = c.key
	c.field.Placeholder = "Name, or a whole path"

	up := k.Button(ButtonSpec{Icon: themes.IconUp, Tip: "Parent folder", Run: func() { c.dialog.Report(c.enter(filepath.Dir(c.folder))) }})
	top := Row(4, up, Grow(c.path))
	if spec.Mode != OpenFile {
		top.Add(k.Button(ButtonSpec{Icon: themes.IconAdd, Text: "New folder", Run: c.newFolder}))
	}
	middle := Row(6, Sized(130, 0, c.places()), Grow(On(InputBackground, c.list.Object())))
	if spec.Mode == OpenFile && slices.Contains(spec.Extensions, ".png") && k.ReadPicture != nil {
		c.preview = newPreview(k)
		middle.Add(c.preview)
	}
	aside := spec.Aside
	if aside == nil {
		aside = Text(strings.Join(spec.Extensions, "  "), Style{Color: Muted})
	}
	c.dialog = k.Dialog(DialogSpec{
		Title: spec.Title, Size: fyne.NewSize(680, 460), OnKey: c.key,
		Body:    Column(6, top, Grow(middle), c.field),
		Aside:   aside,
		Answers: []Answer{Cancel(), {Title: spec.Verb, Run: c.accept}},
	})
	working, _ := os.Getwd() // without one, the chooser starts at the root
	for _, folder := range []string{filepath.Dir(spec.Start), k.LastFolder, working, string(filepath.Separator)} {
		if filepath.IsAbs(folder) && c.enter(folder) == nil {
			break
		}
	}
	if spec.Mode == SaveFile && spec.Start != "" {
		c.name = filepath.Base(spec.Start)
	}
	c.field.Edit()
}

func (c *chooser) line(i int) Line {
	line := Line{Text: c.entries[i].name, Icon: themes.IconNew, Selected: i == c.active}
	if c.entries[i].folder {
		line.Icon = themes.IconFolder
	}
	return line
}

func (c *chooser) wanted(name string) bool {
	return len(c.spec.Extensions) == 0 || slices.Contains(c.spec.Extensions, strings.ToLower(filepath.Ext(name)))
}

func (c *chooser) enter(folder string) error {
	found, err := os.ReadDir(folder)
	if err != nil {
		return plainFileError(folder, err)
	}
	c.folder = folder
	c.entries = nil
	c.active = -1
	for _, e := range found {
		isFolder := e.IsDir()
		if e.Type()&fs.ModeSymlink != 0 {
			info, err := os.Stat(filepath.Join(folder, e.Name()))
			isFolder = err == nil && info.IsDir()
		}
		if !strings.HasPrefix(e.Name(), ".") && (isFolder || c.spec.Mode != OpenFolder && c.wanted(e.Name())) {
			c.entries = append(c.entries, chooserEntry{e.Name(), isFolder})
		}
	}
	slices.SortFunc(c.entries, func(a, b chooserEntry) int {
		if a.folder == b.folder {
			return cmp.Compare(strings.ToLower(a.name), strings.ToLower(b.name))
		}
		return map[bool]int{true: -1, false: 1}[a.folder]
	})
	c.list.Reveal(0)
	if c.preview != nil {
		c.preview.show("")
	}
	c.path.Refresh()
	return nil
}

func plainFileError(file string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("%s: %w", file, err)
}

func (c *chooser) point(i int) {
	c.active = i
	if !c.entries[i].folder || c.spec.Mode != SaveFile {
		c.name = c.entries[i].name
		c.field.Reload()
	}
	c.list.Reveal(i)
	if c.preview != nil && !c.entries[i].folder {
		c.preview.show(filepath.Join(c.folder, c.entries[i].name))
	}
}

func (c *chooser) key(e *fyne.KeyEvent) bool {
	step := ListStep(e)
	if step != 0 && len(c.entries) > 0 {
		c.point(max(min(c.active+step, len(c.entries)-1), 0))
	}
	return step != 0
}

// TypedPath reads a path as a user types it: blanks around it do not count, and ~ is the home folder.
func TypedPath(name string) string {
	name = strings.TrimSpace(name)
	if home, err := os.UserHomeDir(); err == nil && (name == "~" || strings.HasPrefix(name, "~/")) {
		return home + name[1:]
	}
	return name
}

func (c *chooser) resolve(name string) string {
	name = TypedPath(name)
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(c.folder, name)
}

func (c *chooser) accept() error {
	if c.spec.Mode == SaveFile && c.active >= 0 && c.entries[c.active].folder {
		return cmp.Or(c.enter(c.resolve(c.entries[c.active].name)), ErrStay)
	}
	file := c.resolve(c.name)
	info, err := os.Stat(file)
	switch isFolder := err == nil && info.IsDir(); {
	case isFolder && c.spec.Mode == OpenFolder && (c.active < 0 || c.name == ""):
		return c.choose(file)
	case isFolder:
		c.name = ""
		defer c.field.Edit()
		return cmp.Or(c.enter(file), ErrStay)
	case c.spec.Mode == SaveFile:
		return c.acceptForSaving(file)
	case err != nil:
		defer c.field.Edit()
		return plainFileError(file, err)
	}
	return c.choose(file)
}

func (c *chooser) acceptForSaving(file string) error {
	if extension := filepath.Ext(file); !c.wanted(file) && len(extension) > 2 && strings.IndexFunc(extension[1:], unicode.IsDigit) < 0 {
		return fmt.Errorf("this cannot be saved as %s; use %s", extension, strings.Join(c.spec.Extensions, " or "))
	} else if !c.wanted(file) {
		file += c.spec.Extensions[0]
	}
	if _, err := os.Stat(filepath.Dir(file)); err != nil {
		return plainFileError(filepath.Dir(file), err)
	}
	if _, err := os.Stat(file); err != nil {
		return c.choose(file)
	}
	c.kit.Ask("Replace the file?", file+" already exists.", Cancel(), Answer{Title: "Replace", Run: func() error {
		c.dialog.Submit(Answer{Run: func() error { return c.choose(file) }})
		return nil
	}})
	return ErrStay
}

func (c *chooser) choose(file string) error {
	c.kit.LastFolder = filepath.Dir(file)
	if c.spec.Mode == OpenFolder {
		c.kit.LastFolder = file
	}
	return c.spec.Chosen(file)
}

func (c *chooser) newFolder() {
	c.kit.AskText("New folder", "Create", "", func(name string) error {
		folder := c.resolve(name)
		if err := os.Mkdir(folder, 0o777); err != nil {
			return plainFileError(folder, err)
		}
		return c.enter(folder)
	})
}

// AskText asks for a name.
func (k *Kit) AskText(title, verb, text string, entered func(string) error) {
	field := k.Field(Bind(&text))
	k.Dialog(DialogSpec{
		Title: title, Size: fyne.NewSize(360, 0), Body: Pad(0, 2, field), Answers: []Answer{Cancel(), {Title: verb, Run: func() error {
			err := errors.New("type a name")
			if name := strings.TrimSpace(text); name != "" {
				err = entered(name)
			}
			if err != nil && !errors.Is(err, ErrStay) { // so that another name can be typed at once
				field.Edit()
			}
			return err
		}}},
	})
	field.Edit()
}
