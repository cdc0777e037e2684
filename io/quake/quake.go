// Package quake reads and writes the .map files of the Quake family of games:
// standard, Valve 220, QuArK, Quake 2 and Quake 3, with TrenchBroom's layers and groups.
// What a level has no place for is kept in Extra under "quake:" keys and written
// back, and so is the spelling of the text; docs/reference/quake.md lists them.
package quake

import (
	"fmt"
	"io"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
	"fio-editor/internal/base/textfile"
	"fio-editor/io/internal/input"
	"fio-editor/io/quake/internal/syntax"
)

const maxFileSize = 1 << 30

// The keys of Extra.
const (
	extraPrefix  = quakemap.Prefix
	extraHeader  = extraPrefix + "header"  // level: a comment line at the top of the file
	extraFlavour = quakemap.FlavourExtra   // level, and each face of a mixed file
	extraFlags   = extraPrefix + "flags"   // face, patch: the further numbers; level: which faces have them
	extraMatrix  = extraPrefix + "matrix"  // face: its brushDef numbers, the image size taken for them and the material
	extraPlane   = extraPrefix + "plane"   // brush: a plane that leaves no face, with its place
	extraShape   = extraPrefix + "shape"   // brush: the checksum of the faces that those planes belong with
	extraKept    = extraPrefix + "kept"    // owner of brushes: the text of one that is not valid
	extraOrder   = extraPrefix + "order"   // the sequence of an entity's keys
	extraID      = extraPrefix + "id"      // layer, group: its _tb_id
	extraDefault = extraPrefix + "default" // the layer that stands for worldspawn
)

// Read reads a map, and looks for the WAD files that it names. Reading the same
// map again gives the same level, IDs included. Errors and warnings have the
// form "file:line: cause".
func Read(file string) (*document.Level, []string, error) { return ReadWith(file, ReadOptions{}) }

// ReadOptions has Progress, a func(done float64) error that is told now and then
// what share is read. An error from it ends the reading.
type ReadOptions = input.ReadOptions

// ReadWith is [Read] with options.
func ReadWith(file string, options ReadOptions) (*document.Level, []string, error) {
	data, err := textfile.Read(file, maxFileSize)
	if err != nil {
		return nil, nil, err
	}
	return decode(data, file, input.NewMeter(options))
}

// Decode is [Read] for the content of a file, which need not exist.
func Decode(data []byte, file string) (*document.Level, []string, error) {
	return decode(data, file, input.Meter{})
}

func decode(data []byte, file string, meter input.Meter) (*document.Level, []string, error) {
	text, encoding, err := decodeText(data)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", file, err)
	}
	r := &reader{file: file, encoding: encoding}
	return r.decode(text, meter)
}

func (r *reader) decode(text string, meter input.Meter) (*document.Level, []string, error) {
	r.meter = meter.Part(0.2, 1)
	parsed, fault := syntax.Parse(text, meter.Part(0, 0.2))
	if fault == nil {
		fault = r.read(parsed)
	}
	if fault != nil {
		return nil, nil, fmt.Errorf("%s:%d: %s", r.file, fault.Line, fault.Cause)
	}
	return r.builder.Level(), r.warnings, nil
}

// Encode writes a level for a file in the folder dir: in the flavour that it was
// read in if that can hold it, and otherwise as Valve 220. What has not been
// edited since it was read keeps its bytes. The editor's own classes and wires
// become Quake's classes and targets. It refuses a number that is not finite, and
// names the object.
func Encode(w io.Writer, level *document.Level, dir document.Path) error {
	out := compose(level, dir)
	if out.err != nil {
		return out.err
	}
	return encodeText(w, out.notes[noteEncoding], out.file.Write)
}

// Losses says what [Encode] would leave out of a level, or change. It is empty
// for a map as it was read.
func Losses(level *document.Level) []string { return compose(level, "").losses.Lines() }
