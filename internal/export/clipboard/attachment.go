package clipboard

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"io"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/io/fio"
)

// An attachment is the copy in the editor's own format, packed into lines of comment.
const (
	attachmentMark = "// fio-editor clipboard "
	version        = 1
	lineLength     = 120
	maxUnpacked    = 64 << 20
	maxRuns        = 1 << 18
	maxCoordinate  = 1 << 30
	// root is the folder that paths are written from, which is the same for every window.
	root document.Path = "/"
)

var errEdited = errors.New("the map on the clipboard was edited after it was copied, so only its text is pasted")

// run is a piece of a row of copied cells: the column and row of the first, and how many there are.
type run [3]int

// checksum tells whether the map above an attachment was edited. Blanks, line ends and bytes
// outside ASCII do not count, since clipboards and mail change them.
func checksum(mapText string) uint32 {
	return crc32.ChecksumIEEE(slices.DeleteFunc([]byte(mapText), func(b byte) bool { return b <= ' ' || b > '~' }))
}

// attach appends an excerpt to the text of its map.
func attach(text *strings.Builder, excerpt command.Excerpt) error {
	var runs []run
	if excerpt.Cells != nil {
		for r := range excerpt.Cells.Runs() {
			runs = append(runs, run{r.Min.X, r.Min.Y, r.Dx()})
		}
	}
	var content, packed bytes.Buffer
	if err := errors.Join(json.NewEncoder(&content).Encode(runs), fio.Encode(&content, excerpt.Level, root)); err != nil {
		return err
	}
	if content.Len() > maxUnpacked || len(runs) > maxRuns {
		return fmt.Errorf("it takes more than %d MiB, or its cells lie in more than %d pieces", maxUnpacked>>20, maxRuns)
	}
	packer := gzip.NewWriter(&packed)
	_, err := content.WriteTo(packer)
	if err := errors.Join(err, packer.Close()); err != nil {
		return err
	}
	fmt.Fprintf(text, "%s%d %08x\n", attachmentMark, version, checksum(text.String()))
	for line := range slices.Chunk(base64.StdEncoding.AppendEncode(nil, packed.Bytes()), lineLength) {
		fmt.Fprintf(text, "// %s\n", line)
	}
	return nil
}

// readAttachment reads what follows the mark. It returns errEdited if the map no longer says the same.
func readAttachment(mapText, attachment string) (command.Excerpt, []string, error) {
	var number int
	var sum uint32
	if _, err := fmt.Sscanf(attachment, "%d %x", &number, &sum); err != nil {
		return command.Excerpt{}, nil, damaged(err)
	}
	if number != version {
		return command.Excerpt{}, nil, fmt.Errorf("the clipboard is in version %d of its format, and this program reads version %d; "+
			"use the same fio-editor for both windows", number, version)
	}
	if sum != checksum(mapText) || strings.Contains(attachment, "{") {
		return command.Excerpt{}, nil, errEdited
	}
	content, err := unpack(attachment)
	if err != nil {
		return command.Excerpt{}, nil, damaged(err)
	}
	runs, native, _ := bytes.Cut(content, []byte("\n"))
	cells, err := regionOf(runs)
	if err != nil {
		return command.Excerpt{}, nil, damaged(err)
	}
	level, warnings, err := fio.Decode(native, root+name)
	if err != nil {
		return command.Excerpt{}, nil, damaged(err)
	}
	if slices.ContainsFunc(level.Layers(), func(l *document.Layer) bool { return l.Kind != document.ObjectLayer && !l.Kind.HasCells() }) {
		return command.Excerpt{}, nil, damaged(errors.New("it has a layer of neither objects nor cells"))
	}
	return command.Excerpt{Level: level, Cells: cells}, warnings, nil
}

func damaged(cause error) error {
	return fmt.Errorf("what another window put on the clipboard is damaged or cut short, so copy it again: %w", cause)
}

func unpack(attachment string) ([]byte, error) {
	var letters strings.Builder
	for line := range strings.FieldsFuncSeq(attachment, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if rest, ok := strings.CutPrefix(strings.TrimSpace(line), "//"); ok {
			letters.WriteString(strings.TrimSpace(rest))
		}
	}
	unpacker, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(letters.String())))
	if err != nil {
		return nil, err
	}
	content, err := io.ReadAll(io.LimitReader(unpacker, maxUnpacked+1))
	if len(content) > maxUnpacked {
		return nil, fmt.Errorf("it unpacks to more than %d MiB", maxUnpacked>>20)
	}
	return content, err
}

// regionOf returns the cells that a list of runs names, or nil for none.
func regionOf(list []byte) (*edit.Region, error) {
	if bytes.Count(list, []byte(",")) > 3*maxRuns {
		return nil, fmt.Errorf("its cells lie in more than %d pieces", maxRuns)
	}
	var runs []run
	if err := json.Unmarshal(list, &runs); err != nil || len(runs) == 0 {
		return nil, err
	}
	cells := 0
	for _, r := range runs {
		cells += r[2]
		if min(r[0], r[1]) < -maxCoordinate || max(r[0], r[1]) > maxCoordinate || r[2] < 1 || r[2] > maxCells || cells > maxCells {
			return nil, fmt.Errorf("its cells are out of range, or more than %d", maxCells)
		}
	}
	return edit.RegionOf(func(yield func(image.Point) bool) {
		for _, r := range runs {
			for i := range r[2] {
				if !yield(image.Pt(r[0]+i, r[1])) {
					return
				}
			}
		}
	}), nil
}
