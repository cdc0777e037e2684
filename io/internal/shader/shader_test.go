package shader_test

import (
	"strings"
	"testing"

	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/internal/shader"
)

const script = `// a { in a comment
textures/a/lava
{
	{ map $lightmap }
	{
		animMap 2.5 one.tga two.tga // three.tga
	}
	q3map_lightimage light.tga
	/* qer_editorimage old.tga */
	QER_EditorImage "editor.tga"
}
textures/a/plain{surfaceparm nodraw}
`

func TestImagesComeInTheOrderInWhichTheyAreTried(t *testing.T) {
	for _, text := range []string{script, "\ufeff" + strings.ReplaceAll(script, "\n", " \r\n")} {
		got, err := shader.Read([]byte(text+"cut\n{"), "a.shader")
		leveltest.WantError(t, err, "a.shader:13: ", `"cut" is not closed`)
		leveltest.Same(t, "the shaders", got, []shader.Shader{
			{Name: "textures/a/lava", Images: []string{"editor.tga", "textures/a/lava", "light.tga", "one.tga", "two.tga"}},
			{Name: "textures/a/plain", Images: []string{"textures/a/plain"}},
		})
	}
}

func FuzzRead(f *testing.F) {
	f.Add(script)
	f.Fuzz(func(t *testing.T, text string) {
		list, _ := shader.Read([]byte(text), "a.shader")
		for _, s := range list {
			if s.Name == "" || len(s.Images) == 0 {
				t.Errorf("it gives %+v", s)
			}
		}
	})
}
