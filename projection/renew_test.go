package projection

import (
	"hash/crc32"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/testkit/leveltest"
)

// versioned is [anyImage] with files that change: each of three groups of paths has a version.
type versioned struct {
	asset.ImagesOnly
	versions [3]rune
	read     map[document.Path]*asset.Image
}

func (v *versioned) Image(p document.Path) (_ *asset.Image, err error) {
	p += document.Path(v.versions[crc32.ChecksumIEEE([]byte(p))%3])
	if v.read[p] == nil {
		v.read[p], err = anyImage{}.Image(p)
	}
	return v.read[p], err
}

func TestRefreshingGivesWhatRebuildingDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		level, source := leveltest.Level(t), &versioned{read: map[document.Path]*asset.Image{}}
		built := func() *Tables {
			tables := New(source)
			tables.Reconcile(level, level.Everything())
			return tables
		}
		tables := built()
		for range 2 {
			source.versions[rapid.IntRange(0, 2).Draw(t, "group")]++
			tables.Refresh(level)
			if diff := cmp.Diff(describe(built()), describe(tables)); diff != "" {
				t.Fatal(diff)
			}
		}
	})
}
