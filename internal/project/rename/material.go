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
	for _, from := range r.spellings() {
		if edit.CountMaterial(o, from) > 0 {
			o = edit.WithMaterialReplaced(o, from, r.toIn(level.Settings()))
		}
	}
	return o, nil
}

// spellings returns From, and for built-in art also the name that stands for the copies which saving makes of it.
func (r Material) spellings() []document.Path {
	file, builtin := strings.CutPrefix(string(r.From), document.BuiltinPrefix)
	if !builtin {
		return []document.Path{r.From}
	}
	return []document.Path{r.From, document.NamedMaterial(strings.TrimSuffix(file, path.Ext(file)))}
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
