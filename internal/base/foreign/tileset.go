package foreign

import (
	"encoding/xml"
	"slices"

	"fio-editor/document"
)

const (
	tiledElement  = "tiled:element"
	tiledSource   = "tiled:source" + document.FileSuffix
	tiledFirstGID = "tiled:firstgid"
)

// AdoptTransformations gives a tileset the Transformations that it has among its extras,
// as an element of Tiled's. An element that allows nothing, or says more, stays there too.
func AdoptTransformations(ts *document.Tileset) {
	for i, x := range ts.Extra {
		var element struct {
			XMLName xml.Name   `xml:"transformations"`
			FlipX   bool       `xml:"hflip,attr"`
			FlipY   bool       `xml:"vflip,attr"`
			Rotate  bool       `xml:"rotate,attr"`
			Prefer  bool       `xml:"preferuntransformed,attr"`
			Others  []xml.Attr `xml:",any,attr"`
			Content string     `xml:",innerxml"`
		}
		if x.Key != tiledElement || xml.Unmarshal([]byte(x.Value), &element) != nil {
			continue
		}
		stated := document.Transformations{
			FlipX: element.FlipX, FlipY: element.FlipY, Rotate: element.Rotate, PreferUntransformed: element.Prefer,
		}
		if stated == (document.Transformations{}) || ts.Transformations != (document.Transformations{}) {
			return
		}
		ts.Transformations = stated
		if len(element.Others) == 0 && element.Content == "" {
			ts.Extra = slices.Concat(ts.Extra[:i], ts.Extra[i+1:])
		}
		if len(ts.Extra) == 0 {
			ts.Extra = nil
		}
		return
	}
}

// TilesetFile returns the file that a sheet shares or was copied from, or "" if there is none.
func TilesetFile(s *document.Sheet) document.Path {
	if s.File != "" {
		return s.File
	}
	source, _ := s.Extra.Get(tiledSource)
	return document.Path(source)
}

// FromTilesetFile returns the extras of a sheet that a Tiled map names by its file.
func FromTilesetFile(file document.Path) document.Extras {
	return document.Extras{{Key: tiledSource, Value: string(file)}}
}

// WithoutFirstGID returns the extras for a copy of a sheet in another map, which numbers its tiles anew.
func WithoutFirstGID(extra document.Extras) document.Extras {
	return slices.DeleteFunc(slices.Clone(extra), func(x document.Extra) bool { return x.Key == tiledFirstGID })
}
