package rename

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/panics"
	"fio-editor/internal/base/textfile"
	"fio-editor/internal/project/contents"
)

// Done is a rename that has been applied. It keeps the files as they were.
type Done struct {
	Rename Rename
	files  []writtenFile
	// moved is set once the renamed file has its new name, and removed once it no longer has the old one.
	moved, removed bool
}

type writtenFile struct {
	path          document.Path
	before, after []byte
}

// Apply carries a plan out. It calls backUp before it changes a file. After an error all files
// are as they were. It refuses if one of them has changed since the plan was made.
//
// A renamed file has both names until all its users are written, so not even a crash leaves one without it.
func (p *Plan) Apply(backUp func(file string)) (*Done, error) {
	for _, c := range p.Changes {
		info, err := textfile.Stat(c.File.Path.File())
		if err != nil || info.Size() != c.File.Size || info.ModTime().UnixNano() != c.File.Modified {
			return nil, fmt.Errorf("%s: it has changed since the preview; nothing was renamed", c.File.Path.File())
		}
	}
	done := &Done{Rename: p.Rename}
	if err := panics.Catch(func() error { return p.write(done, backUp) }); err != nil {
		if failed := done.restore(); failed != nil {
			return nil, fmt.Errorf("%w; and some files could not be put back: %w", err, failed)
		}
		return nil, fmt.Errorf("%w; nothing was renamed", err)
	}
	return done, nil
}

func (p *Plan) write(done *Done, backUp func(string)) error {
	// All are read before any is written, or a map would get the new name from its template beside its own old one.
	reader, saves := contents.NewReader(p.folder, p.formats), make([]save, len(p.Changes))
	for i, c := range p.Changes {
		var err error
		saves[i], err = p.edited(reader, c.File)
		if err != nil {
			return err
		}
	}
	move, isMove := p.Rename.(File)
	if isMove {
		if err := move.copy(); err != nil {
			return err
		}
		done.moved = true
	}
	// What others inherit from comes first, so that they need no change for it.
	for _, s := range slices.Backward(saves) {
		if err := done.record(s, backUp); err != nil {
			return err
		}
	}
	if isMove {
		// The old file has any changes to its own content, and replaces the copy.
		if err := os.Rename(move.From.File(), move.To().File()); err != nil {
			return textfile.Named(move.From.File(), errors.Unwrap(err))
		}
		done.removed = true
	}
	return nil
}

// save writes one edited document to its files.
type save struct {
	files []document.Path
	run   func() error
}

func (p *Plan) edited(reader *contents.Reader, f contents.File) (save, error) {
	if isList(f.Path) {
		return save{[]document.Path{f.Path}, func() error { return saveList(p.Rename, f.Path) }}, nil
	}
	d, err := reader.Read(f)
	if err != nil {
		return save{}, err
	}
	edits, err := editsOf(p.Rename, d)
	if err != nil {
		return save{}, err
	}
	edits.apply()
	return save{d.Files(), d.Save}, nil
}

// record runs a save, and keeps its files as they were and as they become.
func (d *Done) record(s save, backUp func(string)) error {
	first := len(d.files)
	for _, file := range s.files {
		before, err := read(file)
		if err != nil {
			return err
		}
		backUp(file.File())
		d.files = append(d.files, writtenFile{path: file, before: before})
	}
	err := s.run()
	for i := first; i < len(d.files) && err == nil; i++ {
		err = d.files[i].finish()
	}
	return err
}

// finish notes what has been written, and gives it the line ends that the file had.
func (f *writtenFile) finish() (err error) {
	f.after, err = read(f.path)
	if err != nil || !bytes.Contains(f.before, []byte("\r\n")) || bytes.Contains(f.after, []byte("\r")) {
		return err
	}
	f.after = bytes.ReplaceAll(f.after, []byte("\n"), []byte("\r\n"))
	return write(f.path, f.after)
}

// Undo puts all files back. It refuses if one of them has changed since the rename.
func (d *Done) Undo() error {
	move, isMove := d.Rename.(File)
	if isMove {
		if err := move.Inverse().Check(); err != nil {
			return err
		}
	}
	for _, f := range d.files {
		file := f.path
		if isMove && file == move.From {
			file = move.To()
		}
		if now, err := read(file); err != nil || !bytes.Equal(now, f.after) {
			return fmt.Errorf("%s: it has changed since; rename it back instead", file.File())
		}
	}
	return d.restore()
}

func (d *Done) restore() (err error) {
	move, _ := d.Rename.(File)
	if d.removed {
		if err := os.Rename(move.To().File(), move.From.File()); err != nil {
			return err
		}
	}
	for _, f := range d.files {
		if now, _ := read(f.path); !bytes.Equal(now, f.before) { // one that cannot be read is written too
			err = errors.Join(err, write(f.path, f.before))
		}
	}
	// A user that could not be put back still needs the new name.
	if d.moved && !d.removed && err == nil && !move.sameFile() {
		err = os.Remove(move.To().File())
	}
	return err
}

func read(file document.Path) ([]byte, error) { return textfile.Read(file.File(), format.MaxFileSize) }

func write(file document.Path, content []byte) error {
	return atomicfile.Write(file.File(), func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}
