package quake

import (
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/io/quake/internal/syntax"
)

var flavourNames = []string{syntax.Standard: "standard", syntax.Valve: "valve", syntax.BrushDef: "brushDef", syntax.QuArK: "quark"}

const (
	mixedName = "mixed"
	// How many of a file's faces have the further numbers of Quake 2.
	allFlagged, someFlagged = "all", "some"
	noFlags                 = "0 0 0"
)

// dialect is how the faces of a file are written.
type dialect struct {
	flavour syntax.Flavour // of all faces, or of the new ones in a mixed file and in QuArK's
	mixed   bool
	flagged string
}

func dialectOf(f *syntax.File) dialect {
	d := dialect{flavour: syntax.Valve}
	header, _ := syntax.Comments(f.Header)
	if slices.ContainsFunc(header, func(line string) bool { return valveFormats[strings.TrimSpace(line)] != "" }) {
		d.flavour = syntax.Standard // only a file without faces goes by its header
	}
	faces, flagged := 0, 0
	for _, e := range f.Entities {
		for _, b := range e.Bodies {
			for i := range b.Faces {
				face := &b.Faces[i]
				switch {
				case faces == 0, d.flavour == syntax.Standard && face.Flavour == syntax.QuArK:
					d.flavour = face.Flavour
				case d.flavour != face.Flavour && (d.flavour != syntax.QuArK || face.Flavour != syntax.Standard):
					d.mixed = true
				}
				faces++
				if face.Flags != "" {
					flagged++
				}
			}
		}
	}
	if d.mixed {
		d.flavour = syntax.Valve
	}
	if flagged > 0 {
		d.flagged = someFlagged
		if flagged == faces {
			d.flagged = allFlagged
		}
	}
	return d
}

func (d dialect) store(extra *document.Extras) {
	name := flavourNames[d.flavour]
	if d.mixed {
		name = mixedName
	}
	keep(extra, extraFlavour, name)
	if d.flagged != "" {
		keep(extra, extraFlags, d.flagged)
	}
}

// storedDialect returns the dialect of a level, and whether it was read from a map.
func storedDialect(extra document.Extras) (dialect, bool) {
	name, fromMap := extra.Get(extraFlavour)
	flagged, _ := extra.Get(extraFlags)
	return dialect{storedFlavour(extra), name == mixedName, flagged}, fromMap
}

func storedFlavour(extra document.Extras) syntax.Flavour {
	name, _ := extra.Get(extraFlavour)
	if i := slices.Index(flavourNames, name); i >= 0 {
		return syntax.Flavour(i)
	}
	return syntax.Valve
}

// usualFlags returns the further numbers of a face that has none of its own.
func (d dialect) usualFlags() string {
	if d.flagged == allFlagged {
		return noFlags
	}
	return ""
}

// valveFormats gives, for the comment by which TrenchBroom knows a format with
// the standard projection, that of its twin with Valve axes.
var valveFormats = map[string]string{
	"// Format: Standard":        "// Format: Valve",
	"// Format: Quake2":          "// Format: Quake2 (Valve)",
	"// Format: Quake3 (legacy)": "// Format: Quake3 (Valve)",
	"// Format: Quake3":          "// Format: Quake3 (Valve)",
}
