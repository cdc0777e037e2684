package bundle

import (
	"iter"
	"slices"
)

// Vec2 is a point or a size in a layer's picture: right, then down.
type Vec2 = [2]float64

// Vec3 is a point or a direction in the world: east, north, up.
type Vec3 = [3]float64

// Color is red, green, blue and straight alpha, in sRGB.
type Color = [4]uint8

// Rect is left, top, width and height.
type Rect = [4]int

// Level is one level of a game, with its prefabs flattened.
type Level struct {
	Header
	Node
	// Plane is the one that it is played on.
	Plane Plane `json:"plane"`
	// Background has an alpha of 0 if the level names none.
	Background Color `json:"background"`
	// Screen is the size of the game's screen, in units.
	Screen   Vec2     `json:"screen"`
	Play     Play     `json:"play"`
	Lighting Lighting `json:"lighting"`
	// DrawDistance, unless it is zero, is how far from the camera entities and scattered things are drawn.
	DrawDistance float64   `json:"drawDistance,omitempty"`
	Palettes     []Palette `json:"palettes,omitempty"`
	// Layers are in drawing order, each folder before what it holds.
	Layers []Layer `json:"layers,omitempty"`
	// Enums has, by name, those that its fields can have as their type.
	Enums map[string]Enum `json:"enums,omitempty"`
	// Spawns has, by class, the entity that a spawner makes, at the world's origin.
	Spawns map[string]Entity `json:"spawns,omitempty"`
	// Names has the IDs of the entities that bear each [Wire.TargetName].
	Names map[string][]string `json:"names,omitempty"`
}

// fillTargets gives the wires that have a TargetName their Targets.
func (l *Level) fillTargets() {
	fill := func(wires []Wire) {
		for i, w := range wires {
			if w.TargetName != "" {
				wires[i].Targets = slices.Clip(l.Names[w.TargetName])
			}
		}
	}
	for e := range l.Entities() {
		fill(e.Wires)
	}
	for _, e := range l.Spawns {
		fill(e.Wires)
	}
}

// Node is what a level and all that is in it have.
type Node struct {
	// ID is a UUID that stays the same from one export to the next.
	ID    string `json:"id"`
	Name  string `json:"name,omitempty"`
	Class string `json:"class,omitempty"`
	// Parent is the ID of the folder or group that it is in, if it is in one.
	Parent string `json:"parent,omitempty"`
	// Hidden is set if it or anything above it starts hidden. A hidden layer still collides.
	Hidden bool   `json:"hidden,omitempty"`
	Fields Fields `json:"fields,omitempty"`
}

// Plane says how a picture stands in the world.
type Plane string

// The planes.
const (
	Floor Plane = "floor" // seen from above: the picture's down is south
	Wall  Plane = "wall"  // seen from the south: the picture's down is down
)

// ToWorld turns a displacement in the picture into one in the world.
func (p Plane) ToWorld(v Vec2) Vec3 {
	if p == Wall {
		return Vec3{v[0], 0, 0 - v[1]} // 0-x, unlike -x, never gives a negative zero
	}
	return Vec3{v[0], 0 - v[1], 0}
}

// Play is how the player moves in the editor, with the defaults filled in.
type Play struct {
	// Controller is "firstPerson", "topDown" or "platformer".
	Controller string  `json:"controller"`
	Width      float64 `json:"width"`
	Height     float64 `json:"height"`
	Speed      float64 `json:"speed"`
	Gravity    float64 `json:"gravity"`
	JumpHeight float64 `json:"jumpHeight"`
	StepHeight float64 `json:"stepHeight"`
}

// Lighting is the light that no entity gives, with the defaults filled in.
type Lighting struct {
	Ambient  Color `json:"ambient"`
	SunColor Color `json:"sunColor"`
	ToSun    Vec3  `json:"toSun"`
	FogColor Color `json:"fogColor"`
	// FogDistance is how far away the fog hides nearly all; 0 is no fog.
	FogDistance float64 `json:"fogDistance"`
	// SunStrength multiplies the sun's light; 0 stands for 1.
	SunStrength float64 `json:"sunStrength,omitempty"`
}

// Palette recolours an indexed image. An index past its end keeps its own colour.
type Palette struct {
	Name   string  `json:"name,omitempty"`
	Colors []Color `json:"colors,omitempty"`
	// Transparent is the index that is drawn clear, or -1.
	Transparent int `json:"transparent"`
}

// Layer returns the first layer with a name, or nil.
func (l *Level) Layer(name string) *Layer {
	for i := range l.Layers {
		if l.Layers[i].Name == name {
			return &l.Layers[i]
		}
	}
	return nil
}

// Entities yields the entities of all layers, in the order in which the editor ticks them.
func (l *Level) Entities() iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		for i := range l.Layers {
			for j := range l.Layers[i].Entities {
				if !yield(&l.Layers[i].Entities[j]) {
					return
				}
			}
		}
	}
}

// Entity returns the entity with an ID, or nil. It searches the level: to look up
// many, make a map from [Level.Entities].
func (l *Level) Entity(id string) *Entity {
	for e := range l.Entities() {
		if e.ID == id {
			return e
		}
	}
	return nil
}
