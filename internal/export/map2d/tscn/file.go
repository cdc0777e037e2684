package tscn

import (
	"bufio"
	"fmt"
	"io"
	"path"

	"fio-editor/internal/export/engines/output"
)

// section is a resource or a node: a heading, and properties in order.
type section struct {
	heading    string
	properties []entry
}

func (s *section) set(key string, value variant) {
	s.properties = append(s.properties, entry{variant(key), value})
}

func (s *section) setIf(needed bool, key string, value variant) {
	if needed {
		s.set(key, value)
	}
}

// resource is one that lies within the scene's file.
type resource struct {
	section
	ref variant
}

// node is one of the scene's tree.
type node struct {
	section
	path     string // from the root
	children []*node
	names    output.Labels
}

// add appends a child. Its name is like the one given, but has none of the signs that Godot refuses, and no sibling has it.
// A group that is not empty gets the node as a member.
func (n *node) add(kind, name, group string) *node {
	name = n.names.For(name)
	child := &node{path: path.Join(n.path, name)}
	child.heading = fmt.Sprintf("node name=%s type=%s parent=%s", text(name), text(kind), text(n.path))
	if group != "" {
		child.heading += fmt.Sprintf(" groups=[%s]", text(group))
	}
	n.children = append(n.children, child)
	return child
}

// file is a whole scene.
type file struct {
	external []section
	// resources name only those before them, since Godot loads them in order.
	resources []*resource
	root      *node
}

func newFile(name string) file {
	root := &node{path: "."}
	root.heading = fmt.Sprintf(`node name=%s type="Node2D"`, text(new(output.Labels).For(name)))
	return file{root: root}
}

// addTexture names a picture by its path from the scene's folder.
func (f *file) addTexture(file string) variant {
	id := text(fmt.Sprint(len(f.external) + 1))
	f.external = append(f.external, section{heading: fmt.Sprintf(`ext_resource type="Texture2D" path=%s id=%s`, text(file), id)})
	return "ExtResource(" + id + ")"
}

func (f *file) addResource(kind string) *resource {
	id := text(fmt.Sprint(kind, "_", len(f.resources)+1))
	r := &resource{section: section{heading: fmt.Sprintf("sub_resource type=%s id=%s", text(kind), id)}, ref: "SubResource(" + id + ")"}
	f.resources = append(f.resources, r)
	return r
}

func (f *file) write(to io.Writer) error {
	w := bufio.NewWriterSize(to, 1<<16) // it keeps the first error
	// Format 4 is that of Godot 4.3, which brought TileMapLayer and byte arrays in base64.
	_, _ = fmt.Fprintf(w, "[gd_scene load_steps=%d format=4]\n", len(f.external)+len(f.resources)+1)
	for _, s := range f.external {
		s.write(w)
	}
	for _, r := range f.resources {
		r.write(w)
	}
	f.root.writeTree(w)
	return w.Flush()
}

func (s *section) write(w *bufio.Writer) {
	_, _ = fmt.Fprintf(w, "\n[%s]\n", s.heading)
	for _, p := range s.properties {
		_, _ = fmt.Fprintf(w, "%s = %s\n", p.key, p.value)
	}
}

func (n *node) writeTree(w *bufio.Writer) {
	n.write(w)
	for _, child := range n.children {
		child.writeTree(w)
	}
}
