package ui

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/play/replay"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/levelfile"
)

// sideView is a map whose ground is an object for a physics engine.
const sideView = `<map version="1.8" orientation="orthogonal" width="20" height="12" tilewidth="16" tileheight="16">
 <layer id="1" name="far" width="20" height="12" parallaxx="0.5"/>
 <objectgroup id="2" name="things">
  <object id="1" name="hero" x="40" y="100"><point/></object>
  <object id="2" x="0" y="160" width="320" height="32"><properties><property name="bodyType" value="static"/></properties></object>
 </objectgroup>
</map>`

func TestAnImportedLevelIsAskedOnceHowItIsPlayed(t *testing.T) {
	h, file := &harness{newTestShell(t), t}, filepath.Join(t.TempDir(), "side.tmx")
	if err := os.WriteFile(file, []byte(sideView), 0o666); err != nil {
		t.Fatal(err)
	}
	h.drop([]string{file})
	h.settle()
	h.run("play.toggle")
	h.find("How is side.tmx played?")
	h.click("Play")
	leveltest.Same(t, "the suggestion", h.Player.Run().Game.Tuning().Controller, document.Platformer)
	h.run("play.toggle")
	leveltest.Same(t, "whether the map has changed", h.Work.Modified(h.Doc()), false)

	h.run("play.record")
	var text bytes.Buffer
	recording := h.Player.Run().EndRecording()
	h.Player.Stop()
	h.Kit.CloseAll()
	if err := recording.Encode(&text); err != nil || !strings.Contains(text.String(), `"version":2,"controller":"platformer"`) {
		t.Fatalf("the recording is %s (%v)", &text, err)
	}
	read, err := replay.Decode(text.Bytes(), "run")
	if err != nil {
		t.Fatal(err)
	}
	g, err := play.New(h.Doc().Level().Snapshot(), read.Options)
	if err != nil {
		t.Fatal(err)
	}
	for range 2 * document.TicksPerSecond {
		g.Step()
	}
	if p := g.Player(0); p.Deaths > 0 || p.Pos[1] > -159 || p.Pos[1] < -161 {
		t.Errorf("the player is at %v, and not on the ground", p.Pos)
	}

	h.run("play.controller")
	h.click("Top-down", "Also store this in the file, for the whole team", "OK")
	leveltest.Same(t, "what overrules the map", h.ChosenController(h.Doc()), 0)
	if err := levelfile.Save(h.Doc().Level(), file); err != nil {
		t.Fatal(err)
	}
	opened, err := levelfile.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	leveltest.Same(t, "the stored controller", opened.Level.Settings().Play.Controller, document.TopDown)
}

func TestTheViewFollowsALevelOntoTheOtherPlane(t *testing.T) {
	h := openTemplate(t, 0)
	seen := func() document.Vec2 { return h.Doc().Level().Settings().Plane.ToPicture(h.Views.Camera().Target) }
	h.Views.Frame(document.Box{Min: document.Vec3{32, -96, 0}, Max: document.Vec3{64, -64, 0}})
	before := seen()
	h.click("Level", "Plane", "Wall, Seen from the Side")
	for _, plane := range []document.Plane{document.Wall, document.Floor} {
		if h.Doc().Level().Settings().Plane != plane || !h.Views.Plain() || seen() != before {
			t.Errorf("on plane %d, a %v view looks at %v, and not at %v", plane, h.Views.Camera().Kind, seen(), before)
		}
		h.run("edit.undo")
	}
}
