package inputs

import (
	"bytes"
	"encoding/json"
	"image"
	"net/url"
	"path"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/gamefs"
	"fio-editor/internal/base/paths"
	"fio-editor/internal/base/textfile"
	"fio-editor/io/assets"
	"fio-editor/io/model"
)

// readModel adds a model's material files, buffers and textures. The textures that the
// editor does not draw, such as normal maps, count too: the model would be spoiled without them.
func (s *Set) readModel(file document.Path) {
	if _, ofGame := gamefs.ModelOf(file); ofGame {
		s.readGameModel(file)
		return
	}
	isOBJ := strings.EqualFold(path.Ext(string(file)), ".obj")
	m, err := model.Read(file, model.Files{
		Read: func(part document.Path) ([]byte, error) {
			s.AddRead(part)
			data, err := assets.ReadFile(part)
			var names []string
			if isOBJ && part != file {
				names = texturesOfMTL(data)
			} else if !isOBJ && part == file {
				names = filesOfGLTF(data)
			}
			for _, name := range names {
				s.Add(part.Dir().Resolve(name), paths.Image)
			}
			return data, err
		},
		Exists: func(part document.Path) bool {
			_, found := s.finder.Find(part)
			return found
		},
		Decode: func([]byte) (*asset.Image, error) { return asset.NewImage(image.NewNRGBA(image.Rect(0, 0, 1, 1))), nil },
	})
	if err != nil {
		return
	}
	for _, part := range m.Parts {
		s.Add(part.Texture, paths.Image)
	}
}

// maxNameWords bounds the words of an MTL statement that are tried as the start of a name.
const maxNameWords = 16

// texturesOfMTL lists all that a map statement may name. Options come before the
// name, which may have spaces, so each ending of the line is listed.
func texturesOfMTL(data []byte) (names []string) {
	for line := range strings.Lines(string(textfile.Text(data))) {
		words := strings.Fields(line)
		if len(words) == 0 {
			continue
		}
		statement := strings.ToLower(words[0])
		if !strings.HasPrefix(statement, "map_") && !slices.Contains([]string{"bump", "disp", "decal", "norm", "refl"}, statement) {
			continue
		}
		for i := max(1, len(words)-maxNameWords); i < len(words); i++ {
			names = append(names, strings.Trim(strings.Join(words[i:], " "), `"`))
		}
	}
	return names
}

// glbHeaderSize is how many bytes come before the JSON in a binary glTF file.
const glbHeaderSize = 20

// filesOfGLTF lists all the images and buffers that are files, used or not.
func filesOfGLTF(data []byte) (names []string) {
	if bytes.HasPrefix(data, []byte("glTF")) {
		data = data[min(glbHeaderSize, len(data)):]
	}
	var root struct{ Images, Buffers []struct{ URI string } }
	_ = json.NewDecoder(bytes.NewReader(textfile.Text(data))).Decode(&root) // a damaged file names nothing
	for _, item := range slices.Concat(root.Images, root.Buffers) {
		if strings.HasPrefix(item.URI, "data:") {
			continue
		}
		names = append(names, item.URI)
		if unescaped, err := url.PathUnescape(item.URI); err == nil {
			names = append(names, unescaped)
		}
	}
	return names
}

// readGameModel adds a model's skins. The library tells of its file and its palette.
func (s *Set) readGameModel(file document.Path) {
	if m, err := s.library.Model(file); err == nil {
		for _, part := range m.Parts {
			s.Add(part.Texture, paths.Image)
		}
	}
}
