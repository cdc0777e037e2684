package fio

import (
	"fmt"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/io/internal/codec"
)

const (
	alphabet      = 26
	orientLetters = "xydt" // the bits of a document.Orient, lowest first
)

func appendSheetKey(out []byte, key document.SheetKey) []byte {
	return append(out, 'a'+byte((key-1)/alphabet), 'a'+byte((key-1)%alphabet))
}

func formatSheetKey(key document.SheetKey) string { return string(appendSheetKey(nil, key)) }

func sheetKey(c *codec.Coder, v *document.SheetKey) {
	codec.Spelled(c, v, formatSheetKey, func(text string) (document.SheetKey, error) {
		s := scanner{text: []byte(text)}
		if key := s.sheetKey(); s.done() {
			return key, nil
		}
		return 0, fmt.Errorf("%.40q is not two small letters", text)
	})
}

// appendCell spells a cell. Every bit pattern has a spelling, so nothing is lost.
func appendCell(out []byte, c document.Cell) []byte {
	switch key := c.Sheet(); {
	case c.Empty():
		return append(out, '.')
	case c.IsValue():
		out = appendNumber(out, int(c.Value()))
	case key < 1 || key > document.MaxSheetKey:
		return strconv.AppendUint(append(out, '#'), uint64(c), 16)
	default:
		out = appendTilePlace(appendSheetKey(out, key), c.Tile())
	}
	out = appendOrient(out, c.Orient())
	if p := c.Palette(); p != 0 {
		out = appendNumber(append(out, '@'), int(p))
	}
	if h := c.Height(); h != 0 {
		out = appendNumber(append(out, '^'), h)
	}
	return out
}

func appendTilePlace(out []byte, tile document.TileID) []byte {
	at := tile.Place()
	out = appendNumber(out, at.X)
	if at.Y != 0 {
		out = appendNumber(append(out, '.'), at.Y)
	}
	return out
}

func appendOrient(out []byte, o document.Orient) []byte {
	if o == 0 {
		return out
	}
	out = append(out, '/')
	for bit := range len(orientLetters) {
		if o>>bit&1 == 1 {
			out = append(out, orientLetters[bit])
		}
	}
	return out
}

func appendNumber(out []byte, n int) []byte {
	if uint(n) < 10 {
		return append(out, '0'+byte(n))
	}
	return strconv.AppendInt(out, int64(n), 10)
}

func cell(c *codec.Coder, v *document.Cell) {
	codec.Spelled(c, v, func(v document.Cell) string { return string(appendCell(nil, v)) },
		func(text string) (document.Cell, error) {
			s := scanner{text: []byte(text)}
			if v := s.cell(); s.done() {
				return v, nil
			}
			return 0, notACell([]byte(text))
		})
}

func notACell(token []byte) error {
	return fmt.Errorf(`%.40q is not a cell like "ab3.2/x@1^4", "7" or "."`, token)
}

// scanner reads tokens. Once it is bad, what it returns means nothing.
type scanner struct {
	text []byte
	at   int
	bad  bool
}

func (s *scanner) done() bool { return !s.bad && s.at == len(s.text) }

// peek returns the next byte, or 0 at the end.
func (s *scanner) peek() byte {
	if s.at < len(s.text) {
		return s.text[s.at]
	}
	return 0
}

// take steps over b if it comes next.
func (s *scanner) take(b byte) bool {
	if s.peek() != b {
		return false
	}
	s.at++
	return true
}

// spaces steps over blanks and reports whether there were any.
func (s *scanner) spaces() bool {
	start := s.at
	for s.peek() == ' ' {
		s.at++
	}
	return s.at > start
}

func (s *scanner) number(lo, hi int) int {
	negative := lo < 0 && s.take('-')
	start, n := s.at, 0
	for ; s.peek()-'0' < 10 && n < 1<<27; s.at++ {
		n = n*10 + int(s.peek()-'0')
	}
	if negative {
		n = -n
	}
	s.bad = s.bad || s.at == start || n < lo || n > hi
	return n
}

func (s *scanner) sheetKey() document.SheetKey {
	var key document.SheetKey
	for range 2 {
		letter := s.peek() - 'a'
		if letter >= alphabet {
			s.bad = true
			return 0
		}
		key = key*alphabet + document.SheetKey(letter)
		s.at++
	}
	return key + 1
}

func (s *scanner) cell() (c document.Cell) {
	switch {
	case s.take('.'):
		return 0
	case s.take('#'):
		return s.bits()
	case s.peek()-'0' < 10:
		c = document.ValueCell(uint32(s.number(0, document.MaxTileID)))
	default:
		key := s.sheetKey()
		c = document.TileCell(key, s.tilePlace())
	}
	c = c.WithOrient(s.orient())
	if s.take('@') {
		c = c.WithPalette(document.PaletteKey(s.number(0, 255)))
	}
	if s.take('^') {
		c = c.WithHeight(s.number(document.MinHeight, document.MaxHeight))
	}
	return c
}

func (s *scanner) tilePlace() document.TileID {
	tile := document.TileID(s.number(0, document.MaxTileID))
	if s.take('.') {
		s.bad = s.bad || tile > document.MaxTileIndex
		tile = document.TileAt(int(tile), s.number(0, document.MaxTileIndex))
	}
	return tile
}

func (s *scanner) orient() (o document.Orient) {
	if !s.take('/') {
		return 0
	}
	for bit := strings.IndexByte(orientLetters, s.peek()); bit >= 0; bit = strings.IndexByte(orientLetters, s.peek()) {
		o |= 1 << bit
		s.at++
	}
	return o
}

// bits reads a cell as a hexadecimal number.
func (s *scanner) bits() document.Cell {
	start := s.at
	for s.peek()-'0' < 10 || s.peek()-'a' < 6 {
		s.at++
	}
	n, err := strconv.ParseUint(string(s.text[start:s.at]), 16, 64)
	s.bad = s.bad || err != nil
	return document.Cell(n)
}
