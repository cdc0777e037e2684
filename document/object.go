package document

// Object is anything in a level that has an ID: a *[Settings], *[Layer],
// *[Group], *[Entity], *[Brush], *[Patch], *[Sheet], *[Palette], *[Catalog],
// *[Stamp], *[Class] or *[RuleSet].
type Object interface {
	// Head returns what all objects have. Write to it only on a fresh Clone.
	Head() *Node
	// Clone returns a shallow copy: replace its slices, never write into them.
	Clone() Object
}

// Node is what all objects have.
type Node struct {
	ID     ID
	Parent ID
	Name   string
	// Order ranks the object among its siblings; a higher one draws later. Files
	// do not store it: there the sequence is the order.
	Order  float64
	Hidden bool
	Locked bool
	Fields Fields
	Extra  Extras
}

// Head implements [Object].
func (n *Node) Head() *Node { return n }

// Extra is something from another program's file that the editor has no use for
// and keeps so that it can be written back.
type Extra struct {
	Key   string // starts with the format, as in "tiled:id"
	Value string
}

// FileSuffix ends the key of an [Extra] whose value is a [Path]. Like any path it
// is absolute in memory and relative in files.
const FileSuffix = "@file"

// OutputSuffix is [FileSuffix] for the path of a file that is made from the level.
// The level does not use that file, so it may be absent and may be replaced.
const OutputSuffix = "@output"

// Extras is an ordered list of [Extra].
type Extras []Extra

// Get returns the first value kept under key.
func (e Extras) Get(key string) (string, bool) {
	for _, x := range e {
		if x.Key == key {
			return x.Value, true
		}
	}
	return "", false
}

// Copy returns a shallow copy of o with the same static type.
func Copy[T Object](o T) T {
	c, _ := o.Clone().(T) // every Clone returns its own type
	return c
}

func shallow[T any](v *T) *T {
	c := *v
	return &c
}

// Group ties entities, brushes and other groups together, so that they are
// selected and moved as one.
type Group struct {
	Node
	Instance *Instance // nil unless the group is linked to a prefab
}

// Clone implements [Object].
func (g *Group) Clone() Object { return shallow(g) }
