// Package clipboard turns what was copied into text for the system's clipboard, and back.
// Objects are the text of a Quake map, which other editors take. What a map cannot hold follows
// in comments that only this editor reads; docs/reference/clipboard.md has the format.
package clipboard

import (
	"errors"
	"fmt"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
	"fio-editor/internal/base/textfile"
	"fio-editor/internal/editing/command"
	"fio-editor/io/quake"
)

// The limits of what crosses to another program.
const (
	maxObjects = 100_000
	maxCells   = 1 << 22
	// maxWritten keeps the text within one request to an X server, which is how it is handed over.
	maxWritten = 12 << 20
	maxRead    = 32 << 20
)

// name stands for a file in errors and warnings.
const name = "clipboard"

const standInPrefix = "// fio-editor: this copy is not ready yet, or is too large to leave its window: "

// StandIn returns a new text that takes the clipboard until [Encode] is done, so that nothing older is pasted meanwhile.
func StandIn() string { return standInPrefix + document.NewID().String() + "\n" }

// Encode returns the text for what was copied.
func Encode(copied *command.Copied) (string, error) {
	switch size := copied.Size(); {
	case copied.HasObjects() && size > maxObjects:
		return "", fmt.Errorf("it has %d objects, and %d is the most", size, maxObjects)
	case size > maxCells:
		return "", fmt.Errorf("it has %d cells, and %d is the most", size, maxCells)
	}
	excerpt, err := copied.Excerpt()
	if err != nil {
		return "", err
	}
	var text strings.Builder
	if copied.HasObjects() {
		if err := quake.Encode(&text, excerpt.Level, root); err != nil {
			return "", err
		}
	}
	if !copied.HasObjects() || !quakemap.IsMap(excerpt.Level.Settings()) || len(quake.Losses(excerpt.Level)) > 0 {
		if err := attach(&text, excerpt); err != nil {
			return "", err
		}
	}
	if text.Len() > maxWritten {
		return "", fmt.Errorf("its text is longer than %d MiB", maxWritten>>20)
	}
	return text.String(), nil
}

// Decode reads what [Encode] wrote, or the text of a Quake map from any program. Libraries are
// those of the level that it is for. Shared tilesets are not loaded.
func Decode(text string, libraries []document.Path) (command.Excerpt, []string, error) {
	if len(text) > maxRead {
		return command.Excerpt{}, nil, fmt.Errorf("the clipboard holds more than %d MiB of text", maxRead>>20)
	}
	text = string(textfile.Text([]byte(text)))
	switch {
	case strings.TrimSpace(text) == "":
		return command.Excerpt{}, nil, errors.New("the clipboard holds no text; copy tiles, objects or the text of a map first")
	case strings.HasPrefix(text, standInPrefix):
		return command.Excerpt{}, nil, errors.New("what another window copied is not ready yet, or is too large to leave that window")
	}
	var notes []string
	if mapText, attachment, found := strings.Cut(text, attachmentMark); found {
		excerpt, warnings, err := readAttachment(mapText, attachment)
		if !errors.Is(err, errEdited) {
			return excerpt, warnings, err
		}
		notes = []string{err.Error()}
	}
	level, warnings, err := quake.DecodeFragment(text, name, libraries)
	if err != nil {
		return command.Excerpt{}, nil, fmt.Errorf("the clipboard holds neither tiles nor the text of a map, but %.30q (%w)",
			strings.TrimSpace(text), err)
	}
	return command.Excerpt{Level: level}, append(notes, warnings...), nil
}
