package tiled

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/io/tiled/internal/gids"
	"fio-editor/io/tiled/internal/tree"
)

// object is one of Tiled's objects, in Tiled's coordinates.
type object struct {
	name, class string
	pos         document.Vec2
	roll        float64
	hidden      bool
	shape       document.Shape
	gid         uint32
	gidFrom     *template // whose tilesets the gid counts in; nil for the map's
	fields      document.Fields
	extra       document.Extras
}

func plainObject() object { return object{shape: document.Shape{Kind: document.RectShape}} }

// template is an object that others start from.
type template struct {
	element  *tree.Element
	tilesets []*tree.Element // not yet in sheets
	sheets   sheetList
}

// template reads a template file once. It returns nil if that cannot be done.
func (r *reader) template(user *tree.Element, file document.Path) *template {
	if t, known := r.templates[file]; known {
		return t
	}
	if r.templates == nil {
		r.templates = map[document.Path]*template{}
	}
	r.templates[file] = nil
	switch root, err := r.log.Read(file.File(), "template"); {
	case err != nil:
		user.Warn("a template cannot be read, so its objects have only their own values: %v", err)
	case root.Child("object") == nil:
		root.Warn("the template holds no object")
	default:
		r.templates[file] = &template{element: root.Child("object"), tilesets: root.Children("tileset")}
	}
	return r.templates[file]
}

// object reads an object over its template, if it has one. A template's own
// template is not followed, as in Tiled, so there can be no cycle.
func (r *reader) object(e *tree.Element, objects targets) object {
	o := plainObject()
	if file := r.files.find(e, "template"); file != "" {
		if t := r.template(e, file); t != nil {
			base := t.element.Clone()
			o.override(base, objects)
			o.gidFrom, o.pos = t, document.Vec2{}
			o.extra = restated(e, t.element, o.fields, objects)
		} else {
			o.extra = append(restated(e, e, nil, objects), extra("override", unreadTemplate))
		}
		o.extra = append(o.extra, extra(templateKey, string(file)))
	}
	o.override(e, objects)
	if e.SkipDefault("opacity", "1"); e.Peek("opacity") != "" {
		e.Warn("the opacity of an object is kept, but not shown")
	}
	o.extra = append(o.extra, e.Rest(prefix)...)
	return o
}

// restated names what an instance sets to the very value that its template has,
// and any tile or shape of its own. Every other override shows as a difference between the two.
func restated(e, base *tree.Element, inherited document.Fields, objects targets) document.Extras {
	var list document.Extras
	for _, name := range []string{"name", "width", "height", "rotation", "visible"} {
		if v := e.Peek(name); v != "" && v == base.Peek(name) {
			list = append(list, extra("override", name))
		}
	}
	if name := cmp.Or(e.Peek("class"), e.Peek("type")); name != "" && name == cmp.Or(base.Peek("class"), base.Peek("type")) {
		list = append(list, extra("override", "type"))
	}
	if e.Peek("gid") != "" {
		list = append(list, extra("override", "gid"))
	}
	if len(e.PeekChildren(shapeNames...)) > 0 {
		list = append(list, extra("override", "shape"))
	}
	place := places(inherited)
	for _, f := range fields(e.Clone(), objects) {
		if i, ok := place[f.Name]; ok && inherited[i].Value.Equal(f.Value) {
			list = append(list, extra("override", "property "+f.Name))
		}
	}
	return list
}

// override sets in o what e states.
func (o *object) override(e *tree.Element, objects targets) {
	o.name, o.class = cmp.Or(e.Attr("name"), o.name), cmp.Or(class(e), o.class)
	o.pos, o.roll, o.hidden = vector(e, "x", "y", 0), e.Float("rotation", o.roll), !e.Bool("visible", !o.hidden)
	size := vector(e, "width", "height", 0)
	o.shape.Size = document.Vec2{cmp.Or(size[0], o.shape.Size[0]), cmp.Or(size[1], o.shape.Size[1])}
	if text := strings.TrimSpace(e.Attr("gid")); text != "" {
		gid, err := gids.Parse(text)
		if err != nil {
			e.Fail("object gid: %v", err)
		}
		if gid&^flipBits != 0 {
			o.gid, o.gidFrom = gid, nil
		}
	}
	if figure := e.Child(shapeNames...); figure != nil {
		o.shape = shape(figure, o.shape.Size)
	}
	o.fields = overridden(o.fields, fields(e, objects))
}

// overridden sets fields in a copy of list. A class value only states the members that it changes.
func overridden(list, own document.Fields) document.Fields {
	if len(list) == 0 {
		return own
	}
	list, place := slices.Clone(list), places(list)
	for _, f := range own {
		i, inherited := place[f.Name]
		if !inherited {
			list = append(list, f)
			continue
		}
		if old := list[i].Value; old.Kind == document.RecordValue && f.Value.Kind == old.Kind && f.Value.Type == old.Type {
			f.Value.Record = overridden(old.Record, f.Value.Record)
		}
		list[i] = f
	}
	return list
}

func places(list document.Fields) map[string]int {
	place := make(map[string]int, len(list))
	for i, f := range list {
		place[f.Name] = i
	}
	return place
}

var (
	shapeNames   = []string{"point", "ellipse", "capsule", "polygon", "polyline", "text"}
	acrossAligns = []string{"left", "center", "right", "justify"}
	downAligns   = []string{"top", "center", "bottom"}
	shapeKinds   = []document.ShapeKind{
		document.PointShape, document.EllipseShape, document.CapsuleShape, document.PolygonShape, document.PathShape, document.TextShape,
	}
)

func shape(e *tree.Element, size document.Vec2) document.Shape {
	s := document.Shape{Kind: shapeKinds[slices.Index(shapeNames, e.Name)], Size: size}
	switch s.Kind {
	case document.PolygonShape, document.PathShape:
		s.Points = points(e)
	case document.TextShape:
		s.Text = &document.Text{
			Content: string(e.Text()), Font: e.Attr("fontfamily"), Size: e.Float("pixelsize", 16),
			Color: e.Color("color", document.Color{A: 255}), Wrap: e.Bool("wrap", false),
			Bold: e.Bool("bold", false), Italic: e.Bool("italic", false),
			Underline: e.Bool("underline", false), Strikeout: e.Bool("strikeout", false),
			AlignX: document.Align(e.Choice("halign", acrossAligns...)),
			AlignY: document.Align(e.Choice("valign", downAligns...)),
		}
	}
	return s
}

func points(e *tree.Element) []document.Vec2 {
	var list []document.Vec2
	for pair := range strings.FieldsSeq(e.Attr("points")) {
		var p document.Vec2
		x, y, _ := strings.Cut(pair, ",")
		for i, text := range [2]string{x, y} {
			var err error
			if p[i], err = strconv.ParseFloat(text, 64); err != nil || math.IsNaN(p[i]) || math.Abs(p[i]) > maxDistance {
				e.Fail("%s has the point %.40q, which is not a pair of numbers", e.Name, pair)
				return nil
			}
		}
		list = append(list, p)
	}
	return list
}
