package compiled

import (
	"regexp"
	"strings"

	"fio-editor/document"
)

const coordinate = `(-?\d+(?:\.\d+)?)`

var (
	place   = regexp.MustCompile(`(?i)(?:[(\[]|\b(?:at|near|origin):?\s)\s*` + strings.Repeat(coordinate+`(?:,\s*|\s+)`, 2) + coordinate)
	failure = regexp.MustCompile(`(?i)^\W*(?:fatal\s+)?error\b|\berror:`)
	warning = regexp.MustCompile(`(?i)^\W*warning\b|\bwarning:|\bleak(?:ed)?\b`)
)

// Place returns the first position that a line of a compiler's output names, such as "(128 -64 32)" or "near 1, 2, 3".
func Place(line string) (document.Vec3, bool) {
	found := place.FindStringSubmatch(line)
	if found == nil {
		return document.Vec3{}, false
	}
	points, err := triples(strings.Join(found[1:], " "))
	if err != nil {
		return document.Vec3{}, false
	}
	return points[0], true
}

// IsError reports whether a line of a program's output tells of an error.
func IsError(line string) bool { return failure.MatchString(line) }

// IsWarning reports whether a line of a program's output warns of something, such as a leak.
func IsWarning(line string) bool { return warning.MatchString(line) }
