// Package release holds what both programs need as they are shipped: their version,
// and a start by double click.
package release

import (
	"cmp"
	"runtime/debug"
)

// version is set by the linker in a release.
var version string

// Version returns that of the release, or else what the build has recorded of its commit.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return cmp.Or(info.Main.Version, "(unknown)")
	}
	return cmp.Or(version, "(unknown)")
}
