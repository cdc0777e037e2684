package rename

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
	"fio-editor/internal/editing/edit"
)

// Material has all faces and patches that wear one material wear another, in the same alignment. No image file is renamed.
type Material struct{ From, To document.Path }

func (r Material) String() string {
	return fmt.Sprintf("the material %s with %s", r.From.Base(), r.To.Base())
}

func (r Material) Check() error {
	if r.From == r.To {
		return errors.New("choose two different materials")
	}
	return nil
}

//nolint:unparam // other renamings can fail
func (r Material) object(level *document.Level, o document.Object) (document.Object, error) {
	if edit.CountMaterial(o, r.From) == 0 {
		return o, nil
	}
	return edit.WithMaterialReplaced(o, r.From, r.toIn(level.Settings())), nil
}

// toIn returns the new material as a level can hold it. A map knows an image file only by its name in a library.
func (r Material) toIn(s *document.Settings) document.Path {
	if _, named := r.To.Named(); named || r.To == "" || !quakemap.IsMap(s) {
		return r.To
	}
	name := r.To.Base()
	for _, folder := range s.Libraries {
		if within, ok := strings.CutPrefix(string(r.To), string(folder)+"/"); ok {
			name = within
			break
		}
	}
	return document.NamedMaterial(strings.TrimSuffix(name, path.Ext(name)))
}
