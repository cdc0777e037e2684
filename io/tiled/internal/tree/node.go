package tree

import (
	"encoding/xml"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/io/tiled/internal/gids"
)

// Node is an element to be written. Like an [Element] it has the names and shape
// of TMX, whether it ends up as XML or JSON. Attributes and children may be added
// in any order: they are written in Tiled's.
type Node struct {
	Name  string
	Text  string
	Cells *gids.Grid // in place of Text, for a data or chunk element
	attrs []pair
	kids  []*Node
}

type pair struct{ name, value string }

// Add appends a new child.
func (n *Node) Add(name string) *Node {
	kid := &Node{Name: name}
	n.kids = append(n.kids, kid)
	return kid
}

// Child returns the first child of a name, or nil.
func (n *Node) Child(name string) *Node {
	if n != nil {
		if i := slices.IndexFunc(n.kids, func(kid *Node) bool { return kid.Name == name }); i >= 0 {
			return n.kids[i]
		}
	}
	return nil
}

// Only returns the one child of a name, adding it at need.
func (n *Node) Only(name string) *Node {
	if kid := n.Child(name); kid != nil {
		return kid
	}
	return n.Add(name)
}

func (n *Node) index(name string) int {
	if n == nil {
		return -1
	}
	return slices.IndexFunc(n.attrs, func(a pair) bool { return a.name == name })
}

// Get returns an attribute, or "" if there is none.
func (n *Node) Get(name string) string {
	if i := n.index(name); i >= 0 {
		return n.attrs[i].value
	}
	return ""
}

// Set gives an attribute its value.
func (n *Node) Set(name, value string) *Node {
	if i := n.index(name); i >= 0 {
		n.attrs[i].value = value
	} else {
		n.attrs = append(n.attrs, pair{name, value})
	}
	return n
}

// Unset removes an attribute.
func (n *Node) Unset(name string) {
	n.attrs = slices.DeleteFunc(n.attrs, func(a pair) bool { return a.name == name })
}

// SetInt is [Node.Set] for a whole number.
func (n *Node) SetInt(name string, v int) *Node { return n.Set(name, strconv.Itoa(v)) }

// Unless sets an attribute unless its value is the one that goes without saying.
func (n *Node) Unless(name, value, usual string) *Node {
	if value != usual {
		n.Set(name, value)
	}
	return n
}

// Number spells a number in the fewest digits that give it back.
func Number(v float64) string {
	if v == 0 {
		return "0" // never a negative zero
	}
	if size := max(v, -v); size < 1e-4 || size >= 1e15 {
		return strconv.FormatFloat(v, 'g', -1, 64)
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

// Flag spells a truth value.
func Flag(on bool) string {
	if on {
		return "1"
	}
	return "0"
}

// The children whose leftovers [Element.Rest] keeps under their name. Those of the
// first kind may be empty; leftovers of the others go when the child does.
var (
	containers = []string{"properties", "objectgroup", "tileoffset", "wangsets", "animation"}
	parts      = []string{"data", "image", "text", "point", "ellipse", "capsule", "polygon", "polyline", "terraintypes"}
)

// Keep puts back what [Element.Rest] took, except the keys in skip and the
// attributes that n has by now. It must follow the writing of n's properties.
func (n *Node) Keep(rest document.Extras, prefix string, skip ...string) {
	stated := notes{}
	for _, x := range rest {
		key, ours := strings.CutPrefix(x.Key, prefix)
		switch place, isNote := strings.CutPrefix(key, NotePrefix); {
		case !ours || slices.Contains(skip, key):
		case isNote:
			stated[place] = x.Value
		default:
			n.keep(key, x.Value)
		}
	}
	if len(stated) > 0 {
		stated.restore(n)
	}
}

func (n *Node) keep(key, value string) {
	child, within, nested := strings.Cut(key, ".")
	switch {
	case nested && slices.Contains(containers, child):
		n.Only(child).keep(within, value)
	case nested && slices.Contains(parts, child):
		if kid := n.Child(child); kid != nil {
			kid.keep(within, value)
		}
	case key == "element":
		if kid := parseNode(value); kid != nil {
			n.kids = append(n.kids, kid)
		}
	case key == "text" && n.Name != "text" && n.Cells == nil:
		n.Text = value
	case n.index(key) < 0:
		n.Set(key, value)
	}
}

// parseNode reads an element as [Element.Rest] wrote it; nil if it is none.
func parseNode(markup string) *Node {
	decoder, top := xml.NewDecoder(strings.NewReader(markup)), &Node{}
	for open := []*Node{top}; len(open) <= MaxDepth; {
		token, err := decoder.RawToken()
		if err != nil {
			break
		}
		switch n := open[len(open)-1]; t := token.(type) {
		case xml.StartElement:
			kid := n.Add(qualified(t.Name))
			for _, a := range t.Attr {
				kid.Set(qualified(a.Name), a.Value)
			}
			open = append(open, kid)
		case xml.Comment:
			n.Add(commentName).Text = string(t)
			if n == top {
				return top.kids[0]
			}
		case xml.CharData:
			n.Text += string(t)
		case xml.EndElement:
			open = open[:len(open)-1]
			if len(open) == 1 {
				return n
			} else if len(open) == 0 {
				return nil
			}
		}
	}
	return nil
}
