// Package release says which build the programs are.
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
