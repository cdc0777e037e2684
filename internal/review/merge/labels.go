package merge

import (
	"cmp"
	"fmt"
	"image"
	"strconv"
	"strings"
	"unicode"

	"fio-editor/document"
)

var (
	// labels has the Inspector's word for a part where it is not the part's own name.
	labels = map[string]string{
		"pos": "position", "origin": "offset", "bounds": "size", "parallaxCenter": "centre",
		"hexSide": "hexagon side", "content": "", "mapping": "", "lighting": "", "play": "", "tileset": "",
		"rules": "", "look": "",
	}
	// itemNouns has, for each list, the word that goes before the key of an item.
	itemNouns = map[string]string{
		"fields": "", "record": "", "extra": "extra", "defs": "field", "solid": "face", "colors": "colour", "entries": "entry",
		"tiles": "tile", "marks": "tile", "terrainSets": "autotile set", "terrains": "autotile", "values": "value", "flags": "flag",
		"wires": "wire", "libraries": "library", "inputs": "input", "outputs": "output", "extensions": "extension",
		"groups": "group", "valueGroups": "value group", "trims": "strip", "materials": "material", "scatter": "scattered kind",
	}
)

// label names the part at path as the Inspector does. Names that the user gave stay as they are.
func label(path []string) string {
	var words []string
	for i := 0; i < len(path); i++ {
		key := path[i]
		noun, isList := itemNouns[key]
		word, renamed := labels[key]
		switch last := i == len(path)-1; {
		case key == "rules" && i >= 2 && path[i-2] == "groups" && !last:
			i++
			word = "rule " + path[i]
		case isList && !last:
			i++
			switch noun {
			case "wire": // its key is an ID, which nothing shows
				word = noun
			case "tile":
				word = noun + " " + strings.Replace(path[i], ",", ", ", 1)
			default:
				word = strings.TrimPrefix(noun+" "+path[i], " ")
			}
		case !renamed || word == "" && len(path) == 1:
			word = spaced(key)
		}
		if word != "" {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

// spaced turns "fogColor" into "fog colour".
func spaced(name string) string {
	var text strings.Builder
	for _, r := range name {
		if unicode.IsUpper(r) {
			text.WriteByte(' ')
		}
		text.WriteRune(unicode.ToLower(r))
	}
	return strings.ReplaceAll(text.String(), "color", "colour")
}

func numbers(list ...float64) string {
	words := make([]string, len(list))
	for i, x := range list {
		words[i] = strconv.FormatFloat(cmp.Or(x, 0), 'f', -1, 64) // never "-0"
	}
	return strings.Join(words, ", ")
}

// showCell says what a level has on one cell of a layer, as against the other level.
func showCell(level, other *document.Level, layer document.ID, p image.Point) string {
	at, i := document.Locate(p)
	chunk := orEmpty(level.Chunk(layer, at))
	text := showTile(level, chunk.Cells[i], other.Cell(layer, p))
	for _, t := range stackAt(chunk, i) {
		text += " under " + showTile(level, t.Cell, chunk.Cells[i])
	}
	return text
}

// showTile leaves out the tileset and the settings that c shares with other, so that a message fits a row.
func showTile(level *document.Level, c, other document.Cell) string {
	switch {
	case c.Empty():
		return "nothing"
	case c.IsValue():
		return fmt.Sprintf("value %d", c.Value())
	}
	text := fmt.Sprintf("tile %d, %d", c.Tile().Place().X, c.Tile().Place().Y)
	if ts := level.Tileset(c.Sheet()); ts != nil && ts.Tile(c.Tile()).Image != "" {
		text = ts.Tile(c.Tile()).Image.Base()
	}
	if sheet := level.Sheet(c.Sheet()); sheet != nil && sheet.Name != "" && c.Sheet() != other.Sheet() {
		text += fmt.Sprintf(" of %q", sheet.Name)
	}
	var notes []string
	if c.Orient() != 0 && c.Orient() != other.Orient() {
		notes = append(notes, "flipped or turned")
	}
	if c.Height() != 0 && c.Height() != other.Height() {
		notes = append(notes, fmt.Sprintf("height %d", c.Height()))
	}
	if palette := level.Palette(c.Palette()); palette != nil && c.Palette() != other.Palette() {
		notes = append(notes, document.Describe(palette))
	}
	if len(notes) > 0 {
		text += " (" + strings.Join(notes, ", ") + ")"
	}
	return text
}

// Subject names in a few words what the conflict is about, given the name of its object.
func (c Conflict) Subject(object string) string {
	var part string
	switch c.record.Kind {
	case valueConflict:
		part = label(c.record.Path)
	case cellConflict:
		part = "cells"
		if len(c.record.Cells) == 1 && c.record.Cells[0][2] == 1 {
			part = fmt.Sprintf("cell (%d, %d)", c.record.Cells[0][0], c.record.Cells[0][1])
		}
	case moveConflict:
		part = "parent"
	case orderConflict:
		part = "order"
	case deleteConflict:
		part = "deletion"
	}
	if part == "" {
		return object
	}
	return part + " of " + object
}
