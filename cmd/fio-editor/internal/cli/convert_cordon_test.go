package cli

import (
	"strings"
	"testing"

	"fio-editor/internal/testkit/leveltest"
)

const openFloor = `{
"classname" "worldspawn"
"_fio_cordon" "0 -128 -16 256 128 128 off"
{
( -512 0 0 ) ( -512 1 0 ) ( -512 0 1 ) stone 0 0 0 1 1
( 512 0 0 ) ( 512 0 1 ) ( 512 1 0 ) stone 0 0 0 1 1
( 0 -512 0 ) ( 0 -512 1 ) ( 1 -512 0 ) stone 0 0 0 1 1
( 0 512 0 ) ( 1 512 0 ) ( 0 512 1 ) stone 0 0 0 1 1
( 0 0 -16 ) ( 1 0 -16 ) ( 0 1 -16 ) stone 0 0 0 1 1
( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) stone 0 0 0 1 1
}
}
{
"classname" "info_east"
"origin" "64 0 32"
}
{
"classname" "info_west"
"origin" "-64 0 32"
}
`

func TestConvertWritesOnlyACordon(t *testing.T) {
	t.Chdir(t.TempDir())
	leveltest.WriteFile(t, ".", "a.map", openFloor)
	for flag, want := range map[string][2]bool{
		"": {true, true}, "--cordon": {true, false}, "--cordon-box -256,-99,-8,0,99,99": {false, true},
	} {
		succeed(t, "convert a.map b.map "+flag)
		text := leveltest.ReadFile(t, "b.map")
		leveltest.Same(t, "east and west with "+flag, [2]bool{strings.Contains(text, "info_east"), strings.Contains(text, "info_west")}, want)
		checked := run("check b.map --leaks")
		leveltest.Same(t, "leaks with "+flag, strings.Contains(checked.stdout+checked.stderr, "leak:"), flag == "")
	}
	succeed(t, "convert a.map b.map --cordon")
	for line, want := range map[string]string{
		"convert a.map a.map --cordon":           "would be lost",
		"convert a.map a.png --cordon":           "applies only",
		"convert a.map c.map --cordon-box 1,2,3": "two corners",
		"convert b.map c.map --cordon":           "b.map: the level has no cordon",
	} {
		contains(t, run(line).stderr, want)
	}
	leveltest.Same(t, "the source", leveltest.ReadFile(t, "a.map"), openFloor)
}
