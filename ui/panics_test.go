package ui

import (
	"bytes"
	"fmt"
	"image"
	"io"
	"log"
	"os"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"fio-editor/internal/testkit/leveltest"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/messages"
)

// TestMain fails the run if the window has survived a panic that no test asked for.
func TestMain(m *testing.M) {
	var logged bytes.Buffer
	log.SetOutput(io.MultiWriter(os.Stderr, &logged))
	code := m.Run()
	log.SetOutput(os.Stderr)
	if strings.Contains(logged.String(), "internal error") {
		fmt.Println("FAIL: a panic was caught; its stack is above")
		code = 1
	}
	os.Exit(code)
}

// expectPanics lets a test cause panics, and returns what they log.
func expectPanics(t *testing.T) *bytes.Buffer {
	before, logged := log.Writer(), &bytes.Buffer{}
	log.SetOutput(logged)
	t.Cleanup(func() { log.SetOutput(before) })
	return logged
}

func (s *testShell) failures() int {
	return len(slices.DeleteFunc(slices.Clone(s.Work.Log.Lines()), func(m messages.Message) bool { return m.Severity != messages.Failure }))
}

func TestAPanicInADialogsAnswerIsRolledBackAndTheDialogStays(t *testing.T) {
	expectPanics(t)
	h := openTemplate(t, 0)
	layer := h.Doc().Layer().ID
	h.Kit.Ask("Doomed", "Go on?", kit.Answer{Title: "Go", Run: func() error {
		tx := h.Doc().History.Begin("Doomed")
		tx.Delete(layer)
		tx.Update()
		panic("a bug")
	}})
	h.click("Go")
	h.find("An internal error: a bug")
	if h.Doc().Level().Layer(layer) == nil || h.Doc().History.Busy() {
		t.Error("the edit was not rolled back")
	}
}

func TestAPanicInATypedValueEndsTheTyping(t *testing.T) {
	expectPanics(t)
	h := openTemplate(t, 0)
	form := h.Kit.Form()
	form.Text("Doomed", kit.Accessors(func() string { return "before" }, func(string) { panic("a bug") }))
	h.Kit.Dialog(kit.DialogSpec{Body: form.Object, Size: fyne.NewSize(400, 200)})
	h.fill("Doomed", "after")
	h.find("before")
	leveltest.Same(t, "reports", h.failures(), 1)
}

func TestAPictureThatAlwaysPanicsIsReportedOnce(t *testing.T) {
	logged := expectPanics(t)
	h := openTemplate(t, 0)
	raster := h.Kit.Raster(func(int, int) image.Image { panic("a bug") })
	for frame := range 50 {
		if raster.Generator(10, 10) == nil {
			t.Fatal("there is no picture")
		}
		h.Work.Log.Notef("frame %d", frame)
		h.settle()
	}
	leveltest.Same(t, "reports", h.failures(), 1)
	if n := strings.Count(logged.String(), "internal error"); n > 1 {
		t.Errorf("it was logged %d times", n)
	}
}

func TestAWidgetThatPanicsSaysSoInItsPlace(t *testing.T) {
	expectPanics(t)
	h := openTemplate(t, 0)
	h.Kit.Dialog(kit.DialogSpec{Size: fyne.NewSize(400, 200), Answers: []kit.Answer{{Title: "Close"}}, Body: kit.Column(0,
		kit.Painted(kit.Fixed(0, 30), func(*kit.Pen, kit.Rect) { panic("a bug") }),
		kit.Painted(func() fyne.Size { panic("no size") }, func(*kit.Pen, kit.Rect) {}),
		kit.Free(func(kit.Rect) { panic("no layout") }),
	)})
	h.find("An internal error: a bug")
	h.click("Close")
	leveltest.Same(t, "the dialog is open", h.Kit.HasPopUp(), false)
}
