package bundle

// Scatter is all the things of one kind that are scattered on an object layer, such as the pines
// of a wood. They have no IDs and no fields, and are meant to be drawn as instances.
type Scatter struct {
	// Model is as that of an [Entity]. Without one, each thing is the Sprite, upright and facing the camera.
	Model  string  `json:"model,omitempty"`
	Sprite *Sprite `json:"sprite,omitempty"`
	// Solid, unless it is zero, is the width and the height of the upright box that blocks the way
	// where each thing stands. It is scaled as the thing is, and does not turn.
	Solid Vec2 `json:"solid,omitzero"`
	// Distance, unless it is zero, is how far from the camera they are still drawn.
	Distance float64 `json:"distance,omitempty"`
	Things   []Thing `json:"things"`
}

// Thing is one scattered thing: the x, y and z of its foot in the world, its yaw, and its scale.
type Thing [5]float64

// Pos returns where it stands.
func (t Thing) Pos() Vec3 { return Vec3{t[0], t[1], t[2]} }

// Yaw is in degrees counter-clockwise from east.
func (t Thing) Yaw() float64 { return t[3] }

// Scale multiplies the size of its model or sprite.
func (t Thing) Scale() float64 { return t[4] }
