// Package compiled reads what a map compiler leaves behind: the line of a leak, the
// portals between leaves, and the places and warnings in what it prints.
package compiled

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"fio-editor/document"
	"fio-editor/internal/base/textfile"
)

// The limits of a file: its size in bytes, and the points of a line or of all portals.
const (
	maxSize   = 64 << 20
	maxPoints = 1 << 20
)

// Extensions are those of the files of lines and of portals.
func Extensions() []string { return []string{".pts", ".lin", ".prt"} }

// Marks is the content of one file: a line, or portals.
type Marks struct {
	Line    []document.Vec3
	Portals [][]document.Vec3
}

// Read reads a file of either kind.
func Read(file string) (Marks, error) {
	data, err := textfile.Read(file, maxSize)
	if err != nil {
		return Marks{}, err
	}
	return decode(file, string(textfile.Text(data)))
}

func decode(file, text string) (marks Marks, err error) {
	hasPortals, points, number := strings.EqualFold(filepath.Ext(file), ".prt"), 0, 0
	if hasPortals && !strings.HasPrefix(strings.ToUpper(strings.TrimSpace(text)), "PRT") {
		return marks, fmt.Errorf("%s:1: a portal file starts with PRT1 or PRT2", file)
	}
	for line := range strings.Lines(text) {
		number++
		var read []document.Vec3
		if hasPortals {
			read, err = portal(line)
		} else {
			read, err = triples(line)
		}
		points += len(read)
		switch {
		case err != nil:
			return Marks{}, fmt.Errorf("%s:%d: %w", file, number, err)
		case points > maxPoints:
			return Marks{}, fmt.Errorf("%s:%d: it has more than %d points", file, number, maxPoints)
		case !hasPortals:
			marks.Line = append(marks.Line, read...)
		case read != nil:
			marks.Portals = append(marks.Portals, read)
		}
	}
	if !hasPortals && len(marks.Line) < 2 {
		return Marks{}, fmt.Errorf("%s: a leak's line needs at least two points", file)
	}
	marks.Line = corners(marks.Line)
	return marks, nil
}

// portal returns the corners on a line of a portal file. The header and the lists of clusters
// have none. Nor, for our purpose, have Quake 3's solid faces, which name only one leaf.
func portal(line string) ([]document.Vec3, error) {
	head, rest, found := strings.Cut(line, "(")
	words := strings.Fields(head)
	if !found || len(words) == 2 {
		return nil, nil
	}
	points, err := triples(strings.NewReplacer("(", " ", ")", " ").Replace(rest))
	if err == nil && (len(words) < 3 || len(points) < 3 || words[0] != strconv.Itoa(len(points))) {
		err = errors.New("a portal is its number of corners, two leaves, and then those corners")
	}
	return points, err
}

func triples(line string) (points []document.Vec3, err error) {
	words := strings.Fields(line)
	if len(words)%3 != 0 {
		return nil, errors.New("a point is three numbers")
	}
	for three := range slices.Chunk(words, 3) {
		var p document.Vec3
		for i, word := range three {
			p[i], err = strconv.ParseFloat(word, 64)
			if err != nil || !(math.Abs(p[i]) <= document.WorldLimit) {
				return nil, fmt.Errorf("%.40q is not a coordinate", word)
			}
		}
		points = append(points, p)
	}
	return points, nil
}

// corners leaves out the points at which a line runs straight on. Some compilers write one every two units.
func corners(line []document.Vec3) (kept []document.Vec3) {
	for _, p := range slices.Compact(line) {
		if n := len(kept); n >= 2 && kept[n-1].Sub(kept[n-2]).Normalize().Dot(p.Sub(kept[n-1]).Normalize()) > 0.99999 {
			kept = kept[:n-1]
		}
		kept = append(kept, p)
	}
	return kept
}

// WrittenSince lists the files of lines and portals for a level's name that have been written into some folders since a time.
func WrittenSince(since time.Time, name string, folders ...string) (files []string) {
	for _, folder := range slices.Compact(slices.Sorted(slices.Values(folders))) {
		for _, extension := range Extensions() {
			file := filepath.Join(folder, name+extension)
			// A file's time may be coarser than the clock.
			if info, err := os.Stat(file); folder != "" && err == nil && !info.ModTime().Before(since.Add(-20*time.Millisecond)) {
				files = append(files, file)
			}
		}
	}
	return files
}
