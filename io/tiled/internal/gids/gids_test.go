package gids_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/io/tiled/internal/gids"
)

func decode(text []byte, f gids.Format, count int) (ids []uint32, err error) {
	err = new(gids.Decoder).Decode(text, f, count, func(batch []uint32) error {
		ids = append(ids, batch...)
		return nil
	})
	return ids, err
}

func TestCSVReadsIDsOfEveryLength(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.SliceOfN(rapid.Uint32(), 1, 40).Draw(t, "ids")
		var text strings.Builder
		for _, id := range want {
			fmt.Fprint(&text, id, rapid.SampledFrom([]string{",", ",", ",\r\n", " , ", ".0,"}).Draw(t, "separator"))
		}
		got, err := decode([]byte(text.String()), gids.Format{Encoding: "csv"}, len(want))
		if err != nil || !slices.Equal(got, want) {
			t.Fatalf("%q gives %v, %v", &text, got, err)
		}
	})
}

func TestCSVRefusesWhatOnlyLooksLikeDigits(t *testing.T) {
	for _, word := range []string{"1:", "/2", "3?4", "5\xff", "\xfa"} {
		if ids, err := decode([]byte("1,"+word+",2,3,4,5,6"), gids.Format{Encoding: "csv"}, 7); !errors.Is(err, gids.ErrNotID) {
			t.Errorf("%q gives %v, %v", word, ids, err)
		}
	}
}

func TestLargeGridsAreEncodedAsSmallOnesAre(t *testing.T) {
	const side = 601
	format := gids.Format{Encoding: "base64", Compression: "zlib"}
	grid := func(first int, was []byte) *gids.Grid {
		return &gids.Grid{Size: image.Pt(side, side), Format: format, Level: -1, Was: was, Row: func(y int, ids []uint32) {
			for x := range ids {
				ids[x] = uint32(first + x*y%251)
			}
		}}
	}
	encode := func(g *gids.Grid) []byte {
		var text bytes.Buffer
		if err := new(gids.Encoder).Base64(&text, g); err != nil {
			t.Fatal(err)
		}
		return text.Bytes()
	}
	tighter := grid(1, nil)
	tighter.Level = 5
	old := encode(tighter)
	fresh, kept, edited := grid(1, nil), grid(1, old), grid(2, old)
	if err := gids.Prepare([]*gids.Grid{fresh, kept, edited}); err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(encode(fresh), encode(grid(1, nil))) || !bytes.Equal(encode(edited), encode(grid(2, nil))) {
		t.Error("a prepared grid has other text than one that was not")
	}
	if !bytes.Equal(encode(kept), old) {
		t.Error("unchanged cells have lost their text")
	}

	ids, err := decode(old, format, side*side)
	if err != nil || ids[len(ids)-1] != 1+(side-1)*(side-1)%251 {
		t.Errorf("the cells do not come back: %v", err)
	}
	if _, err := decode(old[:len(old)/8*4], format, side*side); err == nil || !strings.Contains(err.Error(), "cannot be unpacked") {
		t.Errorf("half of the data gives %v", err)
	}
	if _, err := decode(old, format, side*(side-100)); err == nil || !strings.Contains(err.Error(), "more than") {
		t.Errorf("too much data gives %v", err)
	}
}
