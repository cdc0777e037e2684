package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/editing/cordon"
	"fio-editor/internal/export/exported"
	"fio-editor/internal/export/inputs"
)

// region is the part of the level that convert is asked for: the level's own cordon, a box, or else all.
type region struct {
	own     bool
	corners string
}

func (r *region) addFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&r.own, "cordon", false, "write only what lies inside the level's cordon, sealed")
	cmd.Flags().StringVar(&r.corners, "cordon-box", "", "the same for the box between two corners, `X,Y,Z,X,Y,Z`")
}

func (r region) whole() bool { return !r.own && r.corners == "" }

// checkUsage objects before the level is read.
func (r region) checkUsage(c converter) error {
	switch f := c.format(); {
	case r.whole():
		return nil
	case f == nil || f.Write == nil || f.ExportWorld != nil || f.Kind != format.Level && f.Kind != format.Export:
		return UsageError("%s: a cordon applies only to a single level or a mesh", c.out)
	case inputs.InPlace(c.in, c.out):
		return UsageError("%s: the rest of the level would be lost; write the cordon to another file", c.out)
	case r.corners == "":
		return nil
	}
	if _, err := cordon.ParseBox(r.corners); err != nil {
		return UsageError("--cordon-box: %v", err)
	}
	return nil
}

func (r region) box(level *document.Level) (document.Box, error) {
	if r.corners != "" {
		return cordon.ParseBox(r.corners)
	}
	own, err := cordon.Read(level)
	return own.Box, err
}

// cut returns the part of a level that is asked for.
func (r region) cut(c converter, level *document.Level) (*document.Level, error) {
	if r.whole() {
		return level, nil
	}
	box, err := r.box(level)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.in, err)
	}
	level, warnings, err := exported.Within(level, box)
	warn(c.cmd, format.About(c.in, warnings)...)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.in, err)
	}
	return level, nil
}
