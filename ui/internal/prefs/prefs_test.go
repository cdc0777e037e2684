package prefs_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"fio-editor/internal/testkit/leveltest"
	"fio-editor/ui/internal/prefs"
)

func TestVersion1OpensWholeAndSurvivesASave(t *testing.T) {
	data, err := os.ReadFile("../../../testdata/v1/settings.json")
	file := filepath.Join(t.TempDir(), "settings.json")
	if err != nil || os.WriteFile(file, data, 0o666) != nil {
		t.Fatal(err)
	}
	p, err := prefs.Load(file)
	if err != nil || p.Theme != "light" || p.Scale != 1.5 ||
		!p.Trackpad || !p.Collision || !p.ScreenGuide || p.Window.Left != 200 || p.Recall("/levels/a.fio").Views[1].Kind != "3D" {
		t.Fatalf("got %+v, %v", p, err)
	}
	if err := p.Save(); err != nil {
		t.Fatal(err)
	}
	if again, err := prefs.Load(file); err != nil || !reflect.DeepEqual(again, p) {
		t.Fatalf("got %+v, %v", again, err)
	}
}

func TestAFileThatCannotBeReadIsNamedAndLeftAlone(t *testing.T) {
	for content, cause := range map[string]string{
		`{"format": "fio-settings", "version": 2, "theme": 5}`: "newer",
		`{"format": "fio-settings", "ver`:                      "end of JSON",
		"{\n\"scale\": \"big\"}":                               `:2: "scale": expected a number, found text`,
		"{\n\n\"scale\": 1,}":                                  ":3: it is not valid JSON: invalid character",
		`[]`:                                                   ":1: expected an object, found a list",
		strings.Repeat("[", 20000):                             "exceeded max depth",
		strings.Repeat(" ", 1<<20) + "{}":                      "larger than 1 MiB",
		`{"format": "fio-level"}`:                              "not a settings file",
	} {
		file := filepath.Join(t.TempDir(), "settings.json")
		if err := os.WriteFile(file, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
		p, err := prefs.Load(file)
		if err == nil || !strings.Contains(err.Error(), file) ||
			!strings.Contains(err.Error(), cause) || p.Theme != "dark" || p.Save() != nil {
			t.Errorf("%.60s gave %v", content, err)
		}
		if now, _ := os.ReadFile(file); string(now) != content {
			t.Errorf("%.60s was written over", content)
		}
	}
}

const sample = `{"format": "fio-settings", "version": 1, "theme": "light", "look_speed": 4, "fly_speed": 10,
"recent": [{"file": "/старый дом.fio"}]}`

func TestOtherSpellingsGiveTheSameSettings(t *testing.T) {
	wide, err := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(sample)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n"),
		"UTF-16":       wide,
		"numbers":      strings.NewReplacer(": 1,", ": 1.0,", ": 10,", ": 1E+1,").Replace(sample),
		"letter case":  strings.ReplaceAll(sample, "light", "Light"),
		"out of range": strings.NewReplacer(": 4,", ": 1e308,", ": 10,", ": 0,").Replace(sample),
	} {
		p, err := prefs.Load(leveltest.WriteFile(t, t.TempDir(), "settings.json", text))
		if err != nil || p.Theme != "light" || p.LookSpeed != 4 || p.FlySpeed != 10 || p.Recent[0].File != "/старый дом.fio" {
			t.Errorf("%s: got %+v, %v", name, p, err)
		}
	}
}

// FuzzLoad checks that a file is refused by name, or can be saved and read again.
func FuzzLoad(f *testing.F) {
	f.Add(sample)
	f.Add(leveltest.ReadFile(f, "../../../testdata/v1/settings.json"))
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		file := leveltest.WriteFile(t, dir, "settings.json", text)
		p, err := prefs.Load(file)
		if err != nil {
			leveltest.WantError(t, err, file+":")
			return
		}
		leveltest.Same(t, "saving", p.Save(), nil)
		_, err = prefs.Load(file)
		leveltest.Same(t, "reading again", err, nil)
	})
}
