package quake_test

import (
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/testkit/leveltest"
)

func TestSpotsFlickerAndTheSunBecomeQuakesKeys(t *testing.T) {
	l := newOwnLevel()
	spot := l.add("light", "", "cone=60", "softness=0.5", "flicker=candle")
	spot.Yaw, spot.Pitch = 90, -45
	l.add("light", "", "cone=20", "aim=gate", "pattern=mamamamamama")
	l.add("door", "gate")
	bright := document.Copy(l.Settings())
	bright.Lighting = document.Lighting{SunColor: document.Color{R: 255, G: 51, A: 255}, SunYaw: 210, SunPitch: 60, SunStrength: 4}
	put(l.Level, bright)

	text := direct(t, l.Level)
	wantText(t, text, `"mangle" "90 -45 0"`, `"angle" "60"`, `"_softangle" "30"`, `"style" "3"`, `"style" "4"`, `"_sunlight" "510"`,
		`"origin" "32 8 48"`)
	leveltest.Same(t, "entities", summary(t, l.Level), []string{"light", "light target=t1", "func_door", "info_null t1"})
	back, _ := read(t, text)
	leveltest.Same(t, "the spot", classes.Read(back, all[*document.Entity](back)[0]).Spot(), classes.Read(l.Level, spot).Spot())
	got, want := classes.Lighting(back.Settings(), nil), bright.Lighting.WithDefaults()
	got.Ambient = want.Ambient
	leveltest.Same(t, "the sun", got, want)
}

func TestALightOfAMapGetsTheKeysOfWhatWasEdited(t *testing.T) {
	text := mapWith("\"classname\" \"light\"\n\"origin\" \"0 0 0\"\n\"light\" \"200\"\n\"cone\" \"x\"\n\"pattern\" \"az\"\n")
	level, _ := read(t, text)
	wantUntouched(t, level, text)
	lamp := document.Copy(all[*document.Entity](level)[0])
	lamp.Pitch = -90
	lamp.Fields = lamp.Fields.Without("pattern").With("cone", document.Value{Kind: document.FloatValue, Float: 80}).
		With("flicker", document.Value{Text: "slow strobe"})
	put(level, lamp)
	text = direct(t, level)
	wantText(t, text, `"light" "200"`, `"mangle" "0 -90 0"`, `"angle" "80"`, `"style" "9"`)
	leveltest.Same(t, "the editor's own keys", strings.Contains(text, "cone") || strings.Contains(text, "flicker"), false)
}
