package cli

import (
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/export/engines"
	"fio-editor/internal/export/inputs"
	"fio-editor/internal/game/unpack"
	"fio-editor/io/assets"
	"fio-editor/io/levelfile"
)

const pictureExtension = ".png"

// Convert returns the convert command. It leaves a PNG to drawMap, which needs GL.
func Convert(drawMap func(cmd *cobra.Command, in, out string) error) *cobra.Command {
	return AddHostFlag(&cobra.Command{
		Use:   "convert IN OUT",
		Short: "Convert a level or a tileset; the extensions choose the formats",
		Long: "Convert a level or a tileset; the extensions choose the formats.\n\n" +
			"A level can be written as " + strings.Join(levelfile.SaveExtensions(), ", ") + ", and for other engines as\n" +
			"  .glb  binary glTF, with entities and lights\n" +
			"  .obj  meshes, with OUT.mtl and the folder OUT_textures\n" +
			"  .csv  the cells of its layer; of several, OUT_LAYER.csv each and a list in OUT.csv\n" +
			"  .png  the whole 2D map\n\n" +
			"A tileset can be written as " + strings.Join(levelfile.TilesetSaveExtensions(), ", ") + ".",
		Example: "  fio-editor convert island.tmx island.fio\n  fio-editor convert keep.fio keep.glb\n" +
			"  fio-editor convert beach.tsx beach.fiotiles",
		Args: takes("IN", "OUT"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if extension(args[1]) == pictureExtension {
				return drawMap(cmd, args[0], args[1])
			}
			return convert(cmd, args[0], args[1])
		},
	})
}

func convert(cmd *cobra.Command, in, out string) error {
	if slices.Contains(levelfile.TilesetSaveExtensions(), extension(out)) {
		return convertTileset(cmd, in, out)
	}
	if unpack.IsFile(out) {
		return UsageError("%s: a game is written by export: fio-editor export %s -o %[1]s", out, in)
	}
	if err := checkOutput(out, slices.Concat(levelfile.SaveExtensions(), engines.Extensions(), []string{pictureExtension})); err != nil {
		return err
	}
	opened, err := openAndWarn(cmd, in)
	if err != nil {
		return err
	}
	library := assets.New()
	export := engines.Export{Level: opened.Level, Assets: library, Source: in, File: out}
	if !inputs.InPlace(in, out) {
		if err := inputs.OfLevel(in, opened).Check(inputs.ForLevel(export)...); err != nil {
			return err
		}
	}
	if !slices.Contains(engines.Extensions(), extension(out)) {
		return save(cmd, opened.Level, out)
	}
	allowHosts(cmd, library)
	if extension(out) != ".csv" {
		warnOfHosts(cmd, opened.Level)
	}
	var warnings []string
	done := Progress(cmd, "Writing "+filepath.Base(out))
	err = atomicfile.Write(out, func(w io.Writer) (err error) {
		warnings, err = engines.Write(w, export)
		return err
	})
	done()
	warn(cmd, warnings...)
	return err
}

func convertTileset(cmd *cobra.Command, in, out string) error {
	name, ts, warnings, err := levelfile.OpenTileset(in)
	if err != nil {
		return err
	}
	if !inputs.InPlace(in, out) {
		if err := inputs.OfTileset(in, ts).Check(inputs.ForTileset(name, ts, out)...); err != nil {
			return err
		}
	}
	warn(cmd, slices.Concat(warnings, levelfile.TilesetLosses(name, ts, out))...)
	return levelfile.SaveTileset(name, ts, out)
}

// checkLevelOutput objects to a format that cannot be written before any long work is done.
func checkLevelOutput(file string) error { return checkOutput(file, levelfile.SaveExtensions()) }

func checkOutput(file string, known []string) error {
	if !slices.Contains(known, extension(file)) {
		return UsageError("%s: a level can only be written as %s", file, strings.Join(known, ", "))
	}
	return nil
}
