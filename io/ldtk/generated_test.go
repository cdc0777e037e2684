package ldtk

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"fio-editor/internal/base/world"
	"fio-editor/internal/testkit/corpus"
	"fio-editor/io/ldtk/internal/generate"
)

// An edit writes only what it changes, so no other test would see a "__" member that is computed otherwise than by LDtk.
func TestLevelsAreGeneratedAsLDtkWroteThem(t *testing.T) {
	for _, file := range corpus.Glob(t, "ldtk", ".ldtk") {
		_, opened, _, err := openWorld(file)
		if err != nil {
			t.Fatal(err)
		}
		out, err := generate.Project(opened.(*store).asRead(func(world.Room) bool { return true }))
		if err != nil {
			t.Fatal(err)
		}
		data, _ := os.ReadFile(file)
		var want, got map[string]any
		if json.Unmarshal(data, &want) != nil || json.Unmarshal(out.Project, &got) != nil {
			t.Fatal(file, "is no JSON")
		}
		for _, member := range []string{"toc", "levels", "nextUid"} {
			compare(t, filepath.Base(file)+" "+member, got[member], want[member])
		}
	}
}

// unsettled has the members that LDtk spells in several ways when they are not set.
var unsettled = []string{"realEditorValues", "overrideTilesetUid"}

func compare(t *testing.T, place string, got, want any) {
	gotObject, _ := got.(map[string]any)
	wantObject, _ := want.(map[string]any)
	gotArray, _ := got.([]any)
	wantArray, _ := want.([]any)
	switch {
	case gotObject != nil && len(gotObject) == len(wantObject):
		for name, member := range wantObject {
			if !slices.Contains(unsettled, name) {
				compare(t, place+"."+name, gotObject[name], member)
			}
		}
	case gotArray != nil && len(gotArray) == len(wantArray):
		for i, item := range wantArray {
			compare(t, place+"."+strconv.Itoa(i), gotArray[i], item)
		}
	case !reflect.DeepEqual(got, want):
		t.Errorf("%s is %.80s, and LDtk has %.80s", place, fmt.Sprint(got), fmt.Sprint(want))
	}
}
