package textfile_test

import (
	"net/netip"
	"testing"

	"fio-editor/internal/base/textfile"
)

func TestAValueOfTheWrongTypeIsNamedAsTheFileSpellsIt(t *testing.T) {
	type Inner struct{ PxWid int8 }
	var into struct {
		Inner
		List    []*Inner
		Count   uint16
		Share   float32
		Names   map[string]bool
		Address *netip.Addr
	}
	for text, want := range map[string]string{
		`{"pxWid": true}`:                  `a:1: "pxWid": expected a whole number, found true or false`,
		"{\"list\": [\n{\"pxWid\": 200}]}": `a:2: "pxWid": expected a whole number from -128 to 127, found 200`,
		`{"list": {}}`:                     `a:1: "list": expected a list, found an object`,
		`{"list": ["x"]}`:                  `a:1: "list": expected an object, found text`,
		`{"count": -1}`:                    `a:1: "count": expected a whole number from 0 to 65535, found -1`,
		`{"share": 1e99}`:                  `a:1: "share": expected a number of fewer digits, found 1e99`,
		`{"names": {"a": 1}}`:              `a:1: "names": expected true or false, found a number`,
		`{"address": []}`:                  `a:1: "address": expected text, found a list`,
	} {
		if err := textfile.DecodeJSON([]byte(text), "a", &into); err == nil || err.Error() != want {
			t.Errorf("%s gave %v, want %s", text, err, want)
		}
	}
}

func TestOnlyWholeNumbersAreSpelledAnew(t *testing.T) {
	for text, want := range map[string]string{
		"\ufeff[16.0, -1.6E+1,\r\n160e-1]": "[16, -16,\r\n16]",
		"\xff\xfe1\x00.\x000\x00":          "1",
		`["1.0", "\"2.0", "\\", 3.0]`:      `["1.0", "\"2.0", "\\", 3]`,
		`[1.5, 1e300, 9007199254740993]`:   `[1.5, 1e300, 9007199254740993]`,
		`[1., 01.0, "\`:                    `[1., 01.0, "\`,
	} {
		if got := string(textfile.JSON([]byte(text))); got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}
