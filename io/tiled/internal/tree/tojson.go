package tree

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// jsonPrefix starts the name of an attribute whose value is kept as JSON.
const jsonPrefix = "json:"

// XML has no types. In JSON an attribute is a number if it looks like one, but for these.
var (
	textAttributes = strings.Fields("name type class propertytype source template fontfamily version tiledversion target format " +
		"color tintcolor backgroundcolor trans")
	flagAttributes = strings.Fields("infinite visible locked repeatx repeaty wrap bold italic underline strikeout kerning " +
		"hflip vflip dflip rotate preferuntransformed")
	jsonNumber = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$`)
)

const layerDefaults = `name:"" opacity:1 visible:true x:0 y:0`

// jsonDefaults are the members that JSON states where XML leaves them out.
var jsonDefaults = ranked(map[string]string{
	"map": "compressionlevel:-1 layers:[] tilesets:[]", "tileset": `name:"" margin:0 spacing:0`,
	"layer": layerDefaults, "group": layerDefaults + " layers:[]", "imagelayer": layerDefaults + ` image:""`,
	"objectgroup": layerDefaults + ` draworder:"topdown" objects:[]`,
	"object":      `name:"" rotation:0 visible:true width:0 height:0`,
	"wangset":     "colors:[] wangtiles:[]",
})

func typed(name, text string) output {
	switch {
	case name == "version" && Before(text, "1.6") && jsonNumber.MatchString(text):
		return output{raw: text}
	case name == "wangid":
		return output{raw: "[" + strings.ReplaceAll(text, ",", ", ") + "]"}
	case slices.Contains(flagAttributes, name):
		return output{raw: fmt.Sprint(text == "1" || text == "true")}
	case slices.Contains(textAttributes, name) || !looksNumeric(text):
		return quoted(text)
	}
	return output{raw: text}
}

// IsTrue reads the value of a bool property as Tiled does.
func IsTrue(text string) bool { return text != "" && text != "0" && !strings.EqualFold(text, "false") }

func looksNumeric(text string) bool {
	whole := text != "" && text[0] != '0' && !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
	return whole || jsonNumber.MatchString(text)
}

// converter gives nodes the shape that they have in JSON: the inverse of [jsonParser].
type converter struct {
	Style
	unfit []string
}

func (c *converter) object(n *Node) output {
	o := output{isObject: true}
	c.attributes(&o, n)
	if n.Name == "text" {
		o.set("text", quoted(n.Text))
	} else if n.Text != "" {
		c.leaveOut("text in a " + n.Name)
	}
	if n.Cells != nil {
		o.set("data", output{cells: n.Cells})
	}
	for _, kid := range n.kids {
		c.child(&o, n, kid)
	}
	if n.Get("template") != "" || n.Get("source") != "" {
		return o // what it leaves out comes from that file
	}
	for _, member := range jsonDefaults[n.Name] {
		if key, raw, _ := strings.Cut(member, ":"); o.find(key) == nil {
			o.set(key, output{raw: raw})
		}
	}
	if key := ClassAttribute(c.Release); n.Name == "object" && o.find("type") == nil && o.find("class") == nil {
		o.set(key, quoted(""))
	}
	return o
}

// ClassAttribute returns what a version of the format calls the class of an object or tile.
func ClassAttribute(version string) string {
	if version == "1.9" || strings.HasPrefix(version, "1.9.") {
		return "class"
	}
	return "type"
}

func (c *converter) attributes(o *output, n *Node) {
	for _, a := range n.attrs {
		switch name, kept := strings.CutPrefix(a.name, jsonPrefix); {
		case !kept:
			o.set(name, typed(name, a.value))
		case o.find(name) == nil && json.Valid([]byte(a.value)):
			o.set(name, output{raw: a.value})
		}
	}
}

func (c *converter) leaveOut(what string) {
	c.unfit = append(c.unfit, what+" has no form in JSON, and is left out")
}

func (c *converter) leaveOutElement(n *Node) {
	if n.Name == commentName {
		c.leaveOut("a comment")
	} else {
		c.leaveOut("the element <" + n.Name + ">")
	}
}

// bare notes all but the known attributes and children of an element that JSON dissolves.
func (c *converter) bare(n *Node, known ...string) {
	for _, a := range n.attrs {
		if !slices.Contains(known, a.name) {
			c.leaveOut(fmt.Sprintf("the attribute %.40q of <%s>", a.name, n.Name))
		}
	}
	for _, kid := range n.kids {
		if !slices.Contains(known, kid.Name) {
			c.leaveOutElement(kid)
		}
	}
}

func (c *converter) child(o *output, n, kid *Node) {
	place := n.Name + "." + kid.Name
	switch kind := keyOf(jsonLayers, kid.Name); {
	case kind != "" && (n.Name == "map" || n.Name == "group"):
		layer := c.object(kid)
		layer.set("type", quoted(kind))
		o.push("layers", layer)
	case kid.Name == "properties":
		c.bare(kid, "property")
		for _, p := range kid.named("property") {
			o.push("properties", c.property(p))
		}
	case kid.Name == "image" && kid.Child("data") == nil:
		c.image(o, n, kid)
	case place == "layer.data":
		c.data(o, kid)
	case place == "object.ellipse", place == "object.point", place == "object.capsule":
		c.bare(kid)
		o.set(kid.Name, output{raw: "true"})
	case place == "object.polygon", place == "object.polyline":
		c.bare(kid, "points")
		o.set(kid.Name, output{isArray: true})
		for point := range strings.FieldsSeq(kid.Get("points")) {
			x, y, _ := strings.Cut(point, ",")
			o.push(kid.Name, output{isObject: true, members: []member{{"x", typed("x", x)}, {"y", typed("y", y)}}})
		}
	case slices.Contains(jsonChildren, place):
		part := c.object(kid)
		if kid.Name == "objectgroup" {
			part.set("type", quoted(kid.Name))
		}
		o.set(kid.Name, part)
	case !c.list(o, n, kid):
		c.leaveOutElement(kid)
	}
}

func keyOf(table map[string]string, wanted string) string {
	for key, v := range table {
		if v == wanted {
			return key
		}
	}
	return ""
}

func (n *Node) named(name string) []*Node {
	if n == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(n.kids), func(kid *Node) bool { return kid.Name != name })
}

// list adds an item of a list, or the element around a list's items, if kid is either.
func (c *converter) list(o *output, n, kid *Node) bool {
	for place, list := range jsonLists {
		switch owner, key, _ := strings.Cut(place, "."); {
		case owner != n.Name:
		case list.around == "" && list.item == kid.Name:
			o.push(key, c.object(kid))
			return true
		case list.around == kid.Name:
			c.bare(kid, list.item)
			for _, item := range kid.named(list.item) {
				o.push(key, c.object(item))
			}
			return true
		}
	}
	return false
}

func (c *converter) image(o *output, owner, n *Node) {
	c.bare(n, "source", "width", "height", "trans")
	for _, a := range n.attrs {
		switch key := keyOf(jsonImage, a.name); {
		case a.name == "trans":
			o.set(key, quoted("#"+a.value))
		case a.name == "source", key != "" && (owner.Name != "imagelayer" || !Before(c.Release, "1.11.1")):
			o.set(key, typed(a.name, a.value))
		}
	}
}

func (c *converter) data(o *output, n *Node) {
	c.bare(n, "encoding", "compression", "chunk")
	if n.Get("encoding") == "base64" {
		o.set("encoding", quoted("base64"))
		o.set("compression", quoted(n.Get("compression")))
	}
	if n.Cells != nil {
		o.set("data", output{cells: n.Cells})
		return
	}
	o.set("chunks", output{isArray: true})
	for _, chunk := range n.named("chunk") {
		o.push("chunks", c.object(chunk))
	}
}

// property converts a property or the item of a list.
func (c *converter) property(n *Node) output {
	o := output{isObject: true}
	c.attributes(&o, n)
	o.set("type", quoted(cmp.Or(n.Get("type"), "string")))
	o.set("value", c.value(n))
	return o
}

func (c *converter) value(n *Node) output {
	switch text := cmp.Or(n.Get("value"), n.Text); n.Get("type") {
	case "bool":
		return output{raw: strconv.FormatBool(IsTrue(text))}
	case "int", "float", "object":
		return typed("value", text)
	case "class":
		o := output{isObject: true}
		for _, p := range n.Child("properties").named("property") {
			o.set(p.Get("name"), c.value(p))
		}
		return o
	case "list":
		o := output{isArray: true}
		for _, item := range n.named("item") {
			o.items = append(o.items, c.property(item))
		}
		return o
	default:
		return quoted(text)
	}
}
