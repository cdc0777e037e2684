package check

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/textfile"
)

// missingWAD matches the warning of a map's reader, which knows the line that names the file.
var missingWAD = regexp.MustCompile(`the WAD file ("(?:[^"\\]|\\.)*") is not found`)

// wadOf returns the file that a warning says is missing.
func wadOf(warning string) (document.Path, bool) {
	match := missingWAD.FindStringSubmatch(warning)
	if match == nil {
		return "", false
	}
	ref, err := strconv.Unquote(match[1])
	return document.Path(strings.ReplaceAll(ref, `\`, "/")), err == nil
}

func sameName(a, b document.Path) bool { return textfile.Fold(a.Base()) == textfile.Fold(b.Base()) }

// hasReplacement reports whether one of the level's libraries is there, and is named as a missing WAD file is.
func (c *Checker) hasReplacement(missing document.Path) bool {
	return isWAD(missing) && slices.ContainsFunc(c.level.Settings().Libraries, func(p document.Path) bool {
		return sameName(p, missing) && c.faults[Asset{Library, p}] == nil
	})
}

func isWAD(library document.Path) bool {
	return strings.HasSuffix(textfile.Fold(string(library)), ".wad")
}

func (c *Checker) warnedOf(library document.Path) bool {
	return slices.ContainsFunc(c.context.Warnings, func(warning string) bool {
		wad, ok := wadOf(warning)
		return ok && sameName(wad, library)
	})
}

// currentWarnings returns the reader's warnings, without those of WAD files that are no longer missing.
func (c *Checker) currentWarnings() []string {
	return slices.DeleteFunc(slices.Clone(c.context.Warnings), func(warning string) bool {
		wad, ok := wadOf(warning)
		named := slices.ContainsFunc(c.level.Settings().Libraries, func(p document.Path) bool { return sameName(p, wad) })
		return ok && (!named || c.hasReplacement(wad))
	})
}
