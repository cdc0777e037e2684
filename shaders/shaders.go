// Package shaders holds the GLSL of the views. One file serves several
// programs, which differ in the macros that are defined. Users replace the files
// by name, so the names stay: ground.vert and ground.frag draw terrain.
package shaders

import (
	"embed"
	"io/fs"
	"path"
	"strings"
)

//go:embed *.vert *.geom *.frag *.glsl
var files embed.FS

// Names lists the files.
func Names() []string {
	names, _ := fs.Glob(files, "*") // the pattern is sound
	return names
}

// Source returns a shader as GLSL 3.30, with macros defined. All start with
// region.glsl; vertex shaders go on with place.glsl, and fragment shaders with
// art.glsl and surface.glsl. The files in own stand in for those that are embedded.
func Source(own map[string]string, name string, macros ...string) (string, error) {
	var text strings.Builder
	text.WriteString("#version 330 core\n")
	for _, m := range macros {
		text.WriteString("#define " + m + "\n")
	}
	parts := []string{"region.glsl", name}
	switch path.Ext(name) {
	case ".vert":
		parts = []string{"region.glsl", "place.glsl", name}
	case ".frag":
		parts = []string{"region.glsl", "art.glsl", "surface.glsl", name}
	}
	for _, part := range parts {
		data, err := files.ReadFile(part)
		if text, ok := own[part]; ok {
			data = []byte(text)
		} else if err != nil {
			return "", err
		}
		text.WriteString("#line 1\n")
		text.Write(data)
	}
	return text.String(), nil
}
