// Artgen draws the starter art and composes the example levels. Run it from the
// top of the repository; it gives the same pixels and levels every time.
//
//	go run ./internal/dev/artgen [-terrain]
package main

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/dev/artgen/highland"
	"fio-editor/internal/dev/artgen/keep"
	"fio-editor/internal/dev/artgen/levels"
	"fio-editor/internal/dev/artgen/runs"
	"fio-editor/internal/dev/artgen/sprites"
	"fio-editor/internal/dev/artgen/undercroft"
	"fio-editor/internal/game/play/replay"
	"fio-editor/io/levelfile"
)

func main() {
	terrain := flag.Bool("terrain", false, "make the outpost's terrain tiles too, which takes a while")
	flag.Parse()
	if err := run(*terrain); err != nil {
		fmt.Fprintln(os.Stderr, "artgen:", err)
		os.Exit(1)
	}
}

func run(terrain bool) error {
	if _, err := os.Stat(builtinDir); err != nil {
		return fmt.Errorf("run this from the top of the repository: %w", err)
	}
	files, err := pictures()
	if err != nil {
		return err
	}
	for file, m := range files {
		if err := writePNG(file, m); err != nil {
			return err
		}
	}
	if err := writeModels(); err != nil {
		return err
	}
	examples, err := levels.All(document.PathOf(filepath.Join(examplesDir, "art")))
	if err != nil {
		return err
	}
	for name, level := range examples {
		if err := levelfile.Save(level, filepath.Join(examplesDir, name)); err != nil {
			return err
		}
		if err := writeRun(name, level); err != nil {
			return err
		}
	}
	if err := writeWorld(); err != nil {
		return err
	}
	if err := keep.Write(examplesDir); err != nil {
		return err
	}
	if terrain {
		if err := highland.Write(document.PathOf(filepath.Join(examplesDir, "terrain"))); err != nil {
			return err
		}
	}
	return keep.WriteOutpost(examplesDir)
}

func writeWorld() error {
	files, err := undercroft.Files(document.PathOf(examplesDir))
	if err != nil {
		return err
	}
	for name, write := range files {
		file := filepath.Join(examplesDir, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return err
		}
		if err := atomicfile.Write(file, write); err != nil {
			return err
		}
	}
	return nil
}

// writeRun records the run that finishes an example, if it has one.
func writeRun(name string, level *document.Level) error {
	run, err := runs.Record(name, level)
	if run == nil {
		return err
	}
	var data bytes.Buffer
	if err := run.Encode(&data); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(examplesDir, strings.TrimSuffix(name, ".fio")+replay.Extension), data.Bytes(), 0o644)
}

func writePNG(file string, m image.Image) error {
	var animation *asset.Animation
	if animated, ok := m.(sprites.Animated); ok {
		m, animation = animated.Image, animated.Animation
	}
	data, err := asset.EncodePNG(m, animation, png.BestCompression)
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	return os.WriteFile(file, data, 0o644)
}
