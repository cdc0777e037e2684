package pack

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/textfile"
	"fio-editor/internal/game/scripting"
	"fio-editor/io/assets"
	"fio-editor/io/model"
)

// root is the folder that a flattened level's paths lie under, in place of the archive.
var root = document.PathOf("/bundle")

// inBundle returns the path by which a flattened level names an entry.
func inBundle(name string) document.Path { return root + "/" + document.Path(name) }

// entryOf is the inverse of inBundle.
func entryOf(p document.Path) (name string, ok bool) {
	name, ok = strings.CutPrefix(string(p), string(root)+"/")
	if !ok {
		return "", false
	}
	return name, true
}

// assetTable remembers where assets have been put. A path that is missing maps to "".
type assetTable struct {
	copies, images, models map[document.Path]document.Path
	// decoded has each image by its path in the bundle.
	decoded map[document.Path]*asset.Image
	// outside has the folder of the bundle for each one beyond home.
	outside map[document.Path]string
	taken   map[string]bool // folded, so that unpacking loses nothing on any system
}

func newAssetTable() assetTable {
	type paths = map[document.Path]document.Path
	return assetTable{paths{}, paths{}, paths{}, map[document.Path]*asset.Image{}, map[document.Path]string{}, map[string]bool{}}
}

// unique returns before+after, with a number between them if that has been returned already.
func (s *assetTable) unique(before, after string) string {
	name := before + after
	for n := 2; s.taken[textfile.Fold(name)]; n++ {
		name = fmt.Sprintf("%s-%d%s", before, n, after)
	}
	s.taken[textfile.Fold(name)] = true
	return name
}

// portableName returns a name that every file system takes.
func portableName(name string) string {
	name = strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`<>:"/\|?*`, r) {
			return '_'
		}
		return r
	}, strings.ToValidUTF8(name, "_"))
	if strings.Trim(name, ".") == "" {
		return "_"
	}
	return name
}

func below(p, folder document.Path) (string, bool) {
	rest, ok := strings.CutPrefix(string(p), strings.TrimSuffix(string(folder), "/")+"/")
	return rest, ok && folder != ""
}

// place names the entries of files that must keep their places beside each other.
func (p *packer) place(files ...document.Path) []string {
	holdsAll := func(folder document.Path) bool {
		return !slices.ContainsFunc(files, func(f document.Path) bool { _, ok := below(f, folder); return !ok })
	}
	folder, prefix := p.home, "assets"
	if !holdsAll(folder) {
		for folder = files[0].Dir(); !holdsAll(folder) && folder.Dir() != folder; {
			folder = folder.Dir()
		}
		if p.outside[folder] == "" && !folder.Builtin() {
			p.outside[folder] = p.unique("outside/"+portableName(folder.Base()), "")
		}
		prefix = p.outside[folder]
	}
	names := make([]string, len(files))
	for i, file := range files {
		rest, _ := below(file, folder)
		names[i] = prefix + "/" + rest
		if file.Builtin() {
			names[i] = "builtin/" + strings.TrimPrefix(string(file), document.BuiltinPrefix)
		}
	}
	return names
}

// put copies a file as it is, and returns its path in the bundle.
func (s *levelPacker) put(file document.Path, name string) document.Path {
	if s.files[name] != nil {
		return inBundle(name)
	}
	s.read(file)
	data, err := assets.ReadFile(file)
	if err == nil && (!fs.ValidPath(name) || strings.ContainsAny(name, `\:`)) {
		err = fmt.Errorf("%s: a bundle's paths are UTF-8 without colons or backslashes; rename it", file.File())
	}
	if err != nil {
		s.noteMissing(err)
		return ""
	}
	if scripting.IsFile(file) {
		if err := scripting.Check(file, func(document.Path) ([]byte, error) { return data, nil }); err != nil {
			s.Warnings = append(s.Warnings, err.Error()+"; the game cannot run this script")
		}
	}
	s.add(name, data)
	return inBundle(name)
}

// once packs an asset the first time that it is met.
func (s *levelPacker) once(known map[document.Path]document.Path, file document.Path, pack func() document.Path) document.Path {
	file = clean(file)
	to, ok := known[file]
	if !ok && s.shouldContinue() {
		to = pack()
		known[file] = to
	}
	return to
}

// copy packs a file that the editor need not understand.
func (s *levelPacker) copy(file document.Path) document.Path {
	return s.once(s.copies, file, func() document.Path { return s.put(file, s.place(clean(file))[0]) })
}

func clean(file document.Path) document.Path { return document.Path(path.Clean(string(file))) }

// image packs a picture: a PNG or JPEG file as it is, and any other as a PNG.
func (s *levelPacker) image(file document.Path) document.Path {
	if file == "" {
		return ""
	}
	if name, named := file.Named(); named {
		s.material(name)
		return file
	}
	return s.once(s.images, file, func() (to document.Path) {
		m, err := s.library.Image(file)
		if err != nil {
			s.noteMissing(err)
			return ""
		}
		if s.isPlain(file) {
			to = s.copy(file)
		} else {
			to = s.convert(file, m)
		}
		s.decoded[to] = m
		return to
	})
}

func (s *levelPacker) isPlain(file document.Path) bool {
	data, _ := assets.ReadFile(file) // a texture in a WAD file is no file
	return isPlainImage(string(file)) && (bytes.HasPrefix(data, []byte("\x89PNG")) || bytes.HasPrefix(data, []byte("\xff\xd8")))
}

// convert keeps the image's own name, which may say that it is a ladder, its indices and its tags.
func (s *levelPacker) convert(file document.Path, m *asset.Image) document.Path {
	var picture image.Image = m.RGBA
	if m.Indexed != nil {
		picture = m.Indexed
	}
	data, err := asset.EncodePNG(picture, m.Animation, png.DefaultCompression)
	if err != nil {
		s.noteMissing(fmt.Errorf("%s: %w", file.File(), err))
		return ""
	}
	folder, base := file.Dir().Base(), stem(file)
	if i := strings.Index(strings.ToLower(file.Base()), ".wad#"); i >= 0 {
		folder, base = file.Base()[:i], file.Base()[i+len(".wad#"):]
	} else if _, inside := below(file.Dir(), s.home); !inside {
		folder = "images" // the name of home is no part of the game
	}
	name := s.unique("converted/"+portableName(folder), "/"+portableName(base)+".png")
	s.add(name, data)
	return inBundle(name)
}

func (s *levelPacker) material(name string) {
	if _, ok := s.materials[name]; ok {
		return
	}
	file, err := s.library.Material(name, s.source.Settings().Libraries)
	if err != nil {
		s.noteMissingLibraries()
		s.noteMissing(err)
	}
	s.materials[name], _ = entryOf(s.image(file))
}

// probePrefix is put before a model's path to learn which files it names absolutely: those come without it.
const probePrefix = "/mirror/"

// model packs a model as it is, with the material files, buffers and textures that it names.
func (s *levelPacker) model(file document.Path) document.Path {
	return s.once(s.models, file, func() document.Path {
		m, err := s.library.Model(file)
		if err == nil {
			err = m.Incomplete
		}
		if err != nil {
			s.noteMissing(err)
			return ""
		}
		s.Warnings = append(s.Warnings, m.Warnings...)
		for _, part := range m.Parts {
			if part.Texture == "" {
				continue
			}
			if _, err := s.library.Image(part.Texture); err != nil {
				s.noteMissing(err)
			}
		}
		near, absolute := partsOf(clean(file))
		for _, p := range absolute {
			if s.manifest.Links == nil {
				s.manifest.Links = map[string]string{}
			}
			s.manifest.Links[string(p)], _ = entryOf(s.copy(p))
		}
		names := s.place(near...)
		for i, p := range near {
			s.put(p, names[i])
		}
		return inBundle(names[0])
	})
}

// partsOf lists the files of a model that can be read: itself and those that it
// finds from its own place, and those that it names by absolute paths.
func partsOf(file document.Path) (near, absolute []document.Path) {
	rooted := strings.HasPrefix(string(file), "/")
	unmirrored := func(p document.Path) (document.Path, bool) {
		rest, mirrored := strings.CutPrefix(string(p), probePrefix)
		if mirrored && rooted {
			rest = "/" + rest
		}
		return document.Path(rest), mirrored
	}
	note := func(p document.Path) document.Path {
		p, mirrored := unmirrored(p)
		if mirrored {
			near = append(near, p)
		} else {
			absolute = append(absolute, p)
		}
		return p
	}
	m, err := model.Read(probePrefix+document.Path(strings.TrimPrefix(string(file), "/")), model.Files{
		Read: func(p document.Path) ([]byte, error) { return assets.ReadFile(note(p)) },
		Exists: func(p document.Path) bool {
			p, _ = unmirrored(p)
			_, err := os.Stat(assets.Spelled(p).File())
			return err == nil
		},
		Decode: func([]byte) (*asset.Image, error) { return asset.NewImage(image.NewNRGBA(image.Rect(0, 0, 1, 1))), nil },
	})
	if err != nil {
		return []document.Path{file}, nil // it has changed since it was read, which a watch will hear of
	}
	for _, part := range m.Parts {
		if part.Texture != "" {
			note(part.Texture)
		}
	}
	return near, absolute
}
