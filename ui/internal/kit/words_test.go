package kit

import (
	"slices"
	"testing"
)

func TestNamesOfFieldsReadAsWords(t *testing.T) {
	for name, want := range map[string]string{
		"attack_sprite": "Attack sprite", "bodyType": "Body type", "_sun_mangle": "Sun mangle", "maxHP": "Max HP",
		"HPBonus": "HP bonus", "NPCs": "NPCs", "fio:yaw": "fio:yaw", "Shown to Bob": "Shown to Bob", "_": "_", "größe": "Größe",
	} {
		if got := Words(name); got != want {
			t.Errorf("%q reads %q, want %q", name, got, want)
		}
	}
}

func TestLinesBrokenByHandBecomeParagraphs(t *testing.T) {
	got := Paragraphs("A door that slides\r\n\taside when touched.\n\nSounds:\n1 = stone\n2 = metal\n")
	want := []string{"A door that slides aside when touched.", "Sounds:", "1 = stone", "2 = metal"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
