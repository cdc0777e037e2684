package paths

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"fio-editor/document"
)

func everyKindOfObject() []document.Object {
	return []document.Object{
		&document.Brush{}, &document.Catalog{}, &document.Class{}, &document.Entity{}, &document.Group{}, &document.Layer{},
		&document.Palette{}, &document.Patch{}, &document.RuleSet{}, &document.Settings{}, &document.Sheet{}, &document.Stamp{},
	}
}

// filler puts a path that tells its own place wherever a type can hold one.
type filler struct {
	t      *testing.T
	prefix string
	placed []document.Path
	within map[reflect.Type]int
}

func (f *filler) fill(v reflect.Value, place string) {
	path := func() string {
		if !v.CanSet() {
			f.t.Fatalf("%s can hold a path, and is out of this test's reach", place)
		}
		f.placed = append(f.placed, document.Path(f.prefix+place))
		return f.prefix + place
	}
	switch v.Type() {
	case reflect.TypeFor[document.Path](), reflect.TypeFor[document.TileSource]():
		v.SetString(path())
		return
	case reflect.TypeFor[document.Extra]():
		v.Set(reflect.ValueOf(document.Extra{Key: "other:from" + document.FileSuffix, Value: path()}))
		return
	case reflect.TypeFor[document.Solid]():
		solid, err := document.NewBox(document.Box{Max: document.Vec3{1, 1, 1}}, "")
		if err != nil {
			f.t.Fatal(err)
		}
		v.Set(reflect.ValueOf(solid))
		for i := range solid.Faces() {
			f.fill(reflect.ValueOf(&solid.Faces()[i]).Elem(), fmt.Sprint(place, ".faces", i))
		}
		return
	}
	if f.within[v.Type()] == 3 { // a value holds values
		return
	}
	f.within[v.Type()]++
	defer func() { f.within[v.Type()]-- }()
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			f.fill(v.Field(i), place+"."+v.Type().Field(i).Name)
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		f.fill(v.Elem(), place)
	case reflect.Slice, reflect.Array:
		if v.Kind() == reflect.Slice {
			v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		}
		for i := range v.Len() {
			f.fill(v.Index(i), fmt.Sprint(place, i))
		}
	case reflect.Map, reflect.Interface:
		f.t.Fatalf("%s is of a kind that this test must learn to fill", place)
	}
}

func filled(t *testing.T, empty document.Object, prefix string) (document.Object, []document.Path) {
	f := filler{t: t, prefix: prefix, within: map[reflect.Type]int{}}
	o := empty.Clone()
	f.fill(reflect.ValueOf(o).Elem(), reflect.TypeOf(o).Elem().Name())
	return o, f.placed
}

func TestNoPathEscapesTheVisitor(t *testing.T) {
	for _, empty := range everyKindOfObject() {
		o, placed := filled(t, empty, "/old/")
		visits := map[document.Path]int{}
		for ref := range Of(o) {
			visits[ref.Path]++
		}
		for _, p := range placed {
			if visits[p] != 1 {
				t.Errorf("%s is visited %d times", p, visits[p])
			}
		}
		moved := Map(o, func(r Ref) document.Path { return "/new/" + r.Path[len("/old/"):] })
		if want, _ := filled(t, empty, "/new/"); !reflect.DeepEqual(moved, want) {
			t.Errorf("a %T keeps an old path, or has changed otherwise", o)
		}
		if before, _ := filled(t, empty, "/old/"); !reflect.DeepEqual(o, before) {
			t.Errorf("rewriting a %T has written into the original", o)
		}
		if Map(o, func(r Ref) document.Path { return r.Path }) != o {
			t.Errorf("a %T in which nothing changes is copied", o)
		}
	}
}

func TestEveryKindOfObjectIsTried(t *testing.T) {
	files, _ := filepath.Glob("../../../document/*.go")
	var declared, tried []string
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range regexp.MustCompile(`\*(\w+)\) Clone\(\) Object`).FindAllStringSubmatch(string(source), -1) {
			declared = append(declared, m[1])
		}
	}
	for _, o := range everyKindOfObject() {
		tried = append(tried, reflect.TypeOf(o).Elem().Name())
	}
	slices.Sort(declared)
	if !slices.Equal(declared, tried) {
		t.Errorf("the document has %v, and the visitor is tried on %v", declared, tried)
	}
}

func TestARefTellsItsKindAndItsField(t *testing.T) {
	want := map[string]Kind{
		"Brush.Solid.faces0.Material": Material, "Brush.Solid.faces0.Extra0": Origin, "Class.Sprite.Image": Image,
		"Group.Instance.Prefab": Prefab, "Layer.MapImage": MapImage, "Layer.MapCatalog": MapCatalog, "Layer.Land.Site.Normals": Terrain,
		"Palette.File": Palette, "Settings.Libraries1": Library, "Sheet.File": Tileset, "Sheet.Tileset.Tiles0.Image": Image,
	}
	for _, empty := range everyKindOfObject() {
		o, _ := filled(t, empty, "/")
		for ref := range Of(o) {
			if place := strings.TrimPrefix(string(ref.Path), "/"); want[place] == ref.Kind {
				delete(want, place)
			}
		}
	}
	if len(want) > 0 {
		t.Errorf("these have another kind: %v", slices.Sorted(maps.Keys(want)))
	}
	record := document.Fields{{Name: "inner", Value: document.Value{File: "/a.GLB"}}}
	e := &document.Entity{Node: document.Node{Fields: document.Fields{{Name: "loot", Value: document.Value{Record: record}}}}}
	if got := slices.Collect(Of(e)); !slices.Equal(got, []Ref{{"/a.GLB", Model, "loot"}}) {
		t.Errorf("got %v", got)
	}
}
