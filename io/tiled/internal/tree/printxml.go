package tree

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"fio-editor/io/tiled/internal/gids"
)

const layerAttributes = "color draworder id name class x y width height visible locked opacity tintcolor " +
	"offsetx offsety parallaxx parallaxy mode repeatx repeaty"

// attributeOrder and childOrder are the orders in which Tiled writes. What they
// do not list comes last, as it was added.
var (
	attributeOrder = ranked(map[string]string{
		"map": "version tiledversion class orientation renderorder compressionlevel width height tilewidth tileheight infinite " +
			"hexsidelength staggeraxis staggerindex skewx skewy parallaxoriginx parallaxoriginy backgroundcolor nextlayerid nextobjectid",
		"tileset": "version tiledversion firstgid source name class tilewidth tileheight spacing margin tilecount columns " +
			"backgroundcolor objectalignment tilerendersize fillmode",
		"layer": layerAttributes, "objectgroup": layerAttributes, "imagelayer": layerAttributes, "group": layerAttributes,
		"object": "id template name type class gid x y width height rotation opacity visible",
		"tile":   "id x y width height type class probability",
		"image":  "format source trans width height", "old tile image": "width height format source",
		"text":    "fontfamily pixelsize wrap color bold italic underline strikeout kerning halign valign",
		"wangset": "name class type tile", "wangcolor": "name class color tile probability",
		"property": "name type propertytype value", "item": "type propertytype value",
		"transformations": "hflip vflip rotate preferuntransformed", "grid": "orientation width height",
		"export": "target format", "chunksize": "width height",
	})
	childOrder = ranked(map[string]string{
		"map":     "editorsettings properties tileset",
		"tileset": "editorsettings tileoffset grid transformations properties image tile wangsets",
		"layer":   "properties data", "objectgroup": "properties", "imagelayer": "image properties", "group": "properties",
		"object": "properties", "tile": "properties image objectgroup animation", "wangset": "wangcolor wangtile properties",
		"editorsettings": "chunksize export", "template": "tileset object",
	})
)

func ranked(lists map[string]string) map[string][]string {
	out := make(map[string][]string, len(lists))
	for name, list := range lists {
		out[name] = strings.Fields(list)
	}
	return out
}

func inOrder[T any](list []T, order []string, name func(T) string) []T {
	rank := func(v T) uint { return uint(slices.Index(order, name(v))) } // -1 becomes the highest
	slices.SortStableFunc(list, func(a, b T) int { return cmp.Compare(rank(a), rank(b)) })
	return list
}

// xml prints a node after lineStart, which is empty among text, where space would count.
func (p *printer) xml(n *Node, parent, lineStart string) {
	if n.Name == commentName {
		p.put(lineStart, "<!--", n.Text, "-->")
		return
	}
	order := attributeOrder[n.Name]
	if n.Name == "image" && parent == "tile" && Before(p.Release, "1.11") {
		order = attributeOrder["old tile image"]
	}
	p.put(lineStart, "<", n.Name)
	for _, a := range inOrder(n.attrs, order, func(a pair) string { return a.name }) {
		if a, ok := n.forXML(a); ok {
			p.put(" ", a.name, `="`, attributeEscapes.Replace(legal(a.value)), `"`)
		}
	}
	if n.Cells == nil && n.Text == "" && len(n.kids) == 0 {
		p.put("/>")
		return
	}
	p.put(">")
	if n.Cells != nil {
		p.xmlCells(n.Cells, lineStart)
	}
	p.put(strings.ReplaceAll(textEscapes.Replace(legal(n.Text)), "\n", p.newline))
	inner := lineStart + " "
	if n.Text != "" || lineStart == "" {
		inner = ""
	}
	for _, kid := range inOrder(n.kids, childOrder[n.Name], func(kid *Node) string { return kid.Name }) {
		p.xml(kid, n.Name, inner)
	}
	if len(n.kids) > 0 && inner != "" {
		p.put(lineStart)
	}
	p.put("</", n.Name, ">")
}

func (p *printer) xmlCells(g *gids.Grid, lineStart string) {
	switch {
	case p.err != nil:
	case g.Format.Encoding == "csv":
		p.put(p.newline)
		p.note(p.cells.CSV(p.out, g, ",", ","+p.newline))
		p.put(p.newline)
	case g.Format.Encoding == "base64":
		p.put(p.newline, "   ")
		p.note(p.cells.Base64(p.out, g))
		p.put(p.newline, "  ")
	default:
		p.note(p.cells.Elements(p.out, g, lineStart+" "))
		p.put(lineStart)
	}
}

var (
	textEscapes      = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "\r", "&#13;")
	attributeEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "\r", "&#13;", "\n",
		"&#10;", "\t", "&#9;")
	xmlName = regexp.MustCompile(`^[\pL_][\pL\d_.-]*(:[\pL_][\pL\d_.-]*)?$`)
)

// legal replaces the characters that XML has no way to write.
func legal(s string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' && r != '\n' && r != '\r' && r != '\t' || r == 0xfffe || r == 0xffff {
			return utf8.RuneError
		}
		return r
	}, s)
}

// forXML turns a kept JSON member into an attribute, if it can be one.
func (n *Node) forXML(a pair) (pair, bool) {
	if name, kept := strings.CutPrefix(a.name, jsonPrefix); kept {
		v := value{raw: []byte(a.value)}
		if v.isObject() || v.isArray() || len(v.raw) < 2 || n.index(name) >= 0 {
			return pair{name: name}, false
		}
		a = pair{name, v.String()}
	}
	plain := a.name != "" && !strings.ContainsFunc(a.name, func(r rune) bool { return r < 'a' || r > 'z' })
	return a, plain || xmlName.MatchString(a.name)
}

func (n *Node) unfitForXML(list *[]string) {
	garbled := legal(n.Text) != n.Text
	for _, a := range n.attrs {
		a, ok := n.forXML(a)
		if !ok {
			*list = append(*list, fmt.Sprintf("the member %.40q of a %s has no form in XML, and is left out", a.name, n.Name))
		}
		garbled = garbled || legal(a.value) != a.value
	}
	if garbled {
		*list = append(*list, "control characters in text are replaced, since XML cannot hold them")
	}
	for _, kid := range n.kids {
		kid.unfitForXML(list)
	}
}
