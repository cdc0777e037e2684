package fio

import (
	"fio-editor/document"
	"fio-editor/io/internal/codec"
)

// nodeType is what a line of the layer tree holds: a [document.LayerKind], or
// one of the constants below.
type nodeType uint8

const (
	groupType = nodeType(document.TerrainLayer) + 1 + iota
	entityType
	brushType
	patchType
)

var nodeTypes = codec.Enum[nodeType]("objectLayer", "tileLayer", "valueLayer", "imageLayer", "folder", "terrainLayer", "group", "entity",
	"brush", "patch")

// typeOf reports the type of an object of the layer tree; other objects have none.
func typeOf(o document.Object) (nodeType, bool) {
	switch o := o.(type) {
	case *document.Layer:
		return nodeType(o.Kind), true
	case *document.Group:
		return groupType, true
	case *document.Entity:
		return entityType, true
	case *document.Brush:
		return brushType, true
	case *document.Patch:
		return patchType, true
	case *document.Catalog, *document.Class, *document.Palette, *document.RuleSet, *document.Settings, *document.Sheet,
		*document.Stamp:
		// These are stored outside the tree of layers.
	}
	return 0, false
}

func (t nodeType) newObject(parent document.ID) document.Object {
	n := document.Node{Parent: parent}
	switch t {
	case groupType:
		return &document.Group{Node: n}
	case entityType:
		return &document.Entity{Node: n}
	case brushType:
		return &document.Brush{Node: n}
	case patchType:
		return &document.Patch{Node: n}
	}
	return &document.Layer{Node: n, Kind: document.LayerKind(t)}
}

// children maps the list of what lies under parent. With always, the list is
// written even when empty, so that the first child adds one line and no more.
func (s *schema) children(c *codec.Coder, key string, parent document.ID, always bool) {
	c.Member(key, always || s.level.HasChildren(parent), func() {
		if c.Reading() {
			c.Each(func() { s.treeNode(c, parent, nil) })
			return
		}
		c.WriteLines(func() {
			for _, id := range s.level.Children(parent) {
				o := s.level.Object(id)
				if _, inTree := typeOf(o); !inTree {
					continue
				}
				c.Line(func() { s.treeNode(c, parent, o) })
				if !c.OK() {
					c.Blame(document.Describe(o))
					return
				}
			}
		})
	})
}

// treeNode writes o, or reads an object and adds it under parent.
func (s *schema) treeNode(c *codec.Coder, parent document.ID, o document.Object) {
	c.Object(func() {
		t, _ := typeOf(o)
		codec.Required(c, "type", &t, nodeTypes)
		if c.Reading() {
			o = t.newObject(parent)
		}
		sound := true
		s.node(c, o.Head(), func() {
			switch o := o.(type) {
			case *document.Layer:
				s.layerKeys(c, o)
			case *document.Group:
				codec.Pointer(c, "instance", &o.Instance, s.instance)
			case *document.Entity:
				s.entityKeys(c, o)
			case *document.Brush:
				sound = s.brushKeys(c, o)
			case *document.Patch:
				s.patchKeys(c, o)
			case *document.Catalog, *document.Class, *document.Palette, *document.RuleSet, *document.Settings, *document.Sheet,
				*document.Stamp:
				// These are stored outside the tree of layers.
			}
		}, func() {
			if !sound {
				return
			}
			s.add(c, o)
			if layer, ok := o.(*document.Layer); ok {
				s.tiles(c, layer)
			}
			holder := t == groupType || t == nodeType(document.ObjectLayer) || t == nodeType(document.FolderLayer)
			s.children(c, "children", o.Head().ID, holder)
		})
	})
}
