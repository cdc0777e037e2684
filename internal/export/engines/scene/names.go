package scene

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"
)

// makeNamesUnique numbers the layers, groups, entities and lights whose name an earlier one
// has. Readers join a light to its node by name, and refuse two alike.
func makeNamesUnique(root *Node) {
	// last holds the names that are taken, each with the last number tried after it.
	last := map[string]int{}
	var twins []*Node
	_ = root.Walk(mgl64.Ident4(), func(n *Node, _ mgl64.Mat4) error {
		switch {
		case n.Light == nil && (n.Extras == nil || n.Extras.Kind == ""):
		case last[n.Name] > 0:
			twins = append(twins, n)
		default:
			last[n.Name] = 1
		}
		return nil
	})
	for _, n := range twins {
		for name := n.Name; last[n.Name] > 0; {
			last[name]++
			n.Name = fmt.Sprint(name, " ", last[name])
		}
		last[n.Name] = 1
	}
}
