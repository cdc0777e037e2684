package tree

// A level cannot hold every value that a file can state: it has one value for a
// clear colour and for none, and no reference to an object that is not there. Such
// a value is kept as a note, and is put back while the level's value is unchanged.

import (
	"fmt"
	"strconv"
	"strings"
)

// NotePrefix starts the key under which [Element.Rest] gives a note.
const NotePrefix = "stated "

// Place names a property of an element, or a member or item of one. The zero
// Place is the element itself.
type Place string

// Member returns the place of a property or class member.
func (p Place) Member(name string) Place { return p + Place(fmt.Sprintf("%.64q ", name)) }

// Item returns the place of an item of a list.
func (p Place) Item(index int) Place { return p + Place(strconv.Itoa(index)+" ") }

// Note records that an attribute, for which the level's value gives written, was
// stated otherwise. An empty text stands for an absent attribute.
func (e *Element) Note(at Place, attribute, written, stated string) {
	if written != stated {
		e.set(NotePrefix+string(at)+attribute, strconv.Quote(written)+" "+stated)
	}
}

// notes holds the value of each note by its key, without [NotePrefix].
type notes map[string]string

// restore puts back the noted attributes of an element and of its properties.
func (list notes) restore(n *Node) {
	for key := range list {
		if !strings.Contains(key, " ") {
			list.restoreAttribute(n, "", key)
		}
	}
	list.restoreMembers(n, "")
}

func (list notes) restoreMembers(n *Node, at Place) {
	for _, property := range n.Child("properties").named("property") {
		list.restoreValue(property, at.Member(property.Get("name")))
	}
}

func (list notes) restoreValue(n *Node, at Place) {
	for _, attribute := range []string{"type", "propertytype", "value"} {
		list.restoreAttribute(n, at, attribute)
	}
	list.restoreMembers(n, at)
	for i, item := range n.named("item") {
		list.restoreValue(item, at.Item(i))
	}
}

func (list notes) restoreAttribute(n *Node, at Place, attribute string) {
	stated, unchanged := strings.CutPrefix(list[string(at)+attribute], strconv.Quote(n.Get(attribute))+" ")
	switch {
	case !unchanged:
	case stated == "":
		n.Unset(attribute)
	default:
		n.Set(attribute, stated)
	}
}
