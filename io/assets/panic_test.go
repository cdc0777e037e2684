package assets_test

import (
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/assets"
)

func TestAPanicInAReloadKeepsTheLastGoodVersion(t *testing.T) {
	const file, never = document.Path("/art/a.png"), document.Path("/art/b.png")
	library, broken := assets.New(), false
	library.Read = func(document.Path) ([]byte, error) {
		if broken {
			panic("a slip")
		}
		return assets.ReadFile("builtin:art/slime-dead.png")
	}
	good, err := library.Image(file)
	if err != nil {
		t.Fatal(err)
	}
	broken = true
	_, err = library.Image(never)
	leveltest.WantError(t, err, "b.png: an internal error: a slip")
	library.Refresh([]document.Path{file})
	leveltest.WantError(t, library.Stale(file), "a.png: an internal error: a slip")
	if now, _ := library.Image(file); now != good {
		t.Error("the last good version is gone")
	}
	broken = false
	leveltest.Same(t, "renewed", library.Refresh([]document.Path{file, never}), []document.Path{never})
}
