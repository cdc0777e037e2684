package leveltest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// SaveMethod is one of the ways in which programs put new content in a file.
type SaveMethod struct {
	Name string
	Save func(t testing.TB, file, content string)
}

// SaveMethods lists them. Some replace the two folders above the file, with all that is in them.
func SaveMethods() []SaveMethod {
	write := func(t testing.TB, file, content string) {
		WriteFile(t, filepath.Dir(file), filepath.Base(file), content)
	}
	return []SaveMethod{
		{"in place", write},
		{"in pieces", func(t testing.TB, file, content string) {
			f, err := os.Create(file)
			succeed(t, err)
			for piece := range slices.Chunk([]byte(content), len(content)/8+1) {
				_, err = f.Write(piece)
				succeed(t, err)
				succeed(t, f.Sync())
			}
			succeed(t, f.Close())
		}},
		{"rename over", func(t testing.TB, file, content string) {
			write(t, file+".new", content)
			succeed(t, os.Rename(file+".new", file))
		}},
		{"delete then create", func(t testing.TB, file, content string) {
			succeed(t, os.Remove(file))
			write(t, file, content)
		}},
		{"folder made anew", func(t testing.TB, file, content string) {
			succeed(t, os.RemoveAll(filepath.Dir(filepath.Dir(file))))
			write(t, file, content)
		}},
		{"folder swapped", func(t testing.TB, file, content string) {
			top := filepath.Dir(filepath.Dir(file))
			write(t, top+".new"+file[len(top):], content)
			succeed(t, os.Rename(top, top+".old"))
			succeed(t, os.Rename(top+".new", top))
		}},
		{"among a thousand", func(t testing.TB, file, content string) {
			for i := range 1000 {
				write(t, fmt.Sprint(file, i), content)
				if i == 500 {
					write(t, file, content)
				}
			}
		}},
	}
}

func succeed(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
