// Package bookmark keeps named cameras with a level. Each is a text field of the level, so
// every format that has level fields stores it, and undo, recovery and merging need nothing more.
package bookmark

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
)

// KeyPrefix and a number name the field of a bookmark.
const KeyPrefix = "_fio_camera_"

// Limits. A name keeps within what a key of a Quake map can hold.
const (
	Most    = 99
	maxName = 80
)

// Bookmark is a named camera.
type Bookmark struct {
	// Number is from 1 to [Most]. It chooses the key.
	Number int
	Name   string
	// Camera has no size, and one pixel to a point.
	Camera camera.Camera
}

// All lists the bookmarks of a level by number. A field that cannot be read as one is left alone.
func All(level *document.Level) (all []Bookmark) {
	for _, f := range level.Settings().Fields {
		if b, ok := parse(f); ok {
			all = append(all, b)
		}
	}
	slices.SortStableFunc(all, func(a, b Bookmark) int { return a.Number - b.Number })
	return all
}

// Get returns the bookmark with a number.
func Get(level *document.Level, number int) (Bookmark, bool) {
	value, _ := level.Settings().Fields.Get(key(number))
	return parse(document.Field{Name: key(number), Value: value})
}

// FreeNumber returns the lowest number that no bookmark has.
func FreeNumber(level *document.Level) (int, error) {
	for number := 1; number <= Most; number++ {
		if _, taken := level.Settings().Fields.Get(key(number)); !taken {
			return number, nil
		}
	}
	return 0, fmt.Errorf("a level has at most %d bookmarks", Most)
}

func key(number int) string { return KeyPrefix + strconv.Itoa(number) }

// parse reads the kind of view, its target, yaw, pitch, distance and zoom, and the name.
func parse(f document.Field) (Bookmark, bool) {
	var n [7]float64
	number, _ := strconv.Atoi(strings.TrimPrefix(f.Name, KeyPrefix))
	if number < 1 || number > Most || f.Name != key(number) {
		return Bookmark{}, false
	}
	words := strings.Fields(f.Value.Text)
	if len(words) < len(n)+2 || !quakemap.ParseNumbers(strings.Join(words[1:len(n)+1], " "), n[:]) {
		return Bookmark{}, false
	}
	kind := slices.IndexFunc(camera.Kinds(), func(k camera.Kind) bool { return k.String() == words[0] })
	wild := func(v float64) bool { return !(math.Abs(v) <= 16*document.WorldLimit) } // also for NaN
	if kind < 0 || slices.ContainsFunc(n[:], wild) {
		return Bookmark{}, false
	}
	c := camera.New(camera.Kinds()[kind], image.Point{})
	c.Target = document.Vec3(n[:3])
	c.Yaw, c.Pitch = n[3], min(max(n[4], -90), 90)
	c.Distance = max(n[5], 1)
	c.Zoom = min(max(n[6], camera.MinZoom), camera.MaxZoom)
	return Bookmark{Number: number, Name: strings.Join(words[len(n)+1:], " "), Camera: c}, true
}

// Put stores a bookmark, in place of any that has its number.
func Put(tx *undo.Tx, b Bookmark) {
	name, c := strings.Join(strings.Fields(b.Name), " "), b.Camera
	switch {
	case name == "":
		tx.Fail(errors.New("a bookmark needs a name"))
	case len(name) > maxName:
		tx.Fail(fmt.Errorf("the name of a bookmark has at most %d bytes", maxName))
	case strings.ContainsAny(name, `"\`) || strings.ContainsFunc(name, unicode.IsControl):
		tx.Fail(errors.New("the name of a bookmark cannot hold a quotation mark or a backslash"))
	}
	numbers := []float64{c.Target[0], c.Target[1], c.Target[2], c.Yaw, c.Pitch, c.Distance}
	for i, v := range numbers {
		numbers[i] = math.Round(v*10)/10 + 0
	}
	text := fmt.Sprintf("%v %s %.4g %s", c.Kind, quakemap.FormatNumbers(numbers...), c.Zoom/c.Scale, name)
	edit.Change(tx, tx.Level().Settings().ID, func(s *document.Settings) {
		s.Fields = s.Fields.With(key(b.Number), document.Value{Text: text})
	})
}

// Remove deletes the bookmark with a number.
func Remove(tx *undo.Tx, number int) {
	edit.Change(tx, tx.Level().Settings().ID, func(s *document.Settings) { s.Fields = s.Fields.Without(key(number)) })
}
