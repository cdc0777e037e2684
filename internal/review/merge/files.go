package merge

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/atomicfile"
	"fio-editor/io/fio"
)

// nowhere is the name under which the files are read. Its folder is ".", so asset
// paths stay as they are written, wherever git has put its temporary files.
const nowhere document.Path = "file"

const maxFileSize = 2 << 30

// format reads and writes one kind of file as a level.
type format struct {
	decode func([]byte, document.Path) (*document.Level, []string, error)
	encode func(io.Writer, *document.Level, document.Path) error
}

var formatWord = regexp.MustCompile(`"format"\s*:\s*"fio-(\w+)"`)

// formatOf goes by the content, since git's files have no extension.
func formatOf(data []byte) format {
	if match := formatWord.FindSubmatch(data); match != nil {
		switch string(match[1]) {
		case "prefab":
			return format{fio.DecodePrefab, fio.EncodePrefab}
		case "rules":
			return format{decodeRules, encodeRules}
		case "tileset":
			return format{decodeTileset, encodeTileset}
		}
	}
	return format{fio.Decode, fio.Encode}
}

// decodeTileset returns a level with the tileset as its one sheet.
func decodeTileset(data []byte, file document.Path) (*document.Level, []string, error) {
	name, ts, warnings, err := fio.DecodeTileset(data, file)
	if err != nil {
		return nil, nil, err
	}
	b, err := document.NewBuilder(document.NewSettings(document.ID{}.Derive("level")))
	if err == nil {
		err = b.Add(&document.Sheet{Node: document.Node{ID: document.ID{}.Derive("tileset"), Name: name}, Key: 1, Tileset: ts})
	}
	return b.Level(), warnings, err
}

func encodeTileset(w io.Writer, level *document.Level, dir document.Path) error {
	sheet := level.Sheets()[0]
	ts := *sheet.Tileset
	ts.Extra = slices.Concat(ts.Extra, sheet.Extra)
	return fio.EncodeTileset(w, sheet.Name, &ts, dir)
}

// Report is what a merge of files has to tell.
type Report struct {
	// Conflicts has a line for each, which names the object.
	Conflicts []string
	// Warnings are those of reading our file and theirs.
	Warnings []string
}

// Files merges three levels, prefabs, tilesets or rule files, and replaces ourFile with the
// result. An empty baseFile means that both sides added the file. After an
// error ourFile is untouched.
func Files(baseFile, ourFile, theirFile string) (Report, error) {
	files := [3]string{baseFile, ourFile, theirFile}
	var data [3][]byte
	var levels [3]*document.Level
	var report Report
	var err error
	for side, file := range files {
		data[side], err = read(file)
		if err != nil {
			return report, fmt.Errorf("%s: %w", file, err)
		}
	}
	if isWorld(data[ours]) {
		return worldFiles(files, data)
	}
	f := formatOf(data[ours])
	for side, file := range files {
		if side == base && len(data[base]) == 0 {
			continue
		}
		named := func(text string) string {
			return fmt.Sprintf("%s%s (in %s)", file, strings.TrimPrefix(text, string(nowhere)), sideNames[side])
		}
		var warnings []string
		levels[side], warnings, err = f.decode(data[side], nowhere)
		if err != nil {
			return report, errors.New(named(err.Error()))
		}
		for _, w := range warnings {
			if side != base {
				report.Warnings = append(report.Warnings, named(w))
			}
		}
	}
	merged, conflicts, err := Levels(levels[base], levels[ours], levels[theirs])
	var text bytes.Buffer
	if err == nil {
		err = f.encode(&text, merged, nowhere.Dir())
	}
	if err != nil {
		return report, fmt.Errorf("%s: %w", ourFile, err)
	}
	for _, c := range conflicts {
		report.Conflicts = append(report.Conflicts,
			fmt.Sprintf("%s (%s): %s", document.Describe(merged.Object(c.Object)), c.Object, c.What))
	}
	return report, atomicfile.Write(ourFile, func(w io.Writer) error {
		_, err := text.WriteTo(w)
		return err
	})
}

// read returns errors that do not repeat the file's name.
func read(file string) (data []byte, err error) {
	info, err := os.Stat(file)
	switch {
	case err != nil:
	case file == os.DevNull:
	case !info.Mode().IsRegular():
		err = errors.New("it is not a regular file")
	case info.Size() > maxFileSize:
		err = fmt.Errorf("it is larger than %d MiB, the limit for this kind of file", maxFileSize>>20)
	default:
		data, err = os.ReadFile(file)
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	}
	return data, err
}
