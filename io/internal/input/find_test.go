package input_test

import (
	"os"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/internal/input"
)

func TestAFileIsFoundInAnySpelling(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"Art/Старый Дом.png", "Art/cafe\u0301.png", "Art/\u304c.png"} {
		leveltest.WriteFile(t, dir, name, name)
	}
	var finder input.Finder
	for ref, want := range map[string]string{
		`ART\старый дом.PNG`:                  "Art/Старый Дом.png",
		"art/CAF\u00c9.png":                   "Art/cafe\u0301.png",
		"Art/\u304b\u3099.png":                "Art/\u304c.png",
		"":                                    "",
		"Art/cafe.png":                        "",
		strings.Repeat("a/", 1<<19) + "b.png": "",
	} {
		p, found := finder.Find(document.PathOf(dir).Resolve(ref))
		if content, _ := os.ReadFile(p.File()); found != (want != "") || string(content) != want {
			t.Errorf("%.40q gave %q, %t", ref, content, found)
		}
	}
}
