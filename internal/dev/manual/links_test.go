package manual

import (
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

var repository = os.DirFS("../../..")

// brokenLinks describes each relative link or picture that leads to no file or heading.
func brokenLinks(t *testing.T, files fs.FS) []string {
	t.Helper()
	var broken []string
	pages := readPages(t, files)
	for name, p := range pages {
		for _, link := range p.links {
			if err := follow(files, pages, name, link); err != nil {
				broken = append(broken, fmt.Sprintf("%s: %s: %v", name, link, err))
			}
		}
	}
	slices.Sort(broken)
	return broken
}

func follow(files fs.FS, pages map[string]page, from, link string) error {
	address, err := url.Parse(link)
	if err != nil || address.IsAbs() {
		return err
	}
	target := from
	if address.Path != "" {
		target = path.Join(path.Dir(from), address.Path)
	}
	if _, err := fs.Stat(files, target); err != nil {
		return fmt.Errorf("there is no file %s", target)
	}
	if address.Fragment != "" && !pages[target].anchors[address.Fragment] {
		return fmt.Errorf("%s has no such heading", target)
	}
	return nil
}

func TestEveryLinkAndPictureResolves(t *testing.T) {
	for _, message := range brokenLinks(t, repository) {
		t.Error(message)
	}
}

func TestIndexListsEveryPage(t *testing.T) {
	const index = "docs/README.md"
	pages := readPages(t, repository)
	if len(pages[index].links) == 0 {
		t.Fatalf("%s is missing or has no links", index)
	}
	for name := range pages {
		link, inManual := strings.CutPrefix(name, "docs/")
		if inManual && name != index && !slices.Contains(pages[index].links, link) {
			t.Errorf("%s has no link to %s", index, link)
		}
	}
}

func TestOnlyBrokenLinksAreReported(t *testing.T) {
	files := fstest.MapFS{
		"a.md": {Data: []byte(strings.Join([]string{
			"# Top",
			"[self](#top) [folder](docs) [web](https://example.org/x.md) `[code](none.md)`",
			"[heading](docs/b.md#the-players-info---json) [repeat](docs/b.md#limits-1) ![picture](docs/b%20c.png)",
			"| Table |\n|---|\n| [comment](docs/b.md#comment) |",
			"[page](gone.md) ![picture](gone.png) [self](#bottom)",
		}, "\n\n"))},
		"docs/b.md":    {Data: []byte("# The player's `info --json`\n## Limits\n## Limits\n```\n# comment\n```\n[up](../a.md)")},
		"docs/b c.png": {},
	}
	want := []string{
		"a.md: #bottom: a.md has no such heading",
		"a.md: docs/b.md#comment: docs/b.md has no such heading",
		"a.md: gone.md: there is no file gone.md",
		"a.md: gone.png: there is no file gone.png",
	}
	if diff := cmp.Diff(want, brokenLinks(t, files)); diff != "" {
		t.Error(diff)
	}
}
