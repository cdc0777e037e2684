package obj

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/io/model/internal/mesh"
)

const maxLibraries = 64

// plain is the look of a face with no material. OBJ says nothing of sides or
// holes, so both sides show and a texture's clear texels are holes.
func plain() asset.Part { return asset.Part{Color: mesh.White, DoubleSided: true} }

// library reads the files of an mtllib statement. What is wrong with them is
// only a warning, since the model still has its shape.
func (r *reader) library(s statement) {
	refs := s.fields()
	if slices.ContainsFunc(refs, func(ref string) bool { return !strings.HasSuffix(strings.ToLower(ref), ".mtl") }) {
		refs = []string{s.rest} // one name with spaces in it
	}
	for _, ref := range refs {
		file, err := r.files.Beside(r.file, strings.Trim(ref, `"`))
		if slices.Contains(r.libraries, file) {
			continue
		}
		if len(r.libraries) == maxLibraries {
			r.warnings.Addf(r.file.File(), r.line, "only the first %d material files are read", maxLibraries)
			return
		}
		r.libraries = append(r.libraries, file)
		var data []byte
		if err == nil {
			data, err = r.files.Read(file)
		}
		if err != nil {
			r.noteMaterialFault(err)
			r.warnings.Addf(r.file.File(), r.line, "its materials are missing: %v", err)
		}
		r.materials(data, file)
	}
}

// noteMaterialFault notes why the model's materials are not all that they should be.
func (r *reader) noteMaterialFault(cause error) {
	if r.lacking == nil {
		r.lacking = &asset.MaterialsError{Model: r.file, Cause: cause}
	}
}

var (
	keyword = regexp.MustCompile(`^[a-z][a-z0-9_.-]*$`)
	// imageName matches what ends in the whole extension of an image.
	imageName = regexp.MustCompile(`\.\w{3,}"?$`)
)

// damage says why a statement cannot be one that a program or a person finished writing.
func damage(s statement) error {
	isColor, isMap := len(s.word) == 2 && s.word[0] == 'k', strings.HasPrefix(s.word, "map_")
	switch {
	case !keyword.MatchString(s.word):
		return fmt.Errorf("the file is damaged: %.20q starts no statement", s.word)
	case s.unended && (s.rest == "" || isColor && len(s.fields()) < 3 || isMap && !imageName.MatchString(s.rest)):
		return errors.New("the file ends in the middle of a statement")
	}
	return nil
}

func (r *reader) materials(data []byte, file document.Path) {
	look := new(asset.Part)
	for s := range statements(data) {
		if err := cmp.Or(r.apply(look, s, file), damage(s)); err != nil {
			r.warnings.Addf(file.File(), s.line, "%v", err)
			r.noteMaterialFault(placed(file, s.line, err))
		}
		if s.word != "newmtl" {
			continue
		}
		if len(r.looks) == 16*mesh.MaxParts {
			r.warnings.Addf(file.File(), s.line, "only the first %d materials are read", len(r.looks))
			return
		}
		look = new(plain())
		r.looks[s.rest] = look
	}
}

// apply takes what the editor draws from a statement of a material.
func (r *reader) apply(look *asset.Part, s statement, file document.Path) (err error) {
	switch s.word {
	case "map_kd":
		look.Texture, err = r.files.Beside(file, withoutOptions(s.rest))
	case "illum":
		look.Unlit = s.rest == "0"
	case "kd", "d", "tr":
		n, count, err := numbers(slices.DeleteFunc(s.fields(), func(f string) bool { return f == "-halo" }), 1)
		switch {
		case err != nil:
			return err
		case s.word == "d":
			look.Color.A = mesh.Byte(n[0])
		case s.word == "tr":
			if n[0] < 1 { // some programs write the opacity here, and none means an unseen model
				look.Color.A = mesh.Byte(1 - n[0])
			}
		default:
			if count < 3 {
				n[1], n[2] = n[0], n[0]
			}
			c := rgb(n[:])
			look.Color.R, look.Color.G, look.Color.B = c.R, c.G, c.B
		}
	}
	return err
}

// withoutOptions returns the file's name, which may hold spaces, in a map statement.
func withoutOptions(text string) string {
	for inOptions := false; ; inOptions = true {
		word, rest := cutWord(text)
		_, err := strconv.ParseFloat(word, 64)
		isValue := inOptions && (err == nil || word == "on" || word == "off")
		if rest == "" || !isValue && !strings.HasPrefix(word, "-") {
			return strings.Trim(text, `"`)
		}
		text = rest
		if word == "-imfchan" || word == "-type" {
			_, text = cutWord(rest)
		}
	}
}

// applyMaterials gives each part its material, wherever in the file its library was named.
func (r *reader) applyMaterials() {
	whole := r.lacking == nil
	for i, u := range r.uses {
		look, part := r.looks[u.material], r.mesh.Look(i)
		if look == nil {
			if u.material == "" || u.material == "(null)" || !whole { // Blender's word for none
				continue
			}
			r.warnings.Addf(r.file.File(), u.line, "the material %.80q is in no material file", u.material)
			if n := len(r.libraries); n > 0 {
				r.noteMaterialFault(fmt.Errorf("%s: it lacks the material %.80q", r.libraries[n-1].File(), u.material))
			}
			continue
		}
		part.Texture = look.Texture
		part.Color = look.Color
		part.Unlit = look.Unlit
		if look.Color.A < 255 {
			part.Alpha = asset.Blended
		} else if look.Texture != "" {
			part.Alpha = asset.CutOut
		}
	}
}
