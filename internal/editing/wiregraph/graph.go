// Package wiregraph lays out the wires of a level as a graph that reads from left to right.
// It only reads the level, and knows no window.
package wiregraph

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
)

// Graph is the entities that have wires, and the wires. Its measures are points at full size.
type Graph struct {
	Nodes []*Node
	Edges []*Edge
	Size  image.Point
}

// Node is an entity. Without an ID it stands for what a wire leads to that is not one entity of this level.
type Node struct {
	ID document.ID
	// Class stands beside the title. Where the title is the class already, it is the variable that the entity uses, if any.
	Title, Class string
	Color        document.Color
	// Inputs and Outputs are those that have wires.
	Inputs, Outputs []string
	Box             image.Rectangle

	in, out []*Edge
	column  int
}

// Incoming lists the edges that end in the node.
func (n *Node) Incoming() []*Edge { return n.in }

// Edge is a wire to one target.
type Edge struct {
	From, To *Node
	Wire     document.Wire
	// Index is the wire's place among its entity's own, or -1 for one that a Quake key stands for.
	Index int
	// Route runs level and upright in turn, from the output to the input.
	Route []image.Point

	// closesLoop is set if it runs against the order of the columns.
	closesLoop bool
}

// Label says what a wire does besides passing a signal on, such as "0.5 s, once".
func (e *Edge) Label() (label string) {
	add := func(shown bool, text string) {
		if shown && label != "" {
			label += ", "
		}
		if shown {
			label += text
		}
	}
	add(e.Wire.Parameter != "", fmt.Sprintf("%.16q", e.Wire.Parameter))
	add(e.Wire.Delay > 0, fmt.Sprintf("%g s", e.Wire.Delay))
	add(e.Wire.Once, "once")
	return label
}

// mostNamed is how many entities of one name get a node each.
const mostNamed = 8

type builder struct {
	Graph
	level  *document.Level
	byID   map[document.ID]*Node
	byName map[string][]*document.Entity
	// groups has the nodes of names that no entity has, or too many.
	groups map[string]*Node
}

// Build lays out a level's wires. The entities in also get a node even if they have none.
// Circuits that have nothing to do with each other stand side by side, as many as fit a width.
func Build(level *document.Level, also []document.ID, width int) *Graph {
	b := &builder{level: level, byID: map[document.ID]*Node{}, byName: map[string][]*document.Entity{}, groups: map[string]*Node{}}
	var entities []*document.Entity
	for o := range level.Walk(document.ID{}) {
		if e, ok := o.(*document.Entity); ok {
			entities = append(entities, e)
			if e.Name != "" {
				b.byName[e.Name] = append(b.byName[e.Name], e)
			}
		}
	}
	for _, e := range entities {
		for i, w := range classes.Read(level, e).Wires() {
			if i >= len(e.Wires) {
				i = -1
			}
			from := b.node(e)
			for _, to := range b.targets(w) {
				b.connect(&Edge{From: from, To: to, Wire: w, Index: i})
			}
		}
	}
	for _, id := range also {
		if e := level.Entity(id); e != nil {
			b.node(e)
		}
	}
	b.layOut(width)
	return &b.Graph
}

func (b *builder) add(n *Node) *Node {
	b.Nodes = append(b.Nodes, n)
	return n
}

func (b *builder) node(e *document.Entity) *Node {
	if b.byID[e.ID] == nil {
		class := b.level.Effective(e).Class
		n := &Node{ID: e.ID, Title: cmp.Or(e.Name, class, "Entity")}
		if e.Name != "" {
			n.Class = class
		} else if v, _ := b.level.FieldOf(e, "variable"); v.Kind == document.TextValue {
			n.Class = v.Text
		}
		if known := cmp.Or(b.level.Class(class), classes.Read(b.level, e).Builtin()); known != nil {
			n.Color = known.Color
		}
		b.byID[e.ID] = b.add(n)
	}
	return b.byID[e.ID]
}

func (b *builder) targets(w document.Wire) (nodes []*Node) {
	named := b.byName[w.TargetName]
	switch e := b.level.Entity(w.Target); {
	case e != nil:
		return []*Node{b.node(e)}
	case !w.Target.IsZero():
		if b.byID[w.Target] == nil {
			b.byID[w.Target] = b.add(&Node{Title: "Not in this level"})
		}
		return []*Node{b.byID[w.Target]}
	case w.TargetName == "":
		return []*Node{b.add(&Node{Title: "No target yet"})}
	case len(named) == 0 || len(named) > mostNamed:
		if b.groups[w.TargetName] == nil {
			b.groups[w.TargetName] = b.add(&Node{Title: w.TargetName, Class: fmt.Sprintf("%d entities here", len(named))})
		}
		return []*Node{b.groups[w.TargetName]}
	}
	for _, e := range named {
		nodes = append(nodes, b.node(e))
	}
	return nodes
}

func (b *builder) connect(e *Edge) {
	if !slices.Contains(e.From.Outputs, e.Wire.Output) {
		e.From.Outputs = append(e.From.Outputs, e.Wire.Output)
	}
	if !slices.Contains(e.To.Inputs, e.Wire.Input) {
		e.To.Inputs = append(e.To.Inputs, e.Wire.Input)
	}
	e.From.out, e.To.in = append(e.From.out, e), append(e.To.in, e)
	b.Edges = append(b.Edges, e)
}

// NodeAt returns the node that holds a point, or nil. Its ports, which lie on its sides, count.
func (g *Graph) NodeAt(p image.Point) *Node {
	for _, n := range g.Nodes {
		if p.In(n.Box.Inset(-PortRadius)) {
			return n
		}
	}
	return nil
}

// EdgeAt returns an edge that passes within some distance of a point, or nil.
func (g *Graph) EdgeAt(p image.Point, within int) *Edge {
	for _, e := range g.Edges {
		for i := 1; i < len(e.Route); i++ {
			if p.In((image.Rectangle{Min: e.Route[i-1], Max: e.Route[i]}).Canon().Inset(-within)) {
				return e
			}
		}
	}
	return nil
}
