package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"regexp"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/textfile"
	"fio-editor/io/internal/input"
	"fio-editor/io/tiled/internal/tree"
)

const (
	maxWorldSize = 16 << 20
	maxWorldMaps = 4096
	maxPatterns  = 256
)

type worldFile struct {
	Type     string         `json:"type"`
	Maps     []worldMap     `json:"maps"`
	Patterns []worldPattern `json:"patterns"`
}

type worldMap struct {
	FileName string  `json:"fileName"`
	X        float64 `json:"x"`
	Y        float64 `json:"y"`
	// Width and Height are zero if they are not stated.
	Width     float64 `json:"width"`
	Height    float64 `json:"height"`
	byPattern bool
}

type worldPattern struct {
	Regexp      string   `json:"regexp"`
	MultiplierX *float64 `json:"multiplierX"` // 1 if not given
	MultiplierY *float64 `json:"multiplierY"`
	OffsetX     float64  `json:"offsetX"`
	OffsetY     float64  `json:"offsetY"`
	MapWidth    float64  `json:"mapWidth"` // the size of the multiplier if not given
	MapHeight   float64  `json:"mapHeight"`
}

// ReadWorld reads all maps of a .world file into one level, each as a folder in
// its place. A map that cannot be read is a warning, unless none can.
func ReadWorld(file string, options ReadOptions) (*document.Level, []string, error) {
	text, err := textfile.Read(file, maxWorldSize)
	if err != nil {
		return nil, nil, err
	}
	maps, err := worldMaps(text, file)
	if err != nil {
		return nil, nil, err
	}
	j := newJoiner(baseName(file))
	j.onPart = options.OnPart
	own, err := j.readProperties(text, file)
	if err != nil {
		return nil, nil, err
	}
	warnings := []string{
		file + ": its maps are opened together as one level; saving makes a new file of that, and changes neither the world nor its maps",
	}
	warnings = append(warnings, own...)
	var finder input.Finder
	var firstErr error
	meter := input.NewMeter(options)
	for i, entry := range maps {
		found, _ := finder.Find(document.PathOf(file).Dir().Resolve(entry.FileName))
		more, err := j.addMap(found, entry, meter.Nth(i, len(maps)))
		if stopped := meter.At(i+1, len(maps)); stopped != nil {
			return nil, nil, fmt.Errorf("%s: %w", file, stopped)
		}
		if errors.Is(err, errWorldTooLarge) {
			return nil, nil, fmt.Errorf("%s: %w", file, err)
		}
		input.NotePart(options, found.File(), err)
		warnings = append(warnings, more...)
		if err != nil {
			warnings = append(warnings, err.Error()+"; the world is opened without this map")
			firstErr = either(firstErr == nil, err, firstErr)
		}
	}
	if j.builder == nil {
		return nil, nil, fmt.Errorf("%s: none of its maps can be read: %w", file, firstErr)
	}
	return j.builder.Level(), warnings, nil
}

// worldPrefix starts the keys of what a world states besides its maps and properties.
// It is not [prefix], since these are no attributes of a map.
const worldPrefix = "tiledworld:"

// readProperties takes what the world says of itself.
func (j *joiner) readProperties(text []byte, file string) (warnings []string, err error) {
	var log tree.Log
	root, err := log.Parse(textfile.JSON(text), file, "world")
	if err != nil {
		return nil, err
	}
	j.fields = fields(root, nil)
	root.Skip("json:maps", "json:patterns", "type")
	for _, x := range root.Rest(prefix) {
		if !isNote(x) {
			x.Key = worldPrefix + strings.TrimPrefix(x.Key, prefix)
		}
		j.extra = append(j.extra, x)
	}
	return log.Warnings(), log.Err()
}

func worldMaps(text []byte, file string) ([]worldMap, error) {
	var world worldFile
	if err := textfile.DecodeJSON(text, file, &world); err != nil {
		return nil, err
	}
	maps, err := world.matched(document.PathOf(file).Dir())
	maps = append(world.Maps, maps...)
	switch {
	case err != nil:
	case world.Type != "" && world.Type != "world":
		err = fmt.Errorf("this is not a Tiled world: its type is %.40q", world.Type)
	case len(maps) > maxWorldMaps:
		err = fmt.Errorf("it has more than %d maps", maxWorldMaps)
	case len(maps) == 0:
		err = errors.New("it lists no map, and no file in its folder matches a pattern")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return maps, nil
}

// matched lists the files of a folder that the patterns place.
func (w *worldFile) matched(dir document.Path) (maps []worldMap, err error) {
	if len(w.Patterns) == 0 {
		return nil, nil
	}
	if len(w.Patterns) > maxPatterns {
		return nil, fmt.Errorf("it has more than %d patterns", maxPatterns)
	}
	entries, err := os.ReadDir(dir.File())
	if err != nil {
		return nil, err
	}
	for _, p := range w.Patterns {
		pattern, err := regexp.Compile(p.Regexp)
		if err != nil {
			return nil, fmt.Errorf("the pattern %.80q cannot be used: %w", p.Regexp, err)
		}
		if pattern.NumSubexp() != 2 {
			return nil, fmt.Errorf("the pattern %.80q needs two groups, for x and y", p.Regexp)
		}
		for _, entry := range entries {
			if found := pattern.FindStringSubmatch(entry.Name()); found != nil && !entry.IsDir() && len(maps) <= maxWorldMaps {
				maps = append(maps, worldMap{
					FileName: entry.Name(), X: scaled(found[1], p.MultiplierX) + p.OffsetX, Y: scaled(found[2], p.MultiplierY) + p.OffsetY,
					Width:     cmp.Or(p.MapWidth, math.Abs(scaled("1", p.MultiplierX))),
					Height:    cmp.Or(p.MapHeight, math.Abs(scaled("1", p.MultiplierY))),
					byPattern: true,
				})
			}
		}
	}
	return maps, nil
}

// scaled returns NaN for text that is no whole number.
func scaled(text string, multiplier *float64) float64 {
	n, err := strconv.Atoi(text)
	switch {
	case err != nil:
		return math.NaN()
	case multiplier == nil:
		return float64(n)
	}
	return float64(n) * *multiplier
}
