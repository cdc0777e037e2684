package kit_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
)

func newKit(t *testing.T, content func(*kit.Kit) fyne.CanvasObject) *kit.Kit {
	test.NewTempApp(t).Settings().SetTheme(themes.Dark())
	w := test.NewTempWindow(t, nil)
	k := kit.New(w.Canvas())
	w.SetContent(k.Root(content(k), func(fyne.Shortcut) {}))
	w.Resize(fyne.NewSize(800, 600))
	return k
}

func nothing(*kit.Kit) fyne.CanvasObject { return kit.Spacer() }

// enter types text into whatever has the keyboard, and then a key.
func enter(k *kit.Kit, text string, key fyne.KeyName) {
	focused := k.Canvas.Focused()
	if focused == nil {
		k.TypedKey(&fyne.KeyEvent{Name: key})
		return
	}
	for _, r := range text {
		focused.TypedRune(r)
	}
	focused.TypedKey(&fyne.KeyEvent{Name: key})
}

func TestANumberFieldKeepsOnlyNumbersInItsRange(t *testing.T) {
	value := 5.0
	var field *kit.Field
	k := newKit(t, func(k *kit.Kit) fyne.CanvasObject {
		field = k.Number(kit.Bind(&value), kit.Range{Min: -100, Max: 100})
		return field
	})
	for _, c := range []struct {
		typed string
		key   fyne.KeyName
		want  float64
	}{
		{"1,5", fyne.KeyReturn, 1.5}, {"16*3", fyne.KeyReturn, 48}, {"7", fyne.KeyEscape, 48}, {"lots", fyne.KeyReturn, 48},
		{"1/0", fyne.KeyReturn, 48}, {"-1e9", fyne.KeyReturn, -100}, {"", fyne.KeyUp, -99},
	} {
		field.Edit()
		enter(k, c.typed, c.key)
		if value != c.want {
			t.Errorf("%q and %s gave %v, want %v", c.typed, c.key, value, c.want)
		}
	}
}

func TestAListPaintsOnlyTheRowsInSight(t *testing.T) {
	asked := map[int]bool{}
	var list *kit.List
	newKit(t, func(k *kit.Kit) fyne.CanvasObject {
		list = k.List(func() int { return 100_000 }, func(i int) kit.Line {
			asked[i] = true
			return kit.Line{Text: "row"}
		})
		return list.Object()
	})
	list.Reveal(99_999)
	if !asked[99_999] || len(asked) > 80 {
		t.Fatalf("it asked for %d rows; for the last: %v", len(asked), asked[99_999])
	}
}

func TestAWrappedBulletHangs(t *testing.T) {
	newKit(t, nothing)
	var style kit.Style
	got := style.Wrap("• one two three\nfour", style.Width("• one two")+2)
	if want := []string{"• one two", "  three", "four"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestPickRunsTheBestMatch(t *testing.T) {
	k, ran := newKit(t, nothing), ""
	var items []kit.Item
	for _, title := range []string{"File: Save As…", "Tiles: Use Saved Stamp", "File: Save"} {
		items = append(items, kit.Item{Title: title, Run: func() { ran = title }})
	}
	k.Pick("", items)
	enter(k, "SAVE", fyne.KeyReturn)
	if ran != "File: Save" || k.HasPopUp() {
		t.Fatalf("ran %q", ran)
	}
}

func TestAnItemWithTheVeryNameRanksFirstThoughDisabled(t *testing.T) {
	items := []kit.Item{
		{Title: "Edit: Tiled Template: Place Template…", Run: func() {}},
		{Title: "Edit: Tiled Template: Edit Template", Run: func() {}, Disabled: true},
	}
	for query, want := range map[string]int{"Edit Template": 1, "template": 0} {
		if got := kit.Ranked(items, query)[0].Title; got != items[want].Title {
			t.Errorf("%q finds %q first", query, got)
		}
	}
}

func TestChoosingAFileToSaveAsksBeforeReplacingAndTouchesNothing(t *testing.T) {
	k := newKit(t, nothing)
	folder := t.TempDir()
	chosen := ""
	existing := filepath.Join(folder, "a.fio")
	if err := os.WriteFile(existing, []byte("kept"), 0o666); err != nil {
		t.Fatal(err)
	}
	k.ChooseFile(kit.FileSpec{
		Mode: kit.SaveFile, Verb: "Save", Extensions: []string{".fio"}, Start: filepath.Join(folder, "b.fio"),
		Chosen: func(file string) error {
			chosen = file
			return nil
		},
	})
	enter(k, "a", fyne.KeyReturn)
	if chosen != "" {
		t.Fatal("it did not ask")
	}
	enter(k, "", fyne.KeyReturn)
	if content, _ := os.ReadFile(existing); chosen != existing || string(content) != "kept" || k.HasPopUp() {
		t.Fatalf("chose %q, which holds %q", chosen, content)
	}
}
