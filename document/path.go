package document

import (
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

// Path names an asset. In memory it is absolute, with forward slashes, so that
// it survives Save As and pasting into another level; files store it relative
// to themselves. Art embedded in the program starts with [BuiltinPrefix].
// A URL is kept as it is spelled; see [Path.IsURL].
type Path string

// BuiltinPrefix starts the path of art that is embedded in the program.
const BuiltinPrefix = "builtin:"

// NamedPrefix starts the path of a material that is known only by its name. It
// is stored as it is, and looked up in [Settings.Libraries] and the project's
// asset folders.
const NamedPrefix = "name:"

// NamedMaterial returns the Path of the material with a name.
func NamedMaterial(name string) Path { return Path(NamedPrefix + name) }

// Named returns the name in a path made by [NamedMaterial].
func (p Path) Named() (string, bool) {
	if name, ok := strings.CutPrefix(string(p), NamedPrefix); ok {
		return name, true
	}
	return "", false
}

// PathOf returns the Path of a file named as the operating system names it.
func PathOf(file string) Path {
	if abs, err := filepath.Abs(file); err == nil {
		file = abs
	}
	return Path(filepath.ToSlash(file))
}

// File returns p as the operating system names it.
func (p Path) File() string { return filepath.FromSlash(string(p)) }

// Builtin reports whether p is embedded in the program.
func (p Path) Builtin() bool { return strings.HasPrefix(string(p), BuiltinPrefix) }

// urlStart matches a scheme and a slash, the ":/" of a Qt resource, and the schemes
// that take no slash. A scheme has two letters or more, since one is a drive.
var urlStart = regexp.MustCompile(`^(?i:([a-z][a-z0-9+.-]+)?:/|(data|ext|mailto|urn):)`)

// IsURL reports whether p is an address such as "https://host/a.ogg", "qrc:/a.png"
// or ":/a.tsx". It names no file here, and is never joined to a folder or made relative.
func (p Path) IsURL() bool {
	_, named := p.Named()
	return !named && !p.Builtin() && strings.Contains(string(p), ":") && urlStart.MatchString(string(p))
}

// Base returns the last element of p.
func (p Path) Base() string {
	return path.Base(strings.TrimPrefix(strings.TrimPrefix(string(p), BuiltinPrefix), NamedPrefix))
}

// Dir returns the folder that holds p.
func (p Path) Dir() Path {
	if rest, ok := strings.CutPrefix(string(p), BuiltinPrefix); ok {
		return Path(BuiltinPrefix + path.Dir(rest))
	}
	if p.IsURL() {
		return p[:strings.LastIndexAny(string(p), ":/")+1]
	}
	return Path(filepath.ToSlash(filepath.Dir(p.File())))
}

// Resolve returns the asset that a file in folder p means by ref. Backslashes
// count as slashes, and a URL or an empty ref stays as it is.
func (p Path) Resolve(ref string) Path {
	if _, named := Path(ref).Named(); named || Path(ref).IsURL() {
		return Path(ref)
	}
	ref = strings.ReplaceAll(ref, `\`, "/")
	hasDrive := len(ref) > 2 && ref[1:3] == ":/"
	if ref == "" || Path(ref).Builtin() || path.IsAbs(ref) || hasDrive {
		return Path(ref)
	}
	if rest, ok := strings.CutPrefix(string(p), BuiltinPrefix); ok {
		return Path(BuiltinPrefix + path.Join(rest, ref))
	}
	if p.IsURL() {
		return Path(strings.TrimSuffix(string(p), "/") + "/" + ref)
	}
	return Path(filepath.ToSlash(filepath.Join(p.File(), ref)))
}

// RelativeTo returns p as a file in folder dir stores it. A path that cannot be
// reached from dir, such as one on another drive, is returned whole.
func (p Path) RelativeTo(dir Path) string {
	if _, named := p.Named(); named || p == "" || p.IsURL() || p.Builtin() != dir.Builtin() {
		return string(p)
	}
	bare := func(q Path) string { return filepath.FromSlash(strings.TrimPrefix(string(q), BuiltinPrefix)) }
	rel, err := filepath.Rel(bare(dir), bare(p))
	if err != nil {
		return string(p)
	}
	rel = filepath.ToSlash(rel)
	if Path(rel).IsURL() {
		return "./" + rel
	}
	return rel
}
