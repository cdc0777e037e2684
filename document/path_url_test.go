package document_test

import (
	"testing"

	"fio-editor/document"
)

func TestURLsAreNeitherJoinedNorMadeRelative(t *testing.T) {
	dir := document.PathOf(t.TempDir())
	for _, url := range []string{
		"https://example.invalid/a//b/../c.ogg?x=a\\b", "HTTP://example.invalid/", "qrc:/a/b.png", ":/automap-tiles.tsx",
		"res://art/a.png", "file:///srv/a.png", "ext:rules.txt", "data:image/png;base64,AA//",
	} {
		p := dir.Resolve(url)
		if stored := p.RelativeTo(dir.Resolve("other")); !p.IsURL() || string(p) != url || stored != url {
			t.Errorf("%s resolves to %s and is stored as %s; IsURL is %v", url, p, stored, p.IsURL())
		}
	}
}

func TestFilesAreNotTakenForURLs(t *testing.T) {
	dir := document.PathOf(t.TempDir())
	for _, ref := range []string{"", "a.png", "C:/art/a.png", "/srv/a.png", "take:1.png", "./qrc:/a.png", "builtin:a.png", "name:/a"} {
		p := dir.Resolve(ref)
		if again := dir.Resolve(p.RelativeTo(dir)); p.IsURL() || again != p {
			t.Errorf("%s resolves to %s and comes back as %s; IsURL is %v", ref, p, again, p.IsURL())
		}
	}
}
