package quake

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
)

// A map holds the strips of trim sheets in numbered keys of worldspawn, which
// compilers ignore. The value is as in "base_trim|rows|16|8|cornice".
const trimRows, trimColumns = "rows", "columns"

func trimKey(index int) string { return "_fio_trim" + strconv.Itoa(index+1) }

func formatTrim(material string, t document.TrimStrip) string {
	direction := trimRows
	if t.Vertical {
		direction = trimColumns
	}
	return fmt.Sprintf("%s|%s|%d|%d|%s", material, direction, t.Start, t.Size, t.Name)
}

// parseTrim takes only what [formatTrim] would write again.
func parseTrim(value string) (document.TrimStrip, bool) {
	parts := strings.SplitN(value, "|", 5)
	if len(parts) < 5 {
		return document.TrimStrip{}, false
	}
	start, _ := strconv.ParseUint(parts[2], 10, 31) // what is no such number is not written again
	size, _ := strconv.ParseUint(parts[3], 10, 31)
	t := document.TrimStrip{
		Name: parts[4], Material: materialNamed(parts[0]), Start: int(start), Size: int(size), Vertical: parts[1] == trimColumns,
	}
	return t, t.Size > 0 && formatTrim(parts[0], t) == value
}

// takeTrims returns the strips among the keys of worldspawn. From the first that cannot be read, the keys stay fields.
func takeTrims(world *keySet) (strips []document.TrimStrip) {
	for {
		key := trimKey(len(strips))
		t, ok := parseTrim(world.get(key))
		if !ok {
			return strips
		}
		world.take(key)
		strips = append(strips, t)
	}
}

// addTrims gives worldspawn its strips: among its own keys those that the map had, and the others after its fields.
func (w *writer) addTrims(settings *document.Settings, own map[string]string) {
	sequence, _ := notedSequence(settings.Extra)
	for i, t := range settings.Trims {
		key, value := trimKey(i), formatTrim(w.library.nameOf(t.Material), t)
		if slices.Contains(sequence, key) {
			own[key] = value
		} else {
			settings.Fields = append(slices.Clip(settings.Fields), document.Field{Name: key, Value: document.Value{Text: value}})
		}
	}
}
