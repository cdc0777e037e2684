package merge

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/base/world"
	"fio-editor/io/fio"
)

func isWorld(data []byte) bool {
	match := formatWord.FindSubmatch(data)
	return match != nil && string(match[1]) == "world"
}

// worldFiles is [Files] for the content of three worlds.
func worldFiles(files [3]string, data [3][]byte) (report Report, err error) {
	var worlds [3]*world.World
	for side, file := range files {
		if side == base && len(data[base]) == 0 {
			continue
		}
		worlds[side], _, err = fio.DecodeWorld(data[side], nowhere)
		if err != nil {
			return report, fmt.Errorf("%s%s (in %s)", file, strings.TrimPrefix(err.Error(), string(nowhere)), sideNames[side])
		}
	}
	merged, conflicts := Worlds(worlds[base], worlds[ours], worlds[theirs])
	var text bytes.Buffer
	if err := fio.EncodeWorld(&text, merged, nowhere.Dir()); err != nil {
		return report, fmt.Errorf("%s: %w", files[ours], err)
	}
	for _, c := range conflicts {
		report.Conflicts = append(report.Conflicts, c.What)
	}
	for _, pair := range merged.SharedFiles() {
		has := func(w *world.World) bool { return w.Index(pair[0].ID) >= 0 && w.Index(pair[1].ID) >= 0 }
		if !has(worlds[ours]) && !has(worlds[theirs]) {
			report.Conflicts = append(report.Conflicts,
				fmt.Sprintf("both sides added a room in %s; give one of the two levels another file", pair[0].File))
		}
	}
	return report, atomicfile.Write(files[ours], func(w io.Writer) error {
		_, err := text.WriteTo(w)
		return err
	})
}
