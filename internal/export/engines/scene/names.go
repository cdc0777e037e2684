package scene

import (
	"fmt"
	"regexp"

	"github.com/go-gl/mathgl/mgl64"
)

// makeNamesUnique numbers the layers, groups, entities, lights and bodies whose name an earlier one
// has, and then adds the hints. Readers join a light to its node by name, and refuse two alike.
func makeNamesUnique(root *Node) {
	// last holds the names that are taken, each with the last number tried after it.
	last := map[string]int{}
	var twins []*Node
	_ = root.Walk(mgl64.Ident4(), func(n *Node, _ mgl64.Mat4) error {
		switch {
		case n.Light == nil && n.hint == "" && (n.Extras == nil || n.Extras.Kind == ""):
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
	for n := range root.all {
		n.Name += n.hint
	}
}

// Godot's importer acts on a name that ends in one of these words after - or _, or has one anywhere after $.
// It disregards digits and blanks at the end. Godot 3 first drops most punctuation, and Godot 4 turns some into _.
const hintWords = `(noimp|col|colonly|convcol|convcolonly|occ|occonly|navmesh|rigid|vehicle|wheel|alpha|vcol)`

var (
	hinted     = regexp.MustCompile(`(?i)[-_]` + hintWords + `[\x00-\x20\d_]*$|\$` + hintWords)
	dropped    = regexp.MustCompile(`[^\w -]`)
	underlined = regexp.MustCompile(`[.:@/"%]`)
	separator  = regexp.MustCompile(`[-_$.:@/"%]`)
)

func actsAsHint(name string) bool {
	return hinted.MatchString(underlined.ReplaceAllString(name, "_")) || hinted.MatchString(dropped.ReplaceAllString(name, ""))
}

// removeAccidentalHints puts blanks for the punctuation of each name that Godot would act on. The extras keep the name as it was typed.
func removeAccidentalHints(root *Node) {
	known := map[string]string{} // scattered things have few names among them
	plain := func(name string) string {
		if _, ok := known[name]; !ok {
			known[name] = name
			if actsAsHint(name) {
				known[name] = separator.ReplaceAllString(name, " ")
			}
		}
		return known[name]
	}
	for n := range root.all {
		n.Name = plain(n.Name)
	}
	for _, m := range root.meshes() {
		m.Name = plain(m.Name)
		if actsAsHint("_" + m.Name) { // Godot 4 puts the file's name and _ before that of a mesh
			m.Name += " mesh"
		}
		for _, p := range m.Parts {
			p.Material.Name = plain(p.Material.Name)
		}
	}
}
